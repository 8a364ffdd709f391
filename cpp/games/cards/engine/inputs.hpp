// What the network sees. Colours go by the order of the player's piles, so that what it learns of one holds for all.
#pragma once

#include "games/cards/trick_outlook.hpp"

namespace playout::cards {

inline constexpr int kInputWords = 16;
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
  int mover() const { return position_.mover; }
  const TrickOutlook& outlook() const { return outlook_; }

 private:
  const Position& position_;
  TrickOutlook outlook_;
  Cards hand_;
  Cards unseen_;
  int head_;
  Inputs common_{};
  std::array<std::array<uint64_t, 2>, kColours> of_colour_{};
  FixedList<Piles, kMaxPlayers> later_;  // of each player still to come, if the trick so far were theirs
  std::array<int, kMaxPlayers> later_scores_{};
};

// For the value, whose output is what the player's score gains by the end of the deal. The trick must be empty.
Inputs value_inputs(const Rules& rules, const Position& position, int player);
int value_head(const Rules& rules, const Position& position);

}  // namespace playout::cards
