#include "algo/guided/tree.hpp"

#include <algorithm>

namespace playout::guided {

Values Proof::payoffs(int players) const {
  Values values{};
  for (int player = 0; player < players; ++player) values[player] = payoff(player, players);
  return values;
}

uint32_t Tree::visits(const Node& node) const {
  uint32_t sum = 0;
  for (const Edge& edge : edges(node)) sum += edge.visits;
  return sum;
}

int Tree::proven_move(const Node& node) const {
  return best_move(node, [&](int move) {
    const Proof proof = edges(node)[move].proof;
    if (!proof.known()) return std::pair(-2.0, 0);
    const double payoff = proof.payoff(node.mover, players_);
    return std::pair(payoff, payoff > 0 ? -proof.plies : +proof.plies);
  });
}

// A win needs one move. Anything less needs them all, and no choice between equal payoffs with different winners.
void Tree::prove(Node& node) {
  const auto moves = edges(node);
  const Proof best = moves[proven_move(node)].proof;
  assert(best.known());
  if (!best.wins(node.mover)) {
    if (!std::ranges::all_of(moves, &Proof::known, &Edge::proof)) return;
    node.doomed = best.loses(node.mover);
    const auto rivals = [&](Proof other) {
      return other.winners != best.winners && other.payoff(node.mover, players_) == best.payoff(node.mover, players_);
    };
    if (std::ranges::any_of(moves, rivals, &Edge::proof)) return;
  }
  node.proof = {best.winners, static_cast<uint8_t>(best.winners == 0 ? 0 : std::min(best.plies + 1, UINT8_MAX))};
}

// In an order that leaves the tree sound if memory runs out.
uint32_t Tree::add(int mover, std::span<const Edge> moves) {
  const size_t first = edges_.size();
  totals_.resize((first + moves.size()) * players_);
  edges_.insert(edges_.end(), moves.begin(), moves.end());
  nodes_.push_back(
      {.first_edge = first, .moves = static_cast<uint16_t>(moves.size()), .mover = static_cast<uint8_t>(mover)});
  if (std::ranges::any_of(moves, [](const Edge& edge) { return edge.proof.known(); })) prove(nodes_.back());
  return static_cast<uint32_t>(nodes_.size() - 1);
}

void Tree::evaluate(uint32_t index, std::span<const float> evaluation) {
  Node& node = nodes_[index];
  assert(!node.evaluated && std::ssize(evaluation) == players_ + node.moves);
  for (int place = 0; place < players_; ++place)
    node.evaluation[seat_after(node.mover, place, players_)] = evaluation[place];
  for (int move = 0; move < node.moves; ++move) edges_[node.first_edge + move].prior = evaluation[players_ + move];
  node.evaluated = true;
}

void Tree::back_up(std::span<const Step> path, const Values& values, uint32_t visits) {
  for (const Step step : path) {
    const size_t index = index_of(step);
    edges_[index].visits += visits;
    for (int player = 0; player < players_; ++player) totals_[index * players_ + player] += values[player] * visits;
  }
  for (size_t depth = path.size(); depth > 0; --depth) {
    const Step step = path[depth - 1];
    Edge& edge = edges_[index_of(step)];
    if (edge.child == 0 || edge.proof.known() || !nodes_[edge.child].proof.known()) break;
    edge.proof = nodes_[edge.child].proof;
    prove(nodes_[step.node]);
  }
}

void Tree::reserve(size_t nodes, size_t edges) {
  nodes_.reserve(nodes);
  edges_.reserve(edges);
  totals_.reserve(edges * players_);
}

void Tree::clear() {
  nodes_.clear();
  edges_.clear();
  totals_.clear();
  information_sets_.clear();
}

// Breadth first, with the new list of nodes as the queue.
void Tree::reroot(uint32_t index) {
  Tree kept(players_, actions_);
  kept.reserve(nodes_.size(), edges_.size());
  kept.nodes_.push_back(nodes_[index]);
  for (size_t next = 0; next < kept.nodes_.size(); ++next) {
    const Node old = kept.nodes_[next];
    kept.nodes_[next].first_edge = kept.edges_.size();
    const double* totals = &totals_[old.first_edge * players_];
    kept.totals_.insert(kept.totals_.end(), totals, totals + old.moves * players_);
    for (const Edge& edge : edges(old)) {
      kept.edges_.push_back(edge);
      if (edge.child == 0) continue;
      kept.edges_.back().child = static_cast<uint32_t>(kept.nodes_.size());
      kept.nodes_.push_back(nodes_[edge.child]);
    }
  }
  *this = std::move(kept);
}

}  // namespace playout::guided
