// What an engine's network sees of some states, for tools/training.
#pragma once

#include <vector>

#include "api/state.hpp"

namespace playout::api {

// An entry for each question that the engine would ask its network.
struct Examples {
  std::vector<uint64_t> inputs;  // several words each
  std::vector<int> heads;
  std::vector<int> players;  // from `examples_of`, with the indices of their states
  std::vector<int> states;
  std::vector<float> numbers;  // from `practise`, in place of the inputs, with their targets
  std::vector<float> targets;
};

// Both throw OptionError if the family has no such method. The states are of one game, and not over.
Examples examples_of(const std::vector<State>& states);
Examples practise(const Game& game, int games, uint64_t seed);

}  // namespace playout::api
