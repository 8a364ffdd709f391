// A win-draw-loss table: the values of one material, run-length coded. docs/solving.md describes the format.
//
// Each pair of armies is a cell. Where they overlap, or the mover can capture, the value is left out: such a cell
// reads as whatever made the runs longest.
#pragma once

#include "game/verdict.hpp"
#include "games/checkers/tables/armies.hpp"
#include "games/checkers/tables/line_file.hpp"

namespace playout::checkers {

// What a byte of code stands for: so many cells, all of one value but perhaps the last.
struct WdlRun {
  uint32_t cells;
  int8_t value;
  int8_t last;
};

// Most runs are broken by a single cell, which so costs no byte of its own.
inline constexpr uint32_t kLongestBrokenRun = 37;
inline constexpr auto kUnbrokenRuns =
    std::to_array<uint32_t>({36, 72, 108, 144, 180, 216, 252, 288, 576, 1152, 4608, 18432, 147456});

constexpr uint8_t broken_run_code(uint32_t cells, int value, int last) {
  assert(cells >= 2 && cells <= kLongestBrokenRun && last != value);
  return static_cast<uint8_t>((cells - 2) * 6 + (value + 1) * 2 + (last - value + 2) % 3);
}
constexpr uint8_t unbroken_run_code(size_t place, int value) {
  return static_cast<uint8_t>((kLongestBrokenRun - 1) * 6 + place * 3 + value + 1);
}

// The last code is not in use.
inline constexpr auto kWdlRuns = [] {
  std::array<WdlRun, 256> runs{};
  for (const int8_t value : {-1, 0, 1}) {
    for (const int8_t last : {-1, 0, 1}) {
      for (uint32_t cells = 2; cells <= kLongestBrokenRun && last != value; ++cells) {
        runs[broken_run_code(cells, value, last)] = {cells, value, last};
      }
    }
    for (size_t place = 0; place < kUnbrokenRuns.size(); ++place) {
      runs[unbroken_run_code(place, value)] = {kUnbrokenRuns[place], value, value};
    }
  }
  return runs;
}();

// The file's lines are a preface, a directory, and blocks.
struct WdlPreface {
  uint32_t won;  // positions, those that are left out too
  uint32_t drawn;
  uint32_t lost;
  uint32_t shift;        // entry i of the directory is the block that holds cell i << shift
  uint32_t first_block;  // as a line
};

struct WdlBlock {
  uint32_t first_cell;
  std::array<uint8_t, LineFile::kLineBytes - sizeof first_cell> codes;
};

class WdlTable {
 public:
  // Throws if the file's first page is damaged.
  explicit WdlTable(std::shared_ptr<const LineFile> file)
      : own_(file->name().material.men, file->name().material.kings),
        enemy_(file->name().material.enemy_men, file->name().material.enemy_kings),
        file_(std::move(file)) {
    std::memcpy(&preface_, line(0), sizeof preface_);
    if (preface_.shift >= 32) refuse_layout();
  }

  const LineFile& file() const { return *file_; }
  Census census() const { return {preface_.won, preface_.drawn, preface_.lost}; }

  uint32_t cells() const { return own_.size() * enemy_.size(); }
  // The mover's army changes fastest, which makes fewer runs than the other way round.
  uint32_t cell_of(const Position& position) const {
    return enemy_.number(Army::of(position, ~position.side)) * own_.size() +
           own_.number(Army::of(position, position.side));
  }

  // 1, 0 or -1 for the mover.
  int at(uint32_t cell) const {
    const uint8_t* const block = block_of(cell);
    uint32_t left = cell - word_at(block);
    for (const uint8_t code : std::span(block + offsetof(WdlBlock, codes), sizeof(WdlBlock::codes))) {
      const WdlRun& run = kWdlRuns[code];
      if (left < run.cells) return left + 1 == run.cells ? run.last : run.value;
      left -= run.cells;
    }
    refuse_layout();
  }

 private:
  static uint32_t word_at(const uint8_t* bytes) {
    uint32_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }

  // Checksums find accidents. A file that another program wrote may pass them and still point anywhere.
  [[noreturn]] void refuse_layout() const { file_->refuse("is damaged: its layout is wrong"); }
  const uint8_t* line(uint32_t number) const {
    if (number >= file_->lines()) refuse_layout();
    return file_->line(number).data();
  }

  uint32_t directory(uint32_t entry) const {
    constexpr uint32_t kEntriesALine = LineFile::kLineBytes / sizeof(uint32_t);
    return word_at(line(1 + entry / kEntriesALine) + entry % kEntriesALine * sizeof(uint32_t));
  }

  const uint8_t* block_of(uint32_t cell) const {
    uint32_t low = directory(cell >> preface_.shift);
    uint32_t high = directory((cell >> preface_.shift) + 1);
    while (low < high) {
      const uint32_t middle = high - (high - low) / 2;
      if (word_at(line(preface_.first_block + middle)) <= cell) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return line(preface_.first_block + low);
  }

  ArmyIndex own_;
  ArmyIndex enemy_;
  std::shared_ptr<const LineFile> file_;
  WdlPreface preface_{};
};

}  // namespace playout::checkers
