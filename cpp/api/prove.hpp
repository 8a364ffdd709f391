// Proven values without their distances, and an independent check of them. They ignore draw_after.
#pragma once

#include <memory>

#include "algo/verify.hpp"
#include "api/solve.hpp"

namespace playout::api {

// How one player wins from the position that was proven.
class WinningStrategy {
 public:
  virtual ~WinningStrategy() = default;
  // Whether it wins for `winner` from `root`, beginning with `action` if that is the winner's to make.
  virtual bool verify(const State& root, int winner, int action, const Limits& limits) const = 0;
};

struct Proof {
  int value = 0;
  int action = -1;  // none in a finished game
  // Null where the solver has the strategy.
  std::shared_ptr<WinningStrategy> strategy = {};
  std::string move = {};  // the action as text
};

// The solver is of the state's game. Both throw LimitError if the memory is too little.
Proof prove(Solver& solver, const State& state, const Limits& limits);
bool verify(Solver& solver, const State& state, const Proof& proof, const Limits& limits);

}  // namespace playout::api
