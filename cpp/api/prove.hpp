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

// Both throw OptionError unless two players see everything, and LimitError if the memory is too little. Endgame tables
// are under the folder `cache`.
Proof prove(const State& state, const std::string& cache, const Limits& limits);
bool verify(const State& state, const Proof& proof, const std::string& cache, const Limits& limits);

}  // namespace playout::api
