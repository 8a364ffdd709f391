// Alpha-beta's scores, from the surest down: proven wins, wins by the endgame tables that the draw counter may yet
// cut short, and evaluations.
#pragma once

#include <algorithm>
#include <cmath>

#include "game/guide.hpp"

namespace playout {

// A proven win in n plies scores kWinScore - n.
inline constexpr int kWinScore = 30'000;

constexpr bool is_decided(int score) { return score > 2 * kMaxEvaluation || score < -2 * kMaxEvaluation; }
constexpr bool is_evaluation(int score) { return score >= -kMaxEvaluation && score <= kMaxEvaluation; }

// What leads the winner on is the distance, or else the evaluation. A distance is worth more.
inline int estimate_of(Probe probe, const auto& evaluate) {
  assert(probe.value != 0);
  if (probe.has_distance()) return probe.value * (2 * kMaxEvaluation - probe.plies);
  return probe.value * (3 * kMaxEvaluation / 2) + std::clamp(evaluate(), -kMaxEvaluation / 4, kMaxEvaluation / 4);
}

// The transposition table counts a win's plies from the position, and the search from the root.
constexpr int shift_win(int score, int plies) {
  if (!is_decided(score)) return score;
  return score > 0 ? score + plies : score - plies;
}

// Only a proof reaches 1, or is printed as 1.00.
inline double value_of_score(int score) {
  if (is_decided(score)) return score > 0 ? 1 : -1;
  return std::clamp(std::tanh(static_cast<double>(score) / kScoreScale), -0.99, 0.99);
}

}  // namespace playout
