// A table of distances: the verdicts of one material, a byte for each position.
#pragma once

#include "game/verdict.hpp"
#include "games/checkers/tables/index.hpp"
#include "games/checkers/tables/line_file.hpp"

namespace playout::checkers {

// An entry is 0 for a draw, else the plies and 1. The winner moves last, so their parity says who wins.
inline constexpr int kLongestTableWin = 254;
constexpr uint8_t entry_of(Verdict verdict) { return static_cast<uint8_t>(verdict.value == 0 ? 0 : verdict.plies + 1); }
constexpr Verdict verdict_of(uint8_t entry) {
  return entry == 0 ? Verdict{} : Verdict{entry % 2 == 0 ? 1 : -1, entry - 1};
}

class Table {
 public:
  explicit Table(std::shared_ptr<const LineFile> file) : index_(file->name().material), file_(std::move(file)) {}

  const TableIndex& index() const { return index_; }
  const LineFile& file() const { return *file_; }

  Verdict at(const Placement& placement) const { return at(index_.number(placement)); }
  Verdict at(uint32_t number) const {
    return verdict_of(file_->line(number / LineFile::kLineBytes)[number % LineFile::kLineBytes]);
  }

 private:
  TableIndex index_;
  std::shared_ptr<const LineFile> file_;
};

}  // namespace playout::checkers
