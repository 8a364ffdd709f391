// Proves positions of the two-player cube games.
#pragma once

#include "api/prove.hpp"
#include "games/cubes/rules.hpp"

namespace playout::api {

// `root` is not over, and its draw counter is 0. Nothing if it is a case for the general solver.
std::optional<Proof> prove_cubes(const cubes::PackedRules& rules, const State& root, const Limits& limits);
std::optional<Proof> prove_cubes(const cubes::StackedRules& rules, const State& root, const Limits& limits);

}  // namespace playout::api
