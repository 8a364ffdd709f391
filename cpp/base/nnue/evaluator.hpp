// Runs a network. The first layer's sums are kept, so that a position costs only the inputs in which it differs
// from the last.
#pragma once

#include "base/cpu.hpp"
#include "base/nnue/network.hpp"

namespace playout::nnue {

template <int Width>
struct Accumulator {
  Row<Width> sums;  // They wrap around, so that the order of the updates never matters.
  std::array<uint64_t, kMostWords> inputs{};
};

// Brings the accumulator to `inputs`, and gives the head's output.
template <int Width>
using Forward = int (*)(const Network<Width>& network, Accumulator<Width>& accumulator, Inputs inputs, int head);

template <int Width>
Forward<Width> forward_for(Isa isa);
template <Isa Set, int Width>
Forward<Width> forward_kernel();

// Serves one thread. Copies share their network. It has `Views` accumulators, for inputs that are each like their last.
template <int Width, int Views>
class Evaluator {
 public:
  explicit Evaluator(std::shared_ptr<const Network<Width>> network)
      : network_(std::move(network)), forward_(forward_for<Width>(active_isa())) {
    accumulators_.fill({network_->biases});
  }

  // tanh(score / 256) is the network's value.
  int score(int view, Inputs inputs, int head) {
    assert(inputs.size() == network_->rows.size() && head >= 0 && head < kHeads);
    return forward_(*network_, accumulators_[view], inputs, head);
  }

 private:
  std::shared_ptr<const Network<Width>> network_;
  Forward<Width> forward_;
  std::array<Accumulator<Width>, Views> accumulators_;
};

}  // namespace playout::nnue
