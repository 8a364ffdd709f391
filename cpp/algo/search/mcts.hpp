// UCT for any number of players with nothing hidden. As in MCTS-Solver, it proves wins and losses as it goes.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "algo/search/lines.hpp"
#include "base/math.hpp"
#include "base/memory.hpp"
#include "game/policy.hpp"

namespace playout {

struct MctsSettings {
  float exploration = 1.4F;
  size_t memory_mb = 256;
  Policy rollout = Policy::kRandom;

  // Once the tree has this many nodes it stops growing, and simulations go on from its leaves.
  size_t most_nodes(size_t node_bytes) const {
    require_memory(static_cast<double>(memory_mb) * (1 << 20), "the search tree", "lower memory_mb");
    return (memory_mb << 20) / node_bytes;
  }
};

inline constexpr int kSimulationsPerCheck = 8;
inline constexpr int kFirstReport = 256;  // simulations

// Reports come at every doubling of the simulations.
inline bool report_is_due(const Meter& meter) {
  return meter.listened_to() && meter.nodes() >= kFirstReport && std::has_single_bit(meter.nodes());
}

// Makes room for `more` nodes, unless that would pass `most`.
template <class Node>
bool grow(std::vector<Node>& nodes, size_t more, size_t most) {
  const size_t needed = nodes.size() + more;
  if (needed > most) return false;
  if (needed > nodes.capacity()) nodes.reserve(std::min(std::max<size_t>(4 * needed, 4096), most));
  return true;
}

// Kept out of line, so that it doesn't crowd the loop of the random rollouts.
template <GameRules R>
[[gnu::noinline]] Result roll_out_by(const R& rules, PositionOf<R> position, Policy policy, Dice dice) {
  for (uint32_t ply = 0; !rules.result(position).over(); ++ply)
    rules.apply(position, policy_move(rules, position, policy, dice.roll(ply)));
  return rules.result(position);
}

// Plays to the end of the game.
template <GameRules R>
Result roll_out(const R& rules, PositionOf<R>& position, Policy policy, Dice dice) {
  if (policy != Policy::kRandom) return roll_out_by(rules, position, policy, dice);
  for (uint32_t ply = 0; !rules.result(position).over(); ++ply)
    rules.apply(position, rules.random_move(position, dice.roll(ply)));
  return rules.result(position);
}

template <GameRules R>
class Mcts {
 public:
  using Position = PositionOf<R>;

  Mcts(const R& rules, const MctsSettings& settings)
      : rules_(rules),
        exploration_(settings.exploration),
        rollout_(settings.rollout),
        most_nodes_(settings.most_nodes(sizeof(Node))) {}

  Found search(const Position& root, uint64_t seed, Meter& meter) {
    Random random(seed);
    nodes_.assign(1, Node{});
    expand(0, root);
    while (!is_settled(meter.lines()) && meter.spend(kSimulationsPerCheck)) {
      simulate(root, random);
      if (report_is_due(meter)) meter.report(conclude(root, meter));
    }
    return conclude(root, meter);
  }

 private:
  struct Node {
    float mean = 0;         // of the returns of `player`
    float uncertainty = 0;  // 1 / sqrt(visits); 0 once proven
    double total = 0;
    uint64_t visits = 0;
    uint32_t first_child = 0;
    uint16_t children = 0;
    uint16_t tried = 0;  // the children that have been visited; they come first
    MoveOf<R> move{};
    Result proof;        // how the game ends from here, once that is certain
    uint8_t player = 0;  // who made `move`
  };

  std::span<const Node> children_of(const Node& node) const { return {nodes_.data() + node.first_child, node.tried}; }

  void expand(uint32_t index, const Position& position) {
    assert(nodes_[index].children == 0 && !rules_.result(position).over());
    MoveListOf<R> moves;
    rules_.generate(position, moves);
    if (!grow(nodes_, moves.size(), most_nodes_)) return;
    nodes_[index].first_child = static_cast<uint32_t>(nodes_.size());
    nodes_[index].children = static_cast<uint16_t>(moves.size());
    const auto player = static_cast<uint8_t>(rules_.mover(position));
    for (const MoveOf<R>& move : moves) nodes_.push_back({.move = move, .proof = {}, .player = player});
  }

  // A proven win settles one line. The others are still to be found among the moves that are not proven.
  bool is_settled(int lines) const {
    if (!nodes_[0].proof.over()) return false;
    const auto tried = children_of(nodes_[0]);
    return std::ranges::count_if(tried, [&](const Node& child) { return certain_payoff(child) == 1; }) >= lines ||
           std::ranges::count_if(tried, [](const Node& child) { return child.proof.over(); }) == nodes_[0].children;
  }

