// What an engine's network sees of some states, for tools/training.
#pragma once

#include <span>
#include <vector>

#include "api/state.hpp"

namespace playout::api {

// An entry for each question that the engine would ask its network.
struct Examples {
  std::vector<uint64_t> inputs;  // several words each
  std::vector<int> heads;
  std::vector<int> topics;  // the family says what they mean, such as a player or a card
  std::vector<int> states;  // indices

  void add(std::span<const uint64_t> words, int head, int topic) {
    inputs.insert(inputs.end(), words.begin(), words.end());
    heads.push_back(head);
    topics.push_back(topic);
  }
};

// The states are of one game, and not over. Throws OptionError if its family has no examples.
Examples examples_of(const std::vector<State>& states);

}  // namespace playout::api
