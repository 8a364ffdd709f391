// The tree of a search that an evaluator guides. It knows moves only as actions, so one copy serves every game.
#pragma once

#include <algorithm>
#include <span>
#include <unordered_map>
#include <vector>

#include "game/result.hpp"

namespace playout::guided {

inline constexpr int kMostMoves = 64 * 64;  // in any position

using Values = std::array<double, kMaxPlayers>;  // by seat

// How the game ends if every player does the best for themselves.
struct Proof {
  static constexpr uint8_t kUnknown = 0xff;

  uint8_t winners = kUnknown;
  uint8_t plies = 0;  // that a win takes, up to 255

  bool known() const { return winners != kUnknown; }
  bool wins(int player) const { return winners == bit32(player); }
  bool loses(int player) const { return winners != 0 && !has_bit(winners, player); }
  double payoff(int player, int players) const { return Result{.winners = winners}.payoff(player, players); }
  Values payoffs(int players) const;

  bool operator==(const Proof&) const = default;
};

struct Edge {
  float prior = 0;
  uint32_t visits = 0;
  uint32_t child = 0;  // none, since the root is nobody's child
  std::int16_t action = 0;
  Proof proof = {};

  bool has_value() const { return visits > 0 || proof.known(); }
};

struct Node {
  size_t first_edge = 0;
  std::array<float, kMaxPlayers> evaluation = {};  // by seat
  uint16_t moves = 0;
  uint8_t mover = 0;
  bool evaluated = false;
  bool doomed = false;  // every move is proven to lose, though perhaps to different players
  Proof proof = {};

  // A move that is proven to lose is left out while there is another.
  bool allows(const Edge& edge) const { return doomed || !edge.proof.loses(mover); }
};

// The first of a node's moves with the highest merit(move).
int best_move(const Node& node, const auto& merit) {
  int best = 0;
  auto highest = merit(0);
  for (int move = 1; move < node.moves; ++move) {
    const auto value = merit(move);
    best = value > highest ? move : best;
    highest = std::max(highest, value);
  }
  return best;
}

// One move of a simulation.
struct Step {
  uint32_t node;
  int move;  // among the node's
};

class Tree {
 public:
  Tree(int players, int actions) : players_(players), actions_(actions) {}

  int players() const { return players_; }
  int actions() const { return actions_; }
  bool empty() const { return nodes_.empty(); }
  static size_t edge_bytes(int players) { return sizeof(Edge) + players * sizeof(double); }

  const Node& node(uint32_t index) const { return nodes_[index]; }
  const Node& root() const { return nodes_.front(); }
  std::span<const Edge> edges(const Node& node) const { return {&edges_[node.first_edge], node.moves}; }
  const Edge& edge(Step step) const { return edges_[index_of(step)]; }
  uint32_t visits(const Node& node) const;
  // What a simulation will read after this step. Hundreds of trees take turns, so little stays in the cache.
  void prefetch(Step step) const {
    __builtin_prefetch(&totals_[index_of(step) * players_]);
    __builtin_prefetch(&nodes_[edge(step).child]);
  }

  // What a move that has a value is worth to `player`.
  double value(const Node& node, int move, int player) const {
    const size_t index = node.first_edge + move;
    const Edge& edge = edges_[index];
    assert(edge.has_value());
    return edge.proof.known() ? edge.proof.payoff(player, players_) : totals_[index * players_ + player] / edge.visits;
  }
  // The move that decides a proven node: the quickest win, or the slowest loss.
  int proven_move(const Node& node) const;

  // Adds a node that awaits its evaluation. The first is the root.
  uint32_t add(int mover, std::span<const Edge> moves);
  void link(Step step, uint32_t child) { edges_[index_of(step)].child = child; }
  // With hidden cards a move has no one child. A node is then known by a key of the way there and of what its mover
  // sees, so that deals which look alike to that player share it. 0 until it is set.
  uint32_t& information_set(uint64_t key) { return information_sets_[key]; }

  // A value for each player from the mover on, and then a prior for each move.
  void evaluate(uint32_t index, std::span<const float> evaluation);
  // Also hands proofs up the path.
  void back_up(std::span<const Step> path, const Values& values, uint32_t visits = 1);

  void reserve(size_t nodes, size_t edges);
  void clear();
  // Keeps only what lies below a node, which becomes the root.
  void reroot(uint32_t index);

 private:
  size_t index_of(Step step) const { return nodes_[step.node].first_edge + step.move; }
  void prove(Node& node);

  int players_;
  int actions_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<double> totals_;  // for each edge, the sum of each seat's values
  std::unordered_map<uint64_t, uint32_t> information_sets_;
};

}  // namespace playout::guided
