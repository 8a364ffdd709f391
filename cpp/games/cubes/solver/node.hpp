// A position as the forward solver sees it: from the mover's side, in its grid's own layout.
#pragma once

#include "base/bits.hpp"

namespace playout::cubes {

struct Node {
  uint64_t own;
  uint64_t filled;
  uint64_t threats;  // the empty cells that would complete a row of the mover's
  uint64_t dangers;  // and of the other player's

  uint64_t enemy() const { return filled ^ own; }
};

}  // namespace playout::cubes
