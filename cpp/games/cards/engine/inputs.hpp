// What the network sees. Colours appear only as "the card's own", so that what it learns of one holds for all.
#pragma once

#include "games/cards/trick_outlook.hpp"

namespace playout::cards {

inline constexpr int kInputWords = 10;
using Inputs = std::array<uint64_t, kInputWords>;

// Those of laying count too.
inline int rounds_left(const Rules& rules, const Position& position) {
  return kHandSize - position.played / rules.num_players();
}

// For the policy, whose output is a card's advantage.
class Decision {
 public:
  // Without `sees_hand`, it depends on nothing but what all players know.
  Decision(const Rules& rules, const Position& position, bool sees_hand);

  Inputs inputs(int card) const;
  int head() const { return head_; }
  const TrickOutlook& outlook() const { return outlook_; }

 private:
  const Position& position_;
  TrickOutlook outlook_;
  int head_;
  Inputs common_{};
  std::array<uint64_t, kColours> of_colour_{};
  std::array<uint8_t, kValues> higher_{};  // the unplayed cards above each value, in steps
};

// For the value, whose output is the player's score at the end of the deal. The trick must be empty.
Inputs value_inputs(const Rules& rules, const Position& position, int player);
int value_head(const Rules& rules, const Position& position);

}  // namespace playout::cards
