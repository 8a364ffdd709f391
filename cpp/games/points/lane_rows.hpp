#pragma once

#include "base/lanes/lanes.hpp"
#include "games/points/rules.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {

// The lanes with three in a row on the 3x3 grid, whose points are bits 0 to 8.
inline Lanes has_row(Lanes cubes) {
  const Lanes across = cubes & cubes >> 1 & cubes >> 2 & 0111;
  const Lanes down = cubes & cubes >> 3 & cubes >> 6;
  return ~is_zero(across | down) | is_zero(~cubes & 0421) | is_zero(~cubes & 0124);
}

}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END
