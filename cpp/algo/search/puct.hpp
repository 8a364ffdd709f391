// PUCT on many trees at once, with nothing hidden. The caller evaluates one leaf of each tree at a time.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "game/rules.hpp"

namespace playout {

template <GameRules R>
class PuctForest {
 public:
  using Position = PositionOf<R>;

  PuctForest(const R& rules, const std::vector<Position>& roots, uint32_t simulations, float exploration)
      : rules_(rules), simulations_(simulations), exploration_(exploration) {
    trees_.reserve(roots.size());
    for (const Position& root : roots) trees_.push_back({root, root, {Node{}}, {}});
  }

  static constexpr size_t node_bytes() { return sizeof(Node); }

  // Finds a leaf in each tree that has simulations left, and writes its row of both arrays. A simulation that ends
  // the game needs no evaluation. Returns the number of rows, or nothing if it only got on with such simulations.
  std::optional<size_t> gather(int8_t* observations, size_t observation_size, int8_t* masks) {
    constexpr int kMostEndingsInARow = 64;  // keeps a call short, for Ctrl-C
    bool finished = true;
    waiting_.clear();
    for (Tree& tree : trees_) {
      for (int endings = 0; endings < kMostEndingsInARow && tree.nodes[0].visits <= simulations_; ++endings) {
        finished = false;
        descend(tree);
        const Result result = rules_.result(tree.leaf);
        if (!result.over()) {
          rules_.observe(tree.leaf, rules_.mover(tree.leaf), observations + waiting_.size() * observation_size);
          write_legal_mask(rules_, tree.leaf, masks + waiting_.size() * rules_.num_actions());
          waiting_.push_back(&tree);
          break;
        }
        back_up(tree, [&](int player) { return result.payoff(player, rules_.num_players()); });
      }
    }
    return waiting_.empty() && !finished ? std::nullopt : std::optional(waiting_.size());
  }

  size_t waiting() const { return waiting_.size(); }

  // One row for each that `gather` wrote: a prior for each action, and a value for each player from the mover on.
  void absorb(const float* priors, const float* values) {
    const int players = rules_.num_players();
    for (Tree* tree : waiting_) {
      expand(*tree, priors);
      back_up(*tree, [&](int player) { return values[seats_between(rules_.mover(tree->leaf), player, players)]; });
      priors += rules_.num_actions();
      values += players;
    }
    waiting_.clear();
  }

  // One row of zeros for each tree.
  void add_visits(std::int32_t* visits) const {
    for (const Tree& tree : trees_) {
      for (const Node& child : std::span(tree.nodes).subspan(1, tree.nodes[0].children)) {
        visits[rules_.action_of(tree.root, child.move)] += static_cast<std::int32_t>(child.visits);
      }
      visits += rules_.num_actions();
    }
  }

 private:
  struct Node {
    double total = 0;  // of the values of `player`
    size_t first_child = 0;
    float prior = 0;
    uint32_t visits = 0;
    uint16_t children = 0;
    uint8_t player = 0;  // who made `move`
    MoveOf<R> move{};
  };

  struct Tree {
    Position root;
    Position leaf;
    std::vector<Node> nodes;
    std::vector<size_t> path;
  };

  void descend(Tree& tree) const {
    tree.leaf = tree.root;
    tree.path.assign(1, 0);
    for (const Node* node = tree.nodes.data(); node->children > 0; node = &tree.nodes[tree.path.back()]) {
      const double exploration_term = exploration_ * std::sqrt(node->visits);
      const auto bound = [&](const Node& child) {
        return child.total / std::max(child.visits, 1U) + exploration_term * child.prior / (1 + child.visits);
      };
      const Node* best = &tree.nodes[node->first_child];
      double highest = bound(*best);
      for (const Node& child : std::span(best + 1, node->children - 1)) {
        if (const double value = bound(child); value > highest) {
          highest = value;
          best = &child;
        }
      }
      tree.path.push_back(best - tree.nodes.data());
      rules_.apply(tree.leaf, best->move);
    }
  }

  // Priors are scaled to sum to 1 over the legal moves, and are uniform if they are all 0.
  void expand(Tree& tree, const float* priors) const {
    assert(tree.nodes[tree.path.back()].children == 0);
    MoveListOf<R> moves;
    rules_.generate(tree.leaf, moves);
    const size_t first = tree.nodes.size();
    double sum = 0;
    for (const MoveOf<R>& move : moves) {
      const float prior = priors[rules_.action_of(tree.leaf, move)];
      assert(prior >= 0);
      tree.nodes.push_back({.prior = prior, .player = static_cast<uint8_t>(rules_.mover(tree.leaf)), .move = move});
      sum += prior;
    }
    for (Node& child : std::span(tree.nodes).subspan(first))
      child.prior = static_cast<float>(sum > 0 ? child.prior / sum : 1.0 / moves.size());
    tree.nodes[tree.path.back()].first_child = first;
    tree.nodes[tree.path.back()].children = static_cast<uint16_t>(moves.size());
  }

  static void back_up(Tree& tree, const auto& value_for) {
    for (const size_t index : tree.path) {
      tree.nodes[index].total += value_for(tree.nodes[index].player);
      ++tree.nodes[index].visits;
    }
  }

  const R& rules_;
  uint32_t simulations_;  // besides the one that evaluates the root
  double exploration_;
  std::vector<Tree> trees_;
  std::vector<Tree*> waiting_;
};

}  // namespace playout
