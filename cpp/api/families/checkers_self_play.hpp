// The games that the checkers evaluation is fitted to.
#pragma once

#include <vector>

#include "api/game.hpp"
#include "base/control.hpp"
#include "game/tally.hpp"

namespace playout::api {

// One row for each quiet position. Values and results are White's, from -1 to 1.
struct SelfPlayData {
  std::vector<std::int16_t> terms;
  std::vector<uint16_t> arrangements;
  std::vector<float> values;   // as the search saw it
  std::vector<float> results;  // of the game
};

// Each game opens with a few random moves, and the engine then plays it out with `nodes` a move.
SelfPlayData checkers_self_play(const Game& game, const std::vector<std::int16_t>& weights, GameRange games,
                                uint64_t nodes, Control& control);

}  // namespace playout::api
