#include "game/policy.hpp"
#include "games/cards/trick_outlook.hpp"

namespace playout::cards {

double greedy_worth(const Rules& rules, const Position& position, uint8_t card) {
  const int others = rules.num_players() - 1;
  int lead = TrickOutlook(rules, position).gain(card);
  for (int player = 0; player <= others; ++player)
    lead += position.piles[player].score() * (player == position.mover ? others : -1);
  return static_cast<double>(lead) / (others * kHighestScore);
}

uint8_t greedy_move(const Rules& rules, const Position& position, uint32_t word) {
  const TrickOutlook outlook(rules, position);
  return best_ranked_move(rules, position, word, [&](int card) { return outlook.gain(card); });
}

uint8_t careful_move(const Rules& rules, const Position& position, uint32_t word) {
  const bool lays = rules.laying(position);
  uint64_t cards = position.hands[position.mover].kinds;
  if (lays) {
    uint64_t fresh = 0;
    for (int colour = 0; colour < kColours; ++colour)
      fresh |= position.piles[position.mover].has(colour) ? 0 : cards & low_bits(kValues) << colour * kValues;
    cards = fresh != 0 ? fresh : cards;
  }
  uint64_t values = 0;
  for (int colour = 0; colour < kColours; ++colour) values |= cards >> colour * kValues & low_bits(kValues);
  cards &= Cards::kZeros * (lays ? std::bit_floor(values) : values & -values);
  return static_cast<uint8_t>(nth_bit(cards, below(word, count_bits(cards))));
}

}  // namespace playout::cards
