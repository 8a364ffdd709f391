#include "games/cards/engine/inputs.hpp"

#include <algorithm>

namespace playout::cards {
namespace {

// Fills a word with fields of which each has one bit set.
struct OneHot {
  uint64_t word = 0;
  int used = 0;

  OneHot& add(int number, int steps) {
    assert(used + steps <= 64);
    word |= bit64(used + std::clamp(number, 0, steps - 1));
    used += steps;
    return *this;
  }
};

constexpr uint64_t values_from(int least, int most) { return Cards::kZeros * (low_bits(most + 1) ^ low_bits(least)); }
constexpr uint64_t cards_of(int colour) { return low_bits(kValues) << colour * kValues; }

int count_among(Cards cards, uint64_t kinds) {
  return count_bits(cards.kinds & kinds) + count_bits(cards.pairs & kinds);
}
int standing(const Position& position, int player) { return position.totals[player] + position.piles[player].score(); }

}  // namespace

Decision::Decision(const Rules& rules, const Position& position, bool sees_hand)
    : position_(position), outlook_(rules, position) {
  const int players = rules.num_players();
  const int mover = position.mover;
  const int to_come = players - 1 - position.trick_size;
  head_ = rules.laying(position) ? 0 : position.trick_size == 0 ? 1 : to_come == 0 ? 2 : 3;

  int leader = seat_after(mover, 1, players);  // of the others, in the match
  for (int steps = 2; steps < players; ++steps) {
    const int other = seat_after(mover, steps, players);
    leader = standing(position, other) > standing(position, leader) ? other : leader;
  }
  const auto lead_over = [&](int other) { return (standing(position, mover) - standing(position, other) + 36) / 6; };
  const Cards hand = position.hands[mover];
  common_[3] = OneHot()
                   .add(hand.size() - 1, kHandSize)
                   .add(position.trick_size, 5)
                   .add(to_come, 5)
                   .add(outlook_.highest() + 1, 13)
                   .add(position.piles[mover].score() / 4, 12)
                   .add(players - 3, 3)
                   .add(position.piles[outlook_.rival()].score() / 4, 12)
                   .word;
  OneHot match = OneHot()
                     .add(lead_over(leader), 12)
                     .add(lead_over(outlook_.rival()), 12)
                     .add(rules.num_deals() - position.deal - 1, 4)
                     .add(outlook_.rival() == leader ? 1 : 0, 2);
  if (sees_hand) {
    match.add(count_among(hand, values_from(11, 11)), 4)
        .add(count_among(hand, values_from(9, 10)), 5)
        .add(count_among(hand, values_from(6, 8)), 6)
        .add(count_among(hand, values_from(3, 5)), 6)
        .add(count_among(hand, values_from(0, 2)), 6);
  }
  common_[4] = match.word;

  const Cards unplayed = Cards::deck() - position.seen;
  for (int value = kValues - 2, above = 0; value >= 0; --value) {
    above += count_among(unplayed, values_from(value + 1, value + 1));
    higher_[value] = above < 4 ? above : 3 + above / 4;
  }
  for (int colour = 0; colour < kColours; ++colour) {
    const auto top = [&](int player) { return position.piles[player].top_value(colour) + 1; };
    int later = 0;
    for (int steps = 1; steps <= to_come; ++steps) later += std::max(top(seat_after(mover, steps, players)) - 1, 0);
    OneHot field = OneHot()
                       .add(top(mover), 13)
                       .add(top(outlook_.rival()), 13)
                       .add(top(leader) / 2, 7)
                       .add(later / std::max(to_come, 1), 12)
                       .add(outlook_.is_covered(colour) ? 1 : 0, 2)
                       .add(count_among(unplayed, cards_of(colour) & values_from(0, 4)), 7)
                       .add(count_among(unplayed, cards_of(colour) & values_from(8, 11)), 5);
    if (sees_hand) field.add(count_among(hand, cards_of(colour)) - 1, 5);
    of_colour_[colour] = field.word;
  }
}

Inputs Decision::inputs(int card) const {
  Inputs words = common_;
  const int value = value_of(card);
  words[0] = OneHot().add(value, kValues).add(higher_[value], 14).add(value - outlook_.highest() + 5, 11).word;
  words[1] = OneHot()
                 .add(outlook_.own_gain(card) + 15, 32)
                 .add(position_.trick_size == 0 ? 15 : outlook_.rivals_gain(card) + 15, 32)
                 .word;
  words[2] = of_colour_[colour_of(card)];
  return words;
}

Inputs value_inputs(const Rules& rules, const Position& position, int player) {
  const Cards hand = position.hands[player];
  const Cards unseen = Cards::deck() - position.seen - hand;
  Inputs words{};
  OneHot held;
  for (int value = 0; value < kValues; ++value) held.add(count_among(hand, values_from(value, value)), 4);
  words[5] = held.add(rounds_left(rules, position), 11)
                 .add(seats_between(position.leader, player, rules.num_players()), 5)
                 .word;

  // The piles from the highest down, each with the best card that the player could still put on it.
  std::array<int, kColours> piles{};
  for (int colour = 0; colour < kColours; ++colour) {
    const int best = std::bit_width(hand.kinds >> colour * kValues & low_bits(kValues));
    const int lows = count_among(unseen, cards_of(colour) & values_from(0, 4));
    piles[colour] = (std::max(position.piles[player].top_value(colour), 0) * 16 + best) * 8 + lows;
  }
  std::ranges::sort(piles, std::greater());
  std::array<OneHot, 4> fields;
  for (const int pile : piles) {
    fields[0].add(pile / 128, kValues);
    fields[1].add((pile / 8 % 16 + 1) / 2, 7).add(pile % 8, 5);
  }
  for (int value = 7; value < kValues; ++value) fields[2].add(count_among(unseen, values_from(value, value)), 6);
  fields[2].add(count_among(unseen, values_from(0, 2)), 16).add(rules.num_players() - 3, 3);
  fields[3].add(position.piles[player].score(), 56);
  for (size_t index = 0; index < fields.size(); ++index) words[6 + index] = fields[index].word;
  return words;
}

int value_head(const Rules& rules, const Position& position) {
  return 4 + std::min((rounds_left(rules, position) - 1) / 2, 3);
}

}  // namespace playout::cards
