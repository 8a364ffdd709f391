// Works out win-draw-loss tables. It reads no distances, so each kind of table checks the other.
#pragma once

#include "base/control.hpp"
#include "games/checkers/tables/tables.hpp"

namespace playout::checkers {

// As build_tables, for the other kind.
void build_wdl_tables(Tables& tables, Material material, int threads, Control& control);

}  // namespace playout::checkers
