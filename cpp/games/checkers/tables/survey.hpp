// Reads a whole table, to count its verdicts or to prove them.
#pragma once

#include "base/control.hpp"
#include "games/checkers/tables/tables.hpp"

namespace playout::checkers {

struct TableCounts {
  uint64_t won = 0;
  uint64_t drawn = 0;
  uint64_t lost = 0;
  uint64_t long_wins = 0;  // those of more plies than was asked
  int longest_win = 0;
  Position longest_from;  // the first such win
};

// Checks every checksum on the way. `control` advances by one for each position, here and below.
TableCounts count_table(const Table& table, int long_plies, Control& control);

// Throws unless every entry is the best of its moves' entries. Distances fall along a won line, so only the true
// table passes. `tables` must hold all that `material` leads to.
void verify_table(const Tables& tables, Material material, int threads, Control& control);

}  // namespace playout::checkers
