// Hands and piles of many matches at once, and the cards that the policies prefer.
#pragma once

#include "base/lanes/lanes.hpp"
#include "games/cards/deck.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {

using cards::kColours;
using cards::kValues;

inline Lanes next_seat(Lanes seat, int players) { return (seat + 1) & less(seat, splat(players - 1)); }

struct LaneHand {
  WordPair kinds;
  WordPair pairs;
  Lanes choices;  // the kinds, and below, those of them in the low word
  Lanes low_choices;

  void count() {
    low_choices = count_bits(kinds.low);
    choices = low_choices + count_bits(kinds.high);
  }

  Lanes last_card() const { return highest_bit(kinds.low | kinds.high) + (32 & is_zero(kinds.low)); }

  void remove(Lanes card) {
    const Lanes in_low = less(card, splat(32));
    const Lanes bit = splat(1) << (card & 31);
    const Lanes paired = bit & choose(in_low, pairs.low, pairs.high);
    const Lanes gone = is_zero(paired);
    kinds.low ^= bit & gone & in_low;
    kinds.high ^= bit & gone & ~in_low;
    pairs.low ^= paired & in_low;
    pairs.high ^= paired & ~in_low;
    choices += gone;
    low_choices += gone & in_low;
  }
};

// Cards as they lie on piles: which piles they cover, and with what.
struct Cover {
  Lanes piles;
  Lanes tops;

  // Multiplying 16 bits at a time is one instruction; for 32 bits the compiler would shift and add.
  static Lanes times(Lanes small, uint16_t factor) { return multiply_small(small, splat(factor)); }
  static Lanes colour_of(Lanes card) { return times(card, 43) >> 9; }  // card / 12, below 64
  static Lanes value_of(Lanes card) { return card - times(colour_of(card), kValues); }
  static Cover of(Lanes card) {
    return {splat(15) << 4 * colour_of(card), (value_of(card) + 1) << 4 * colour_of(card)};
  }

  Cover where(Lanes mask) const { return {piles & mask, tops & mask}; }
  Lanes over(Lanes others) const { return (others & ~piles) | tops; }
  Cover over(Cover other) const { return {piles | other.piles, over(other.tops)}; }
};

// Four bits a colour: the top card's value, or 0.
inline Lanes values_of_piles(Lanes tops) { return tops - ((tops | tops >> 1 | tops >> 2 | tops >> 3) & 0x11111); }

// As Piles::score.
inline Lanes score_of_piles(Lanes tops) {
  const Lanes values = values_of_piles(tops);
  return add_bytes((values & 0x0f0f0f) + (values >> 4 & 0x0f0f));
}

// A set of cards as the values that it has in each colour.
class Suits {
 public:
  explicit Suits(WordPair set)
      : values_{set.low, set.low >> 12, set.low >> 24 | set.high << 8, set.high >> 4, set.high >> 16} {
    for (Lanes& values : values_) values &= (1U << kValues) - 1;
  }

  Lanes& operator[](int colour) { return values_[colour]; }
  Lanes values() const { return values_[0] | values_[1] | values_[2] | values_[3] | values_[4]; }
  WordPair cards() const {
    return {values_[0] | values_[1] << 12 | values_[2] << 24, values_[2] >> 8 | values_[3] << 4 | values_[4] << 16};
  }

 private:
  Lanes values_[kColours];  // NOLINT(modernize-avoid-c-arrays): std::array drops vector alignment
};

inline WordPair careful_cards(WordPair hand, Lanes piles, bool laying) {
  Suits suits(hand);
  Lanes value = lowest_bit(suits.values());
  if (laying) {
    Suits fresh = suits;
    for (int colour = 0; colour < kColours; ++colour) fresh[colour] &= is_zero(piles & 15U << 4 * colour);
    const Lanes none = is_zero(fresh.values());
    for (int colour = 0; colour < kColours; ++colour) suits[colour] = choose(none, suits[colour], fresh[colour]);
    value = splat(1) << highest_bit(suits.values());
  }
  for (int colour = 0; colour < kColours; ++colour) suits[colour] &= value;
  return suits.cards();
}

// The trick so far, as TrickOutlook sees it.
class LaneTrick {
 public:
  // `piles` are those of the card's player.
  void add(Lanes card, Lanes piles) {
    const Cover cover = Cover::of(card);
    const Lanes up_to_card = (splat(2) << Cover::value_of(card)) - 1;
    const Lanes beats = less(beaten_, up_to_card);
    wrapped_ = {choose(beats, if_won_.piles, wrapped_.piles), choose(beats, if_won_.tops, wrapped_.tops)};
    rival_ = cover.over(choose(beats, piles, rival_));
    rival_score_ = choose(beats, score_of_piles(piles), rival_score_);
    if_won_ = cover.over(if_won_);
    beaten_ |= up_to_card;
  }

  Lanes is_beaten_by(Lanes value) const { return is_zero(beaten_ >> value & 1); }
  Cover cards() const { return if_won_; }
  Cover wrapped() const { return wrapped_; }
  Lanes rivals_piles() const { return rival_; }
  // What the cards so far would bring a later player with these piles, and whoever holds them now.
  Lanes winners_gain(Lanes piles) const { return score_of_piles(if_won_.over(piles)) - score_of_piles(piles); }
  Lanes rivals_gain() const { return score_of_piles(wrapped_.over(rival_)) - rival_score_; }

  // Within a colour only the highest card that wins and the lowest that loses can be best, unless the card would be
  // covered at once, and then they are all alike.
  WordPair greedy_cards(WordPair hand, Lanes piles, uint16_t others) const {
    constexpr uint32_t kNoGain = 256;  // keeps every rank above that of no card
    const Lanes if_winning = winners_gain(piles) + kNoGain;
    const Lanes if_losing = kNoGain * others - rivals_gain();
    Suits winners(hand);
    Suits losers(hand);
    Lanes ranks[kColours][2];  // NOLINT(modernize-avoid-c-arrays): std::array drops vector alignment
    Lanes best{};
#pragma GCC unroll 5
    for (int colour = 0; colour < kColours; ++colour) {
      // Narrows `values` to `value` where that would show on `tops`, and returns what it adds to their score.
      const auto show = [&](Lanes& values, Lanes value, Lanes tops, Cover above) {
        const Lanes shows = is_zero(above.piles & 15U << 4 * colour);
        values &= splat(1) << value | ~shows;
        return (value + 1 - maximum(tops >> 4 * colour & 15, splat(1))) & shows;
      };
      Lanes& winning = winners[colour] &= ~beaten_;
      Lanes& losing = losers[colour] &= beaten_;
      const Lanes won = show(winning, highest_bit(winning), piles, if_won_);
      const Lanes given = show(losing, highest_bit(lowest_bit(losing)), rival_, wrapped_);
      ranks[colour][0] = Cover::times(if_winning + won, others) & ~is_zero(winning);
      ranks[colour][1] = (if_losing - given) & ~is_zero(losing);
      best = maximum(best, maximum(ranks[colour][0], ranks[colour][1]));
    }
#pragma GCC unroll 5
    for (int colour = 0; colour < kColours; ++colour) {
      winners[colour] &= equal(ranks[colour][0], best);
      winners[colour] |= losers[colour] & equal(ranks[colour][1], best);
    }
    return winners.cards();
  }

 private:
  Lanes beaten_{};   // the values that can't win it
  Cover if_won_{};   // the cards that would go on top of the mover's own
  Lanes rival_{};    // the piles of whoever holds the trick, with the cards that go under the mover's
  Cover wrapped_{};  // and the cards that go on top of it
  Lanes rival_score_{};
};

}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END
