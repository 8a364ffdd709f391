#include "algo/guided/gumbel.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace playout::guided {

void write_advantages(const Tree& tree, const Node& node, double value_scale, std::span<double> out) {
  constexpr double kVisitOffset = 50;  // the paper's c_visit
  constexpr double kLeastRange = 1e-8;
  const auto edges = tree.edges(node);
  double lowest = std::numeric_limits<double>::max();
  double highest = -lowest;
  double visits = 0;
  double priors = 0;
  double weighted = 0;
  uint32_t most_visits = 0;
  int valued = 0;
  for (int move = 0; move < node.moves; ++move) {
    const Edge& edge = edges[move];
    if (!edge.has_value()) continue;
    const double value = out[move] = tree.value(node, move, node.mover);
    ++valued;
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
    most_visits = std::max(most_visits, edge.visits);
    if (!node.allows(edge)) continue;
    visits += edge.visits;
    priors += edge.prior;
    weighted += edge.prior * value;
  }
  // Appendix D: the other moves get a mixture of the node's own value and those of the visited moves.
  const double mixed = (node.evaluation[node.mover] + (visits > 0 ? visits * weighted / priors : 0)) / (visits + 1);
  // As in mctx, whose targets these are to equal, an illegal action counts towards the range like an unvisited one.
  if (valued < tree.actions()) {
    lowest = std::min(lowest, mixed);
    highest = std::max(highest, mixed);
  }
  const double scale = (kVisitOffset + most_visits) * value_scale / std::max(highest - lowest, kLeastRange);
  double best = lowest;
  for (int move = 0; move < node.moves; ++move) {
    if (!edges[move].has_value()) out[move] = mixed;
    if (node.allows(edges[move])) best = std::max(best, out[move]);
  }
  for (int move = 0; move < node.moves; ++move) out[move] = (out[move] - best) * scale;
}

double write_improved_policy(const Tree& tree, const Node& node, double value_scale, std::span<double> out) {
  write_advantages(tree, node, value_scale, out);
  const auto edges = tree.edges(node);
  double sum = 0;
  double advantage = 0;
  double factor = 1;
  for (int move = 0; move < node.moves; ++move) {
    if (!node.allows(edges[move])) {
      out[move] = 0;
      continue;
    }
    // Unvisited moves share their advantage, so most factors are the one before.
    if (out[move] != advantage) factor = std::exp(static_cast<float>(advantage = out[move]));
    sum += out[move] = edges[move].prior * factor;
  }
  return sum;
}

int select_by_improved_policy(const Tree& tree, const Node& node, double value_scale) {
  const auto edges = tree.edges(node);
  if (std::ranges::none_of(edges, [](const Edge& edge) { return edge.has_value(); }))
    return best_move(node, [&](int move) { return edges[move].prior; });
  std::array<double, kMostMoves> weights;
  const double per_weight = 1 / write_improved_policy(tree, node, value_scale, weights);
  const double per_visit = 1 / (1.0 + tree.visits(node));
  // The lags add up to more than 0, so a move with no weight never has the greatest.
  return best_move(node, [&](int move) { return weights[move] * per_weight - edges[move].visits * per_visit; });
}

Halving::Halving(int considered, uint32_t simulations)
    : considered_(considered),
      simulations_a_phase_(simulations / std::max<uint32_t>(std::bit_width(static_cast<uint32_t>(considered - 1)), 1)),
      phase_end_(rounds_of_phase()) {}

uint32_t Halving::rounds_of_phase() const { return std::max<uint32_t>(simulations_a_phase_ / considered_, 1); }

void Halving::count_simulation() {
  if (++visited_ < considered_) return;
  visited_ = 0;
  if (++round_ < phase_end_) return;
  considered_ = std::min(considered_, std::max(considered_ / 2, 2));
  phase_end_ += rounds_of_phase();
}

}  // namespace playout::guided
