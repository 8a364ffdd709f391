// The rules of Gumbel AlphaZero: Danihelka, Guez, Schrittwieser and Silver, "Policy improvement by planning with
// Gumbel".
#pragma once

#include "algo/guided/tree.hpp"

namespace playout::guided {

// The paper's sigma of each move's completed Q, which is what the search adds to its logit. The highest is 0.
void write_advantages(const Tree& tree, const Node& node, double value_scale, std::span<double> out);

// The softmax of the logits and advantages, before it is scaled. Returns the sum.
double write_improved_policy(const Tree& tree, const Node& node, double value_scale, std::span<double> out);

// Below the root: the move whose visits lag furthest behind the improved policy.
int select_by_improved_policy(const Tree& tree, const Node& node, double value_scale);

// The schedule of Sequential Halving at the root. Each round visits every move that is still considered.
class Halving {
 public:
  Halving() = default;
  Halving(int considered, uint32_t simulations);

  // The next simulation goes to a move that has had this many.
  uint32_t round() const { return round_; }
  int left_in_round() const { return considered_ - visited_; }
  bool begins_round() const { return visited_ == 0; }
  void count_simulation();

 private:
  uint32_t rounds_of_phase() const;

  int considered_ = 1;
  int visited_ = 0;  // in this round
  uint32_t simulations_a_phase_ = 0;
  uint32_t round_ = 0;
  uint32_t phase_end_ = 0;
};

}  // namespace playout::guided
