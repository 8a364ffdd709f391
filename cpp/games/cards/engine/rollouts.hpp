// Plays cards out to the end of the deal: the mover by the policy, and the others in their own styles. A deal's scores
// count only for the chance of winning the match.
#pragma once

#include "games/cards/engine/beliefs.hpp"
#include "games/cards/engine/table.hpp"

namespace playout::cards {

// Serves one search.
class Rollouts {
 public:
  static constexpr int kMostSamples = kSamples;

  Rollouts(const Rules& rules, const History<Position>& history, Random& random);

  double prior(uint8_t card) const;
  // For each card, the sum of its worths to the mover, each from -1 to 1, on the same samples of the hands.
  FixedList<double, kHandSize> roll_out(std::span<const uint8_t> cards, int samples, Random& random);

 private:
  const Rules& rules_;
  const Position& root_;
  Judge judge_;
  Beliefs beliefs_;
  Table table_;
  // That a seat ends the match ahead of the mover, by what it gains on the mover in this deal, from -kHighestScore up.
  std::array<std::array<double, 2 * kHighestScore + 1>, kMaxPlayers> odds_{};
};

}  // namespace playout::cards
