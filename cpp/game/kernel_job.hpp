// What a kernel is asked to play, and where it leaves the games.
#pragma once

#include "game/policy.hpp"
#include "game/recording.hpp"

namespace playout {

template <class Position>
struct KernelJob {
  const Origin<Position>& origin;  // not over
  GameRange games;                 // does not cross a multiple of 2^32
  const Policies& policies;
  Tally& tally;
  Recording* recording;  // null unless the games are kept
  const Control& control;
};

}  // namespace playout
