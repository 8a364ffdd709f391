// The policy plays, and makes the examples from which the next one learns.
#pragma once

#include <functional>

#include "games/cards/engine/judge.hpp"

namespace playout::cards {

// `target` is what the network's output should be.
using AddExample = std::function<void(const Judge::Inputs& inputs, int head, double target)>;

// Plays one match. A card's target is its advantage in rollouts on the hands as they really are, and a lead's is
// whether it held.
void practise(const Rules& rules, uint64_t seed, const AddExample& add);

}  // namespace playout::cards
