#include "games/cards/tactics.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "game/policy.hpp"

namespace playout::cards {
namespace {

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

  int gain(int card) const {
    if (beats_the_trick(card)) return others_ * (own_.with(card).under(if_won_).score() - own_score_);
    return rival_score_ - rival_.with(card).under(wrapped_).score();
  }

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

// Winning a trick mostly covers good piles with worse cards. So this sheds the highest card that loses, wins only
// for a clear gain, and otherwise plays a middling card. The numbers are tuned on deals against the other styles.
int wary_worth(const TrickOutlook& outlook, int card, bool plays_last) {
  const int value = value_of(card);
  if (!outlook.beats_the_trick(card)) return outlook.gain(card) + 2 * value + 2 * std::min(value, 6);
  if (plays_last || value == kValues - 1) return outlook.gain(card) + 2 * value - 12;
  return -4 - 2 * std::abs(value - 5);
}

// The card that is worth most, with a little chance to stand in for all that real players weigh besides.
uint8_t best_card(const Position& position, uint32_t word, const auto& worth) {
  int best = std::numeric_limits<int>::min();
  for (const int card : Bits(position.hands[position.mover].kinds)) {
    word *= Dice::kStride;
    best = std::max(best, (worth(card) * 16 + static_cast<int>(word >> 27)) * 64 + card);
  }
  return static_cast<uint8_t>(best & 63);
}

enum class Style : uint8_t { kWary, kGreedy, kRandom };

uint8_t card_in_style(Style style, const Rules& rules, const Position& position, uint32_t word) {
  if (style == Style::kRandom) return rules.random_move(position, word);
  const TrickOutlook outlook(rules, position);
  if (style == Style::kGreedy || rules.laying(position))
    return best_card(position, word, [&](int card) { return outlook.gain(card); });
  const bool plays_last = position.trick_size + 1 == rules.num_players();
  return best_card(position, word, [&](int card) { return wary_worth(outlook, card, plays_last); });
}

}  // namespace

double greedy_worth(const Rules& rules, const Position& position, uint8_t card) {
  constexpr double kLargestLead = kColours * (kValues - 1);
  const int others = rules.num_players() - 1;
  int lead = TrickOutlook(rules, position).gain(card);
  for (int player = 0; player <= others; ++player)
    lead += position.piles[player].score() * (player == position.mover ? others : -1);
  return lead / (others * kLargestLead);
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

double roll_out_deal(const Rules& rules, Position position, uint8_t card, Dice dice) {
  const int player = position.mover;
  // Nothing is known of how the others play, so each gets a style by chance.
  constexpr std::array kOthersStyles = {Style::kWary, Style::kGreedy, Style::kRandom, Style::kRandom};
  std::array<Style, kMaxPlayers> styles{};
  for (int seat = 0; seat < rules.num_players(); ++seat)
    styles[seat] =
        seat == player ? Style::kWary : kOthersStyles[below(dice.roll(kDeckSize + seat), kOthersStyles.size())];

  rules.play_card(position, card);
  while (!rules.deal_is_over(position))
    rules.play_card(position, card_in_style(styles[position.mover], rules, position, dice.roll(position.played)));

  // A deal moves the gap between two players by about 13 points, so a lead counts for less with deals to come.
  const double doubt = std::sqrt(36.0 + 170.0 * (rules.num_deals() - position.deal - 1));
  const auto total = [&](int seat) { return position.totals[seat] + position.piles[seat].score(); };
  double ahead_of_all = 1;
  for (int other = 0; other < rules.num_players(); ++other) {
    const double gap = total(player) - total(other);
    if (other != player) ahead_of_all *= 0.5 + 0.5 * gap / std::sqrt(gap * gap + doubt * doubt);
  }
  return (ahead_of_all * rules.num_players() - 1) / (rules.num_players() - 1);
}

}  // namespace playout::cards
