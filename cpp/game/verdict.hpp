// The proven outcome of a two-player position, in which the winner hurries and the loser delays.
#pragma once

#include "game/result.hpp"

namespace playout {

struct Verdict {
  int value = 0;  // 1, 0 or -1 for the player to move
  int plies = 0;  // to the end of the game; 0 in a draw

  static constexpr Verdict at_end(Result result, int mover) {
    return {result.winners == 0 ? 0 : has_bit(result.winners, mover) ? 1 : -1, 0};
  }

  // What a move to this position is worth to the player who makes it.
  constexpr Verdict before(bool same_mover = false) const {
    assert(value >= -1 && value <= 1 && plies >= 0);
    return {same_mover ? value : -value, value == 0 ? 0 : plies + 1};
  }

  constexpr bool better_than(Verdict other) const {
    return value != other.value ? value > other.value : value * plies < value * other.plies;
  }
  constexpr bool operator==(const Verdict&) const = default;
};

// Positions, by their value for the player to move.
struct Census {
  uint64_t won = 0;
  uint64_t drawn = 0;
  uint64_t lost = 0;
  int longest_win = 0;
};

}  // namespace playout
