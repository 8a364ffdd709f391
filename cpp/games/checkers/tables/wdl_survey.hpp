// Checks a win-draw-loss table, one position at a time.
#pragma once

#include "base/control.hpp"
#include "games/checkers/tables/tables.hpp"

namespace playout::checkers {

// Throws unless each value is the best of its moves' values, and is that of the table of distances if `tables` has
// one. They must hold all that `material` leads to. It checks `sample` positions, drawn by `seed`, or all if there are
// no more. `control` advances by the number of all.
void verify_wdl_table(const Tables& tables, Material material, uint64_t sample, uint64_t seed, int threads,
                      Control& control);

}  // namespace playout::checkers
