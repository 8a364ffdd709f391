// Plays a card out: the mover by the network's policy, and the others in their own styles. The network's value ends a
// rollout early, and a deal's scores count only for the chance of winning the match.
#pragma once

#include <optional>

#include "games/cards/engine/beliefs.hpp"

namespace playout::cards {

class Rollouts {
 public:
  explicit Rollouts(const Rules& rules) : rules_(rules) {}

  void begin(const History<Position>& history, Random& random) { beliefs_.emplace(rules_, history, judge_, random); }
  double prior(const Position& position, uint8_t card);
  const Position& sample(Random& random) { return beliefs_->sample(random); }
  // From -1 to 1, for the mover.
  double roll_out(Position position, uint8_t card, Dice dice);

 private:
  uint8_t choose(const Position& position, bool is_searcher, uint32_t word);
  double doubt(const Position& position, int tricks) const;
  double worth(const Position& position, int player);

  const Rules& rules_;
  Judge judge_;
  std::optional<Beliefs> beliefs_;
};

}  // namespace playout::cards
