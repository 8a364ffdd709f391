// A player's time for a whole game.
#pragma once

#include <algorithm>

namespace playout::api {

struct GameClock {
  double seconds = 0;
  double increment = 0;  // added after each move

  // What a built-in bot spends on a move. It settles at twenty increments in hand, which outlast a busy moment.
  double allotment() const { return std::max(std::min(seconds / 30 + increment / 3, seconds / 4), 1e-6); }

  // False if the time ran out.
  bool spend(double thought) {
    if (thought > seconds) return false;
    seconds += increment - thought;
    return true;
  }
};

}  // namespace playout::api
