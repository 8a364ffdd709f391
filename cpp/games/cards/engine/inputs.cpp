#include "games/cards/engine/inputs.hpp"

#include <algorithm>

namespace playout::cards {
namespace {

// Fills a word with fields. A number is one bit, and none for 0, since each bit that is set costs time.
struct Fields {
  uint64_t word = 0;
  int used = 0;

  Fields& add_bits(uint64_t bits, int width) {
    assert(used + width <= 64);
    word |= bits << used;
    used += width;
    return *this;
  }
  Fields& add(int number, int most) { return add_bits(bit64(std::clamp(number, 0, most)) >> 1, most); }
};

constexpr uint64_t values_from(int least, int most) { return Cards::kZeros * (low_bits(most + 1) ^ low_bits(least)); }
constexpr uint64_t cards_of(int colour) { return low_bits(kValues) << colour * kValues; }
constexpr uint64_t values_held(Cards hand, int colour) { return hand.kinds >> colour * kValues & low_bits(kValues); }

int count_among(Cards cards, uint64_t kinds) {
  return count_bits(cards.kinds & kinds) + count_bits(cards.pairs & kinds);
}
int top_of(Piles piles, int colour) { return std::max(piles.top_value(colour), 0); }
int standing(const Position& position, int player) { return position.totals[player] + position.piles[player].score(); }
int lead_over(const Position& position, int player, int other) {
  return (standing(position, player) - standing(position, other) + 36) / 6;
}

// What the policy and the value both see.
struct Situation {
  static constexpr int kWords = kColours + 4;

  Situation(const Rules& rules, const Position& position, int player, Cards hand);

