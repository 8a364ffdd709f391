// Works out endgame tables.
#pragma once

#include "base/control.hpp"
#include "games/checkers/tables/tables.hpp"

namespace playout::checkers {

// Adds the tables of `material` with either side to move. `tables` must hold all else that it leads to.
// `control` advances by one for each position.
void build_tables(Tables& tables, Material material, int threads, Control& control);

}  // namespace playout::checkers
