// How a game ended.
#pragma once

#include <array>
#include <string_view>

#include "base/bits.hpp"

namespace playout {

inline constexpr int kMaxPlayers = 5;

enum class Outcome : uint8_t {
  kNone,
  kRow,
  kNoMove,
  kBoardFull,
  kDrawAfter,
  kPoints,
  // The rest come from a referee, never from the rules.
  kRepetition,
  kProvenDraw,
  kResignation,
  kCrash,
  kIllegal,
  kTime,
  kAdjudication,
};

inline constexpr auto kOutcomeNames =
    std::to_array<std::string_view>({"", "row", "no_move", "board_full", "draw_after", "points", "repetition",
                                     "proven_draw", "resignation", "crash", "illegal", "time", "adjudication"});

struct Result {
  Outcome outcome = Outcome::kNone;
  uint8_t winners = 0;  // one bit a player

  static constexpr Result win(Outcome outcome, int player) {
    assert(player >= 0 && player < kMaxPlayers);
    return {outcome, static_cast<uint8_t>(1 << player)};
  }
  static constexpr Result draw(Outcome outcome) { return {outcome, 0}; }

  constexpr bool over() const { return outcome != Outcome::kNone; }

  // The winners share +1 and the others -1.
  constexpr double payoff(int player, int players) const {
    assert(player >= 0 && player < players && winners < low_bits(players));
    if (winners == 0) return 0;
    const int count = count_bits(winners);
    return has_bit(winners, player) ? 1.0 / count : -1.0 / (players - count);
  }

  constexpr bool operator==(const Result&) const = default;
};

// The seat `steps` places clockwise from `seat`; `steps` is at most `players`.
constexpr int seat_after(int seat, int steps, int players) {
  assert(seat >= 0 && seat < players && steps >= 0 && steps <= players);
  return seat + steps >= players ? seat + steps - players : seat + steps;
}

// How many places clockwise from `from` the seat `to` is.
constexpr int seats_between(int from, int to, int players) {
  assert(from >= 0 && from < players && to >= 0 && to < players);
  return to >= from ? to - from : to - from + players;
}

}  // namespace playout
