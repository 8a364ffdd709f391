// Proves positions of the two-player cube games.
#pragma once

#include "api/prove.hpp"
#include "games/cubes/rules.hpp"

namespace playout::api {

// `root` is not over, and its draw counter is 0.
Proof prove_cubes(const cubes::PackedRules& rules, Solver& solver, const State& root, const Limits& limits);
Proof prove_cubes(const cubes::StackedRules& rules, Solver& solver, const State& root, const Limits& limits);

}  // namespace playout::api
