// A policy's move, as the result of a search.
#pragma once

#include "algo/search/budget.hpp"
#include "game/policy.hpp"

namespace playout {

template <GameRules R>
class PolicyChoice {
 public:
  PolicyChoice(const R& rules, Policy policy) : rules_(rules), policy_(policy) {}

  // Only greedy play values its move. It counts every legal move as a node.
  Found search(const PositionOf<R>& root, uint64_t seed, Meter& meter) const {
    const std::array line{policy_move(rules_, root, policy_, Random(seed).word())};
    if (policy_ != Policy::kGreedy) {
      meter.add_nodes(1);
      return meter.found(rules_, root, line, 0, 0);
    }
    rules_.for_each_action(root, [&](int /*action*/) { meter.add_nodes(1); });
    return meter.found(rules_, root, line, greedy_worth(rules_, root, line[0]), 1);
  }

 private:
  const R& rules_;
  Policy policy_;
};

}  // namespace playout
