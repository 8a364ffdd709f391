// Plays a card out: the mover by the network's policy, and the others in their own styles. The network's value ends a
// rollout early, and a deal's scores count only for the chance of winning the match.
#pragma once

#include <optional>

#include "games/cards/engine/beliefs.hpp"

namespace playout::cards {

class Rollouts {
 public:
  // A rollout ends at the first trick that begins after `horizon` of the network's choices, the first card included.
  // From there the value is cheaper, and no worse. These `styles` hold until `begin`.
  explicit Rollouts(const Rules& rules, int horizon = 9, const Styles& styles = {})
      : rules_(rules), horizon_(horizon), styles_(styles) {}

  void begin(const History<Position>& history, Random& random) {
    styles_ = beliefs_.emplace(rules_, history, judge_, random).styles();
  }
  double prior(const Position& position, uint8_t card);
  const Position& sample(Random& random) { return beliefs_->sample(random); }
  // From -1 to 1, for the mover.
  double roll_out(Position position, uint8_t card, Dice dice);

  uint8_t choose(const Position& position, bool is_searcher, uint32_t word);
  // In an even match, early in the deal. It is the unit of the policy's advantages.
  double worth_of_a_point(const Position& position) const;

 private:
  const Style& style_of_mover(const Position& position) const {
    return styles_[position.mover][rules_.laying(position) ? 1 : 0];
  }
  double doubt(const Position& position, int tricks) const;
  double worth(const Position& position, int player);

  const Rules& rules_;
  int horizon_;
  Judge judge_;
  Styles styles_;
  std::optional<Beliefs> beliefs_;
};

}  // namespace playout::cards
