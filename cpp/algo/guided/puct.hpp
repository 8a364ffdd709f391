// The rule of AlphaZero: Silver and others, "A general reinforcement learning algorithm that masters chess, shogi, and
// Go through self-play". A move without a visit is worth 0.
#pragma once

#include <cmath>
#include <limits>

#include "algo/guided/tree.hpp"

namespace playout::guided {

int select_by_puct(const Tree& tree, const Node& node, double exploration, const auto& prior_of) {
  const auto edges = tree.edges(node);
  const double exploration_term = exploration * std::sqrt(1.0 + tree.visits(node));
  return best_move(node, [&](int move) {
    const Edge& edge = edges[move];
    if (!node.allows(edge)) return std::numeric_limits<double>::lowest();
    const double value = edge.has_value() ? tree.value(node, move, node.mover) : 0;
    return value + exploration_term * prior_of(move) / (1.0 + edge.visits);
  });
}

}  // namespace playout::guided
