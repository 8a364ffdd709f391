// Which solver answers for which game.
#pragma once

#include "api/solve.hpp"

namespace playout::api {

// Its states are not over, and their draw counters are 0.
class SolvingMethod {
 public:
  struct Step {
    Verdict verdict;
    int action = -1;
  };

  // The game must outlive it.
  static std::unique_ptr<SolvingMethod> make(const Game& game, bool general);

  virtual ~SolvingMethod() = default;
  virtual Step solve(const State& state, bool with_action, const Limits& limits) = 0;
  // This state may be over.
  virtual Census census(const State& state, const Limits& limits) = 0;
};

}  // namespace playout::api
