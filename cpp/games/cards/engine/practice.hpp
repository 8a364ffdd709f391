// The policy plays itself, and makes the examples from which the next network learns.
#pragma once

#include <functional>

#include "games/cards/engine/inputs.hpp"

namespace playout::cards {

// `target` is what the network's output should be.
using AddExample = std::function<void(const Inputs& inputs, int head, double target)>;

// Plays one match. A card's target is its advantage in a rollout of this horizon, on the hands as they really are.
// The value's is the TD(λ) return.
void practise(const Rules& rules, int horizon, uint64_t seed, const AddExample& add);

}  // namespace playout::cards
