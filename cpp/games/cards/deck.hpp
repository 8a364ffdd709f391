// The 65 cards of Null & nichtig, and dealing them.
#pragma once

#include <array>

#include "base/random.hpp"
#include "game/result.hpp"

namespace playout::cards {

inline constexpr int kColours = 5;
inline constexpr int kValues = 12;
inline constexpr int kKinds = kColours * kValues;  // a card is colour * 12 + value
inline constexpr int kHandSize = 13;
inline constexpr int kLaidCards = 3;
inline constexpr int kDeckSize = kKinds + kColours;
inline constexpr int kHighestScore = kColours * (kValues - 1);  // in a deal

constexpr int colour_of(int card) { return card / kValues; }
constexpr int value_of(int card) { return card % kValues; }

// A set of cards in which a zero can appear twice.
struct Cards {
  uint64_t kinds = 0;
  uint64_t pairs = 0;  // the zeros that are there twice

  static constexpr uint64_t kZeros = 0x001'001'001'001'001;
  static constexpr Cards deck() { return {low_bits(kKinds), kZeros}; }

  constexpr int size() const { return count_bits(kinds) + count_bits(pairs); }
  constexpr int count(int card) const { return static_cast<int>((kinds >> card & 1) + (pairs >> card & 1)); }
  constexpr bool contains(Cards other) const { return (other.kinds & ~kinds) == 0 && (other.pairs & ~pairs) == 0; }

  constexpr void add(int card) {
    assert(count(card) < deck().count(card));
    pairs |= kinds & bit64(card);
    kinds |= bit64(card);
  }
  constexpr void remove(int card) {
    assert(count(card) > 0);
    kinds ^= bit64(card) & ~pairs;
    pairs &= ~bit64(card);
  }

  constexpr Cards operator+(Cards other) const {
    assert((deck() - *this).contains(other));
    return {kinds | other.kinds, pairs | other.pairs | (kinds & other.kinds)};
  }
  constexpr Cards operator-(Cards other) const {
    assert(contains(other));
    return {(kinds & ~other.kinds) | (pairs & ~other.pairs), pairs & ~other.kinds};
  }

  // Ascending, with each zero as often as it is there.
  constexpr void for_each(const auto& visit) const {
    for (const int card : Bits(kinds)) {
      visit(card);
      if (has_bit(pairs, card)) visit(card);
    }
  }

  constexpr bool operator==(const Cards&) const = default;
};

using Hands = std::array<Cards, kMaxPlayers>;

// Gives `wanted[p]` cards to each player, and leaves the rest out. Each card in turn goes to a place with
// a chance in proportion to the room left there, which makes every deal equally likely.
constexpr Hands deal_out(Cards cards, const std::array<int, kMaxPlayers>& wanted, Dice dice, int first_roll) {
  std::array<int, kMaxPlayers> room_up_to{};
  for (int player = 0, sum = 0; player < kMaxPlayers; ++player) room_up_to[player] = sum += wanted[player];
  std::array<Cards, kMaxPlayers + 1> places{};
  int left = cards.size();
  assert(room_up_to.back() <= left);
  cards.for_each([&](int card) {
    const int draw = below(dice.roll(first_roll++), left--);
    int place = kMaxPlayers;
    for (int& room : room_up_to) {
      const int within = draw < room ? 1 : 0;
      room -= within;
      place -= within;
    }
    places[place].add(card);
  });
  Hands hands;
  for (int player = 0; player < kMaxPlayers; ++player) hands[player] = places[player];
  return hands;
}

// The top card of each of one player's piles, four bits a colour: its value + 1, or 0 where there is no pile.
struct Piles {
  uint32_t tops = 0;

  constexpr bool has(int colour) const {
    assert(colour >= 0 && colour < kColours);
    return (tops >> 4 * colour & 15) != 0;
  }
  constexpr int top_value(int colour) const { return static_cast<int>(tops >> 4 * colour & 15) - 1; }
  constexpr void put(int card) {
    assert(card >= 0 && card < kKinds);
    const int shift = 4 * colour_of(card);
    tops = (tops & ~(15U << shift)) | static_cast<uint32_t>(value_of(card) + 1) << shift;
  }
  constexpr Piles with(int card) const {
    Piles piles = *this;
    piles.put(card);
    return piles;
  }
  constexpr Piles under(Piles others) const { return {(tops & ~(others.ones() * 15)) | others.tops}; }
  // 1 in the four bits of each colour that has a pile.
  constexpr uint32_t ones() const { return (tops | tops >> 1 | tops >> 2 | tops >> 3) & 0x11111; }
  constexpr int score() const {
    const uint32_t values = tops - ones();
    return static_cast<int>(((values & 0x0f0f0f) + (values >> 4 & 0x0f0f)) * 0x010101 >> 16 & 0xff);
  }
  constexpr uint64_t cards() const {
    uint64_t found = 0;
    for (int colour = 0; colour < kColours; ++colour)
      found |= has(colour) ? bit64(colour * kValues + top_value(colour)) : 0;
    return found;
  }
  constexpr bool operator==(const Piles&) const = default;
};

}  // namespace playout::cards
