#pragma once

#include "games/cards/rules.hpp"

namespace playout::cards {

// What each card would do to the mover's lead if the trick ended with it. A lead is the mover's score times the
// number of others, less their scores, so that it stays a whole number.
class TrickOutlook {
 public:
  TrickOutlook(const Rules& rules, const Position& position)
      : others_(rules.num_players() - 1), own_(position.piles[position.mover]) {
    own_score_ = own_.score();
    const int size = position.trick_size;
    if (size == 0) return;
    int best = 0;
    for (int i = 0; i < size; ++i) {
      best = value_of(position.trick[i]) > value_of(position.trick[best]) ? i : best;
      if_won_.put(position.trick[i]);
    }
    highest_ = value_of(position.trick[best]);
    rival_ = position.piles[seat_after(position.leader, best, rules.num_players())];
    rival_score_ = rival_.score();
    for (int i = best; i < size; ++i) rival_.put(position.trick[i]);
    for (int i = 0; i < best; ++i) wrapped_.put(position.trick[i]);
  }

  bool beats_the_trick(int card) const { return value_of(card) > highest_; }

  // The mover's own points if the trick were theirs, and those of whoever holds it if it stayed with them.
  int own_gain(int card) const { return own_.with(card).under(if_won_).score() - own_score_; }
  int rivals_gain(int card) const { return rival_.with(card).under(wrapped_).score() - rival_score_; }
  int gain(int card) const { return beats_the_trick(card) ? others_ * own_gain(card) : -rivals_gain(card); }
  // The trick so far, as it would lie on the piles of a player still to come.
  Piles cards() const { return if_won_; }

 private:
  int others_;
  Piles own_;
  int own_score_;
  Piles if_won_;   // the cards that would go on top of the mover's own
  Piles rival_;    // the piles of whoever holds the trick, with the cards that go under the mover's
  Piles wrapped_;  // and the cards that go on top of it
  int rival_score_ = 0;
  int highest_ = -1;
};

}  // namespace playout::cards
