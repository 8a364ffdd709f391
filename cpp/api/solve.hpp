// Proven values.
#pragma once

#include <optional>

#include "api/state.hpp"

namespace playout::api {

// 1, 0 or -1 for the mover, from the table files on disk. Nothing if they don't cover the position, or the game
// is not checkers. Throws if the file is damaged.
std::optional<int> probe_tables(const State& state);

}  // namespace playout::api
