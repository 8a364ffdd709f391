// Either cube board as a few words of cells, and its rows as sets of windows that are tested together.
#pragma once

#include <vector>

#include "games/cubes/rules.hpp"

namespace playout::cubes {

// Every row in one direction from one word. Cell i of the row that starts at bit b is bit b + i * stride of
// word `word + i * climb`.
struct Windows {
  uint64_t starts;
  int word;
  int climb;
  int stride;
  int needs;  // not worth a look while this word is empty
};

template <class Board>
class Layout;

template <>
class Layout<PackedBoard> {
 public:
  using Cells = std::array<uint64_t, 1>;

  explicit Layout(const PackedRules& rules) : slots_(rules.shape().slots()), cells_(rules.shape().cells()) {
    for (const RowTest& test : rules.board().tests()) windows_.push_back({test.starts, 0, 0, test.stride, 0});
    for (int first = slots_; first < cells_; first += 2 * slots_) odd_levels_ |= low_bits(slots_) << first;
  }

  const std::vector<Windows>& windows() const { return windows_; }
  static Cells owned(const PackedBoard::Cubes& cubes, int player) { return {cubes.owned[player]}; }
  Cells ground() const { return {low_bits(slots_)}; }
  Cells above(Cells cells) const { return {slots_ == cells_ ? 0 : cells[0] << slots_ & low_bits(cells_)}; }

  Cells tops(Cells filled) const { return {slots_ == cells_ ? filled[0] : filled[0] & ~(filled[0] >> slots_)}; }
  Cells odd_levels() const { return {odd_levels_}; }

  uint64_t slots_of(Cells cells) const {
    uint64_t slots = 0;
    for (int shift = 0; shift < cells_; shift += slots_) slots |= cells[0] >> shift;
    return slots & low_bits(slots_);
  }

 private:
  int slots_;
  int cells_;
  uint64_t odd_levels_ = 0;
  std::vector<Windows> windows_;
};

template <>
class Layout<StackedBoard> {
 public:
  using Cells = StackedBoard::Levels;

  explicit Layout(const StackedRules& rules) : columns_(rules.shape().columns()), height_(rules.shape().height) {
    const int line = rules.shape().line;
    for (int level = 0; level < height_; ++level) {
      for (const RowTest& test : rules.board().tests()) windows_.push_back({test.starts, level, 0, test.stride, level});
      if (level + line > height_) continue;
      // A climbing row with its top three cells empty is too far off to count.
      for (const Climb& climb : rules.board().climbs())
        windows_.push_back({climb.starts, level, 1, climb.stride, level + std::max(line - 3, 0)});
    }
    std::ranges::stable_sort(windows_, {}, &Windows::needs);
  }

  const std::vector<Windows>& windows() const { return windows_; }
  static const Cells& owned(const StackedBoard::Cubes& cubes, int player) { return cubes.owned[player]; }
  Cells ground() const { return {low_bits(columns_)}; }

  Cells above(const Cells& cells) const {
    Cells raised{};
    for (int level = 1; level < kMaxSide; ++level) raised[level] = level < height_ ? cells[level - 1] : 0;
    return raised;
  }

  static Cells tops(Cells filled) {
    for (int level = 0; level + 1 < kMaxSide; ++level) filled[level] &= ~filled[level + 1];
    return filled;
  }
  static Cells odd_levels() { return {0, ~uint64_t{0}, 0, ~uint64_t{0}, 0, ~uint64_t{0}, 0, ~uint64_t{0}}; }

  static uint64_t slots_of(const Cells& cells) {
    uint64_t columns = 0;
    for (const uint64_t level : cells) columns |= level;
    return columns;
  }

 private:
  int columns_;
  int height_;
  std::vector<Windows> windows_;
};

}  // namespace playout::cubes
