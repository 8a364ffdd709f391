#pragma once

#include <vector>

#include "api/state.hpp"
#include "base/control.hpp"

namespace playout::api {

// One count for each of `roots`, which are states of one game.
std::vector<uint64_t> perft(const std::vector<State>& roots, int depth, int threads, size_t hash_mb, Control& control);

}  // namespace playout::api
