// Players who choose their cards in known styles, and the ends to which they play a deal.
#pragma once

#include "base/cpu.hpp"
#include "games/cards/engine/style.hpp"

namespace playout::cards {

// The most that are played at once.
inline constexpr int kSamples = 16;

// Of one card: each seat's score at the end of the deal, in each sample.
using Endings = std::array<std::array<uint32_t, kSamples>, kMaxPlayers>;

// The same position with several samples of the hands, in each of which some of the mover's cards are tried.
struct Trial {
  const Position& position;
  std::span<const Hands> samples;
  std::span<const uint8_t> cards;
  Dice dice;
};

// A card in the order of values. Of two that a player likes alike, it plays the later.
inline constexpr int kColourBits = 3;
inline constexpr int kOrderBits = kColourBits + 4;
constexpr uint32_t order_of(int card) { return value_of(card) << kColourBits | colour_of(card); }

// Likings are whole numbers, which wrap around, so that kernels may sum them in any order.
class Table {
 public:
  // A liking of 2^16 more doubles a card's odds.
  static constexpr int kLikingBits = 16;
  using BySeat = std::array<uint32_t, 8>;
  using Weights = std::array<BySeat, kTraits>;

  Table(const Rules& rules, const Judge& judge, const Styles& styles);

  uint8_t choose(const Position& position, Dice dice, int sample = 0) const;
  // Fills `endings`, one for each of the trial's cards. They all have the same luck.
  void play_out(const Trial& trial, std::span<Endings> endings) const;

  // The roll for a card is this and its order.
  static constexpr uint32_t first_roll(int sample, int hand_size) { return (sample * 16 + hand_size) << kOrderBits; }

 private:
  template <Isa Set>
  void play_out_kernel(const Trial& trial, std::span<Endings> endings) const;

  const Rules& rules_;
  Isa isa_ = active_isa();
  std::vector<Weights> weights_;  // for each number of cards played
};

}  // namespace playout::cards
