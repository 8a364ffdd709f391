// Alpha-beta's scores, from the surest down: proven wins, wins that the draw counter or a defence that was left out
// may yet refute, and evaluations.
#pragma once

#include <algorithm>
#include <cmath>

#include "algo/search/budget.hpp"
#include "game/guide.hpp"

namespace playout {

// A proven win in n plies scores kWinScore - n.
inline constexpr int kWinScore = 30'000;

constexpr bool is_decided(int score) { return score > 2 * kMaxEvaluation || score < -2 * kMaxEvaluation; }
constexpr bool is_evaluation(int score) { return score >= -kMaxEvaluation && score <= kMaxEvaluation; }

// The least that a position is worth while some of its moves have not been tried.
constexpr int unproven_loss(int ply) { return ply - 2 * kMaxEvaluation; }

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

inline Value value_of_score(int score) {
  if (is_decided(score)) return Value::proven(score > 0 ? 1 : -1);
  return Value::estimate(std::tanh(static_cast<double>(score) / kScoreScale));
}

}  // namespace playout
