// Runs a network. The first layer's sums are kept, so that a position costs only the inputs in which it differs
// from the last.
#pragma once

#include "base/cpu.hpp"
#include "base/nnue/network.hpp"

namespace playout::nnue {

// One thread's. The network must outlive it.
struct Accumulator {
  explicit Accumulator(const Network& network) : sums(network.biases) {}

  Row sums;  // They wrap around, so that the order of the updates never matters.
  Inputs inputs{};
};

// Brings the accumulator to `inputs`, and gives the head's output.
using Forward = int (*)(const Network& network, Accumulator& accumulator, const Inputs& inputs, int head);

Forward forward_for(Isa isa);

template <Isa Set>
int forward_kernel(const Network& network, Accumulator& accumulator, const Inputs& inputs, int head);

}  // namespace playout::nnue
