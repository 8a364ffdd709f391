// What the policy sees of a card. No trait names a colour or a hidden card.
#pragma once

#include "games/cards/trick_outlook.hpp"

namespace playout::cards {

// A card's rank is its value about the middle: 2 * value - 11. A hand's height is the sum of its ranks. "By" marks a
// product. Every card beats an empty trick. A `Style` leans on those up to kOwnTop, by their order.
enum Trait : uint8_t {
  kRank,
  kRankSquared,
  kBeats,
  kBeatsByRank,
  kOwnGain,     // if it beats the trick, and wins it
  kRivalsGain,  // if it doesn't, and the trick stays where it is
  kOwnTop,      // of the mover's pile in its colour
  kOwnTopByRank,
  kBeatsByRankSquared,
  kSureWin,
  kBeatsByScore,
  kBeatsByHeight,
  kBeatsByLaterGains,  // what the trick so far would bring the players still to come
  kBeatsByLaterTops,   // of their piles in its colour, with that trick on them
  kScoreByRank,
  kHeightByRank,
  kHeightByRankSquared,
  kGapAbove,  // from the lowest card to the next
  kGapBelow,  // from the highest
  kTraits
};
using Traits = std::array<int, kTraits>;

// How large each trait typically is. Weights are for traits in these units.
inline constexpr Traits kUnits = {11, 121, 1, 11, 8, 8, 8, 88, 121, 1, 16, 22, 16, 16, 176, 242, 2662, 4, 4};

inline constexpr int kUsualScore = 24;  // which the traits take from the mover's

constexpr int rank_of(int card) { return 2 * value_of(card) - (kValues - 1); }

class Decision {
 public:
  // It reads only the `known` part of the mover's hand, and the hand's size.
  Decision(const Rules& rules, const Position& position, Cards known);

  Traits traits(int card) const;

 private:
  TrickOutlook outlook_;
  Piles own_;
  FixedList<Piles, kMaxPlayers> later_;
  int later_gains_ = 0;
  int height_ = 0;
  std::array<int, kValues> gaps_above_{};
  std::array<int, kValues> gaps_below_{};
};

}  // namespace playout::cards
