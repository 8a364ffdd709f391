// A policy's move, as the result of a search.
#pragma once

#include "algo/search/lines.hpp"
#include "game/policy.hpp"

namespace playout {

template <GameRules R>
class PolicyChoice {
 public:
  PolicyChoice(const R& rules, Policy policy) : rules_(rules), policy_(policy) {}

  // Only greedy play values its move, and so can rank the others. It counts every legal move as a node.
  Found search(const PositionOf<R>& root, uint64_t seed, Meter& meter) const {
    const std::array line{policy_move(rules_, root, policy_, Random(seed).word())};
    if (policy_ != Policy::kGreedy) {
      meter.add_nodes(1);
      return meter.found(rules_, root, line, {}, 0);
    }
    rules_.for_each_action(root, [&](int /*action*/) { meter.add_nodes(1); });
    const auto worth = [&](MoveOf<R> move) { return greedy_worth(rules_, root, move); };
    const auto found_for = [&](MoveOf<R> move) {
      return meter.found(rules_, root, std::array{move},
                         value_of_move(rules_, root, move, Value::estimate(worth(move))), 1);
    };
    if (meter.lines() == 1) return found_for(line[0]);
    MoveListOf<R> moves;
    rules_.generate(root, moves);
    const auto merit = [&](MoveOf<R> move) { return std::pair(move == line[0], worth(move)); };
    return with_alternatives(best_few(moves, meter.lines(), merit), found_for);
  }

 private:
  const R& rules_;
  Policy policy_;
};

}  // namespace playout
