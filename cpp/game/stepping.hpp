// The arrays that a step of a batch reads and writes. Each has one row for each game.
#pragma once

#include "base/bits.hpp"

namespace playout {

struct BatchActions {
  const int64_t* actions;
  const bool* chosen;  // the games that move; null for all

  bool moves(size_t index) const { return chosen == nullptr || chosen[index]; }
};

struct BatchViews {
  int8_t* observations;
  int8_t* masks;
  int8_t* players;
};

struct StepViews {
  float* returns;
  bool* done;
  bool* truncated;
};

// Games `begin` to `end` of a batch, for a vector kernel. Their number is a multiple of kAlignment, and
// kAlignment more games follow, whose observations and masks the kernel may spill into.
template <class Position>
struct BatchSlice {
  static constexpr size_t kAlignment = 32;

  size_t begin;
  size_t end;
  const int64_t* actions;
  Position* positions;
  Position* finals;  // need be right only for the games that end
  BatchViews views;
  StepViews outcome;  // all 0 beforehand
};

}  // namespace playout