  Inputs words{};
  std::array<int, kColours> place_of_colour{};
  int leader;  // of the others, in the match
};

Situation::Situation(const Rules& rules, const Position& position, int player, Cards hand)
    : leader(seat_after(player, 1, rules.num_players())) {
  const int players = rules.num_players();
  const Cards unseen = Cards::deck() - position.seen - hand;
  const Piles own = position.piles[player];
  std::array<int, kColours> others_tops{};
  Fields scores = Fields().add(own.score() / 2, 27);
  int all_standings = 0;
  for (int steps = 1; steps < players; ++steps) {
    const int other = seat_after(player, steps, players);
    leader = standing(position, other) > standing(position, leader) ? other : leader;
    all_standings += standing(position, other);
    scores.add(position.piles[other].score() / 5, 9);
    for (int colour = 0; colour < kColours; ++colour) others_tops[colour] += top_of(position.piles[other], colour);
  }

  std::array<int, kColours> keys{};
  for (int colour = 0; colour < kColours; ++colour)
    keys[colour] = (top_of(own, colour) * 64 + others_tops[colour]) * 8 + colour;
  for (int colour = 0; colour < kColours; ++colour) {
    for (const int key : keys) place_of_colour[colour] += key > keys[colour] ? 1 : 0;
    words[place_of_colour[colour]] = Fields()
                                         .add(top_of(own, colour), 11)
                                         .add_bits(values_held(hand, colour), kValues)
                                         .add(count_among(unseen, cards_of(colour) & values_from(0, 3)), 5)
                                         .add(count_among(unseen, cards_of(colour) & values_from(4, 7)), 4)
                                         .add(count_among(unseen, cards_of(colour) & values_from(8, 11)), 4)
                                         .add(others_tops[colour] / (players - 1), 11)
                                         .word;
  }

  Fields held;
  for (int value = 0; value < kValues; ++value) held.add(count_among(hand, values_from(value, value)), 4);
  words[kColours] = held.add(rounds_left(rules, position), kHandSize).add(players - 3, 2).word;
  Fields out;
  for (int value = 6; value < kValues; ++value) out.add(count_among(unseen, values_from(value, value)), 5);
  words[kColours + 1] = out.add(count_among(unseen, values_from(3, 5)), 14)
                            .add(count_among(unseen, values_from(0, 2)), 16)
                            .add(seats_between(position.leader, player, players), 4)
                            .word;
  words[kColours + 2] = scores.word;
  words[kColours + 3] = Fields()
                            .add(lead_over(position, player, leader), 12)
                            .add((standing(position, player) - all_standings / (players - 1) + 36) / 6, 12)
                            .add(rules.num_deals() - position.deal - 1, 3)
                            .add(seats_between(player, leader, players), 4)
                            .word;
}

}  // namespace

Decision::Decision(const Rules& rules, const Position& position, bool sees_hand)
    : position_(position),
      outlook_(rules, position),
      hand_(sees_hand ? position.hands[position.mover] : Cards()),
      unseen_(Cards::deck() - position.seen - hand_) {
  const int players = rules.num_players();
  const int mover = position.mover;
  const int rival = outlook_.rival();
  const int to_come = players - 1 - position.trick_size;
  head_ = rules.laying(position) ? 0 : position.trick_size == 0 ? 1 : to_come == 0 ? 2 : 3;
  for (int steps = 1; steps <= to_come && !rules.laying(position); ++steps) {
    const Piles piles = position.piles[seat_after(mover, steps, players)];
    later_scores_[later_.size()] = piles.score();
    later_.push(piles.under(outlook_.cards()));
  }

  const Situation situation(rules, position, mover, hand_);
  common_ = situation.words;
  common_[Situation::kWords] = Fields()
                                   .add(to_come, 4)
                                   .add(outlook_.highest() + 1, 12)
                                   .add(position.piles[rival].score() / 4, 11)
                                   .add(lead_over(position, mover, rival), 12)
                                   .add(rival == situation.leader ? 1 : 0, 1)
                                   .add(sees_hand ? 0 : position.hands[mover].size(), kHandSize)
                                   .word;
  for (int colour = 0; colour < kColours; ++colour) {
    const int place = situation.place_of_colour[colour];
    const int in_trick = outlook_.cards().top_value(colour) + 1;
    common_[Situation::kWords + 1] |= Fields().add(in_trick, kValues).word << place * kValues;
    of_colour_[colour] = {situation.words[place] | Fields{0, 47}.add(place, 4).add(in_trick, kValues).word,
                          Fields()
                              .add(position.trick_size > 0 ? top_of(position.piles[rival], colour) : 0, 11)
                              .add(top_of(position.piles[situation.leader], colour), 11)
                              .add(top_of(position.piles[seat_after(mover, 1, players)], colour), 11)
                              .word};
  }
}

Inputs Decision::inputs(int card) const {
  Inputs words = common_;
  const std::span own = std::span(words).subspan<Situation::kWords + 2>();
  const int value = value_of(card);
  const uint64_t higher = values_from(value + 1, kValues - 1);
  const int above = count_among(unseen_, higher);
  own[0] = Fields()
               .add(value + 1, kValues)
               .add(above < 8 ? above : 6 + above / 4, 18)
               .add(value - outlook_.highest() + 5, 10)
               .add(count_among(hand_, higher), 10)
               .add(count_among(hand_, ~higher), kHandSize)
               .word;
  own[1] = Fields()
               .add(outlook_.own_gain(card) + 16, 32)
               .add(position_.trick_size == 0 ? 0 : outlook_.rivals_gain(card) + 16, 32)
               .word;
  own[2] = of_colour_[colour_of(card)][0];
  own[3] = of_colour_[colour_of(card)][1];
  Fields later;
  for (int index = 0; index < later_.size(); ++index)
    later.add((later_[index].with(card).score() - later_scores_[index] + 18) / 2, 16);
  own[4] = later.word;
  return words;
}

Inputs value_inputs(const Rules& rules, const Position& position, int player) {
  return Situation(rules, position, player, position.hands[player]).words;
}

int value_head(const Rules& rules, const Position& position) {
  return 4 + std::min((rounds_left(rules, position) - 1) / 2, 3);
}

}  // namespace playout::cards