  // Each move once, in random order, and then by UCB1.
  template <bool kSkipsProven>
  uint32_t select(Node& node, Random& random) {
    assert(node.children > 0 && node.tried <= node.children);
    if (node.tried < node.children) {
      const uint32_t next = node.first_child + node.tried;
      std::swap(nodes_[next].move, nodes_[next + random.below(node.children - node.tried++)].move);
      return next;
    }
    const float exploration_term = exploration_ * std::sqrt(log_of_count(node.visits));
    uint32_t chosen = 0;
    float best = -1e9F;
    for (uint32_t child = node.first_child; child < node.first_child + node.children; ++child) {
      if (kSkipsProven && nodes_[child].proof.over()) continue;
      const float bound = nodes_[child].mean + exploration_term * nodes_[child].uncertainty;
      chosen = bound > best ? child : chosen;
      best = std::max(best, bound);
    }
    return chosen;
  }

  [[gnu::flatten]] void simulate(Position position, Random& random) {
    path_.assign(1, 0);
    uint32_t index = 0;
    while (nodes_[index].children > 0 && (!nodes_[index].proof.over() || index == 0)) {
      index = nodes_[index].proof.over() ? select<true>(nodes_[index], random) : select<false>(nodes_[index], random);
      path_.push_back(index);
      rules_.apply(position, nodes_[index].move);
      if (nodes_[index].visits == 0) {
        nodes_[index].proof = rules_.result(position);
      } else if (nodes_[index].children == 0 && !nodes_[index].proof.over()) {
        expand(index, position);  // on the second visit, since most leaves never get one
      }
    }
    Result result = nodes_[index].proof;
    if (result.over()) {
      for (size_t above = path_.size() - 1; above > 0 && prove(nodes_[path_[above - 1]]);) --above;
    } else {
      result = roll_out(rules_, position, rollout_, random.dice());
    }
    back_up(result);
  }

  void back_up(Result result) {
    assert(result.over());
    std::array<double, kMaxPlayers> payoffs{};
    for (int player = 0; player < rules_.num_players(); ++player) payoffs[player] = payoff(result, player);
    for (const uint32_t index : path_) {
      Node& node = nodes_[index];
      node.total += payoffs[node.player];
      const float share = 1 / static_cast<float>(++node.visits);
      node.mean = node.proof.over() ? static_cast<float>(payoff(node.proof, node.player))
                                    : static_cast<float>(node.total) * share;
      node.uncertainty = node.proof.over() ? 0 : std::sqrt(share);
    }
  }

  double payoff(Result result, int player) const { return result.payoff(player, rules_.num_players()); }
  double certain_payoff(const Node& node) const { return node.proof.over() ? payoff(node.proof, node.player) : 0; }

  // A node is proven when its mover has a certain win, or when every move is proven.
  bool prove(Node& node) const {
    const Node* best = nullptr;
    int proven = 0;
    for (const Node& child : children_of(node)) {
      if (!child.proof.over()) continue;
      ++proven;
      if (best == nullptr || payoff(child.proof, child.player) > payoff(best->proof, child.player)) best = &child;
    }
    if (best != nullptr && (proven == node.children || payoff(best->proof, best->player) == 1))
      node.proof = best->proof;
    return node.proof.over();
  }

  // Proven wins, and then the most visited moves that are not proven losses.
  Found conclude(const Position& root, const Meter& meter) const {
    const auto merit = [&](const Node& child) { return std::pair(certain_payoff(child), child.visits); };
    const std::vector<Node> best = best_few(children_of(nodes_[0]), meter.lines(), merit);
    return with_alternatives(best, [&](const Node& first) {
      std::vector line{first.move};
      for (const Node* node = &first; node->tried > 0; line.push_back(node->move))
        node = &*std::ranges::max_element(children_of(*node), {}, merit);
      // The first line's value is the position's. With more players, a proof takes their ties for granted.
      const bool proven = rules_.num_players() == 2 && (&first == &best.front() ? nodes_[0] : first).proof.over();
      const Value value = proven ? Value::proven(first.mean) : Value::estimate(first.mean);
      return meter.found(rules_, root, line, value_of_move(rules_, root, first.move, value),
                         static_cast<int>(line.size()));
    });
  }

  const R& rules_;
  float exploration_;
  Policy rollout_;
  size_t most_nodes_;
  std::vector<Node> nodes_;
  std::vector<uint32_t> path_;
};

}  // namespace playout
