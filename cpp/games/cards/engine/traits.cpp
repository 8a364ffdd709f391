#include "games/cards/engine/traits.hpp"

#include <algorithm>

namespace playout::cards {

Decision::Decision(const Rules& rules, const Position& position, Cards known)
    : outlook_(rules, position), own_(position.piles[position.mover]) {
  const int to_come = rules.laying(position) ? 0 : rules.num_players() - 1 - position.trick_size;
  for (int steps = 1; steps <= to_come; ++steps) {
    const Piles before = position.piles[seat_after(position.mover, steps, rules.num_players())];
    const Piles after = before.under(outlook_.cards());
    later_.push(after);
    later_gains_ += after.score() - before.score();
  }

  uint32_t values = 0;
  uint32_t repeated = 0;
  known.for_each([&](int card) {
    height_ += rank_of(card);
    repeated |= values & bit32(value_of(card));
    values |= bit32(value_of(card));
  });
  if (known.size() < position.hands[position.mover].size() || count_bits(values) < 2) return;
  const auto highest_of = [](uint32_t set) { return static_cast<int>(std::bit_width(set)) - 1; };
  const int lowest = first_bit(values);
  const int highest = highest_of(values);
  gaps_above_[lowest] = first_bit((values ^ bit32(lowest)) | repeated) - lowest;
  gaps_below_[highest] = highest - highest_of((values ^ bit32(highest)) | repeated);
}

Traits Decision::traits(int card) const {
  const auto top_of = [&](Piles piles) { return std::max(piles.top_value(colour_of(card)), 0); };
  const int rank = rank_of(card);
  const int score = own_.score() - kUsualScore;
  Traits traits{};
  traits[kRank] = rank;
  traits[kRankSquared] = rank * rank;
  traits[kOwnTop] = top_of(own_);
  traits[kOwnTopByRank] = top_of(own_) * rank;
  traits[kScoreByRank] = score * rank;
  traits[kHeightByRank] = height_ * rank;
  traits[kHeightByRankSquared] = height_ * rank * rank;
  traits[kGapAbove] = gaps_above_[value_of(card)];
  traits[kGapBelow] = gaps_below_[value_of(card)];
  if (!outlook_.beats_the_trick(card)) {
    traits[kRivalsGain] = outlook_.rivals_gain(card);
    return traits;
  }
  traits[kBeats] = 1;
  traits[kBeatsByRank] = rank;
  traits[kBeatsByRankSquared] = rank * rank;
  traits[kOwnGain] = outlook_.own_gain(card);
  traits[kSureWin] = value_of(card) == kValues - 1 ? 1 : 0;
  traits[kBeatsByScore] = score;
  traits[kBeatsByHeight] = height_;
  traits[kBeatsByLaterGains] = later_gains_;
  for (const Piles piles : later_) traits[kBeatsByLaterTops] += top_of(piles);
  return traits;
}

}  // namespace playout::cards
