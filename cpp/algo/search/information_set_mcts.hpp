// UCT over what the mover knows (Cowling, Powley and Whitehouse's single-observer ISMCTS). Each simulation
// draws the hidden cards afresh, and walks one shared tree by the moves that are legal in its draw.
#pragma once

#include "algo/search/mcts.hpp"

namespace playout {

template <HidesInformation R>
class InformationSetMcts {
 public:
  using Position = PositionOf<R>;

  InformationSetMcts(const R& rules, const MctsSettings& settings)
      : rules_(rules),
        exploration_(settings.exploration),
        rollout_(settings.rollout),
        most_nodes_(settings.most_nodes(sizeof(Node))) {}

  Found search(const Position& root, uint64_t seed, Meter& meter) {
    Random random(seed);
    nodes_.assign(1, Node{});
    while (meter.spend(kSimulationsPerCheck)) {
      simulate(rules_.resample(root, rules_.mover(root), random.dice()), random);
      if (report_is_due(meter)) meter.report(conclude(root, meter));
    }
    return conclude(root, meter);
  }

 private:
  static constexpr uint32_t kNone = 0;  // the root is nobody's child

  struct Node {
    double total = 0;  // of the returns of `player`
    uint64_t visits = 0;
    uint64_t availability = 0;  // the simulations in which this move was legal
    uint32_t child = kNone;
    uint32_t sibling = kNone;
    MoveOf<R> move{};
    uint8_t player = 0;
  };

  // The child to follow: a new one while some legal move has none. kNone if the tree is full.
  uint32_t select(uint32_t parent, const Position& position, Random& random) {
    const auto player = static_cast<uint8_t>(rules_.mover(position));
    MoveListOf<R> untried;
    rules_.generate(position, untried);
    uint32_t chosen = kNone;
    double best = -1e9;
    for (uint32_t index = nodes_[parent].child; index != kNone; index = nodes_[index].sibling) {
      Node& child = nodes_[index];
      MoveOf<R>* legal = std::ranges::find(untried, child.move);
      if (legal == untried.end() || child.player != player) continue;
      *legal = untried[untried.size() - 1];
      untried.shrink(untried.size() - 1);
      const auto visits = static_cast<double>(child.visits);
      const double bound = child.total / visits + exploration_ * std::sqrt(log_of_count(++child.availability) / visits);
      chosen = bound > best ? index : chosen;
      best = std::max(best, bound);
    }
    if (untried.empty()) return chosen;
    if (!grow(nodes_, 1, most_nodes_)) return kNone;
    nodes_.push_back({.availability = 1,
                      .sibling = nodes_[parent].child,
                      .move = untried[random.below(untried.size())],
                      .player = player});
    return nodes_[parent].child = static_cast<uint32_t>(nodes_.size() - 1);
  }

  void simulate(Position position, Random& random) {
    path_.clear();
    for (uint32_t index = select(0, position, random); index != kNone; index = select(index, position, random)) {
      path_.push_back(index);
      rules_.apply(position, nodes_[index].move);
      if (nodes_[index].visits == 0 || rules_.result(position).over()) break;
    }
    const Result result = roll_out(rules_, position, rollout_, random.dice());
    for (const uint32_t index : path_) {
      nodes_[index].total += result.payoff(nodes_[index].player, rules_.num_players());
      ++nodes_[index].visits;
    }
  }

  // The line is one move long: what follows depends on cards that the mover can't see.
  Found conclude(const Position& root, const Meter& meter) const {
    assert(nodes_[0].child != kNone);
    std::vector<Node> children;
    for (uint32_t index = nodes_[0].child; index != kNone; index = nodes_[index].sibling)
      children.push_back(nodes_[index]);
    return with_alternatives(best_few(children, meter.lines(), &Node::visits), [&](const Node& child) {
      return meter.found(rules_, root, std::array{child.move},
                         Value::estimate(child.total / static_cast<double>(child.visits)), 1);
    });
  }

  const R& rules_;
  double exploration_;
  Policy rollout_;
  size_t most_nodes_;
  std::vector<Node> nodes_;
  std::vector<uint32_t> path_;
};

}  // namespace playout
