#include "games/cards/rules.hpp"

#include <algorithm>

namespace playout::cards {

bool Rules::is_ok(const Position& position) const {
  Cards dealt = position.seen;
  for (int player = 0; player < players_; ++player) {
    if ((position.piles[player].cards() & ~position.seen.kinds) != 0) return false;
    if (!(Cards::deck() - dealt).contains(position.hands[player])) return false;
    dealt = dealt + position.hands[player];
  }
  const int turns = laying(position) ? position.played / kLaidCards : position.trick_size;
  return dealt.size() == kHandSize * players_ && position.played == position.seen.size() &&
         position.trick_size == (laying(position) ? 0 : position.played % players_) &&
         position.mover == seat(position.leader, turns) && position.opener < players_ && position.deal <= deals_ &&
         deal_is_over(position) == (position.deal == deals_);
}

void Rules::begin_deal(Position& position, int opener) const {
  std::array<int, kMaxPlayers> wanted{};
  std::fill_n(wanted.begin(), players_, kHandSize);
  position.hands = deal_out(Cards::deck(), wanted, Dice::of(position.seed), position.deal * kDeckSize);
  if (position.deal + 1 == deals_) position.seed = 0;
  position.seen = {};
  position.piles = {};
  position.played = 0;
  position.opener = position.leader = position.mover = static_cast<uint8_t>(opener);
}

void Rules::finish_deal(Position& position) const {
  int lowest = position.opener;
  for (int steps = 0; steps < players_; ++steps) {
    const int player = seat(position.opener, steps);
    const int score = position.piles[player].score();
    position.totals[player] += score;
    if (score < position.piles[lowest].score()) lowest = player;
  }
  // The last deal's piles stay on the table.
  if (++position.deal < deals_) begin_deal(position, lowest);
}

Result Rules::judge(const Position& position) const {
  const int best = *std::ranges::max_element(position.totals);
  uint8_t winners = 0;
  for (int player = 0; player < players_; ++player) winners |= position.totals[player] == best ? bit32(player) : 0;
  return {Outcome::kPoints, count_bits(winners) == players_ ? uint8_t{0} : winners};
}

uint64_t Rules::key(const Position& position) const {
  uint64_t key = position.seed;
  const auto add = [&](uint64_t word) { key = mix(key) ^ word; };
  const auto add_cards = [&](Cards cards) {
    add(cards.kinds);
    add(cards.pairs);
  };
  add_cards(position.seen);
  for (int player = 0; player < players_; ++player) {
    add_cards(position.hands[player]);
    add(uint64_t{position.piles[player].tops} << 32 | position.totals[player] << 8 | position.trick[player]);
  }
  add(position.deal << 16 | position.opener << 8 | position.leader);
  return mix(key);
}

void Rules::observe(const Position& position, int player, int8_t* out) const {
  assert(player >= 0 && player < players_);
  // After the planes of cards, the last plane holds these numbers.
  enum Status : uint8_t { kTotals = 0, kMover = 2 * kValues, kLeader, kOpener, kTrickSize, kPlayed, kDealsLeft };

  const int players = players_;
  const auto plane = [&](int index) { return out + static_cast<ptrdiff_t>(index) * kKinds; };
  const auto write_cards = [](Cards cards, int8_t* counts) {
    write_flags(cards.kinds, kKinds, counts);
    for (const int card : Bits(cards.pairs)) counts[card] = 2;
  };
  const auto relative = [&](int other) { return static_cast<int8_t>(seats_between(player, other, players)); };

  write_cards(position.hands[player], plane(0));
  write_cards(position.seen, plane(1));
  std::fill(plane(2), plane(2 * players + 3), 0);
  int8_t* status = plane(2 * players + 2);
  for (int other = 0; other < players; ++other) {
    const Piles piles = position.piles[other];
    const int place = seats_between(player, other, players);
    int8_t* tops = plane(2 + place);
    for (int colour = 0; colour < kColours; ++colour) {
      tops[colour * kValues + std::max(piles.top_value(colour), 0)] = piles.has(colour) ? 1 : 0;
    }
    status[kTotals + place] = static_cast<int8_t>(position.totals[other] / 100);
    status[kTotals + kValues + place] = static_cast<int8_t>(position.totals[other] % 100);
  }
  for (int i = 0; i < position.trick_size; ++i)
    plane(2 + players + relative(seat(position.leader, i)))[position.trick[i]] = 1;
  status[kMover] = relative(position.mover);
  status[kLeader] = relative(position.leader);
  status[kOpener] = relative(position.opener);
  status[kTrickSize] = static_cast<int8_t>(position.trick_size);
  status[kPlayed] = static_cast<int8_t>(position.played);
  status[kDealsLeft] = static_cast<int8_t>(deals_ - position.deal);
}

Position Rules::resample(Position position, int player, Dice dice) const {
  assert(player >= 0 && player < players_);
  const Cards own = position.hands[player];
  std::array<int, kMaxPlayers> wanted{};
  for (int other = 0; other < players_; ++other) wanted[other] = other == player ? 0 : position.hands[other].size();
  position.hands = deal_out(Cards::deck() - position.seen - own, wanted, dice, 0);
  position.hands[player] = own;
  position.seed = position.deal + 1 < deals_ ? mix(dice.key()) : 0;
  assert(is_ok(position));
  return position;
}

std::optional<Position> Rules::rewrite_past(Position earlier, const Position& real, const Position& sampled) const {
  if (earlier.deal != std::min<int>(real.deal, deals_ - 1) && earlier.deal != real.deal) return std::nullopt;
  for (int player = 0; player < players_; ++player) {
    earlier.hands[player] = earlier.hands[player] - real.hands[player] + sampled.hands[player];
  }
  earlier.seed = sampled.seed;
  assert(is_ok(earlier));
  return earlier;
}

}  // namespace playout::cards
