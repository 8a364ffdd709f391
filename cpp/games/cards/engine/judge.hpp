// The card game's network: a policy and a value.
#pragma once

#include "base/nnue/evaluator.hpp"
#include "games/cards/engine/inputs.hpp"

namespace playout::cards {

// Serves one thread.
class Judge {
 public:
  // The network's output is the tanh of a score, and stands for these many points.
  static constexpr double kPointsOfAdvantage = 16;
  static constexpr double kPointsOfScore = 32;

  Judge() : network_(nnue::load<nnue::kNarrow>("cards", kInputWords)) {}

  // In points, over the mean of the mover's cards.
  double advantage(const Decision& decision, int card) {
    return kPointsOfAdvantage * output(decision.mover(), decision.inputs(card), decision.head());
  }

  // The player's score at the end of the deal. The trick must be empty.
  double expected_score(const Rules& rules, const Position& position, int player) {
    return position.piles[player].score() + kPointsOfScore * output(kMaxPlayers + player,
                                                                    value_inputs(rules, position, player),
                                                                    value_head(rules, position));
  }

 private:
  // A Padé approximant of tanh, which is within 0.025 of it.
  double output(int view, const Inputs& inputs, int head) {
    const double x = std::clamp(network_.score(view, inputs, head) / 256.0, -3.0, 3.0);
    return x * (15 + x * x) / (15 + 6 * x * x);
  }

  nnue::Evaluator<nnue::kNarrow, 2 * kMaxPlayers> network_;
};

}  // namespace playout::cards
