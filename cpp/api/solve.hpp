// Proven values. They ignore draw_after: endless play is a draw.
#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "api/state.hpp"
#include "game/limits.hpp"
#include "game/verdict.hpp"

namespace playout::api {

struct SolvedMove {
  int action;
  std::string text;
  Verdict verdict;  // for the player who makes it, from before it is made
};

struct Solution {
  Verdict verdict;
  std::vector<SolvedMove> line;   // the best move alone, unless the line was asked for; empty at the end
  std::vector<SolvedMove> moves;  // in the order of their actions, if they were asked for
  double seconds = 0;
};

// Its states are not over, and their draw counters are 0.
class SolvingMethod {
 public:
  struct Step {
    Verdict verdict;
    int action = -1;
  };

  virtual ~SolvingMethod() = default;
  virtual Step solve(const State& state, bool with_action, const Limits& limits) = 0;
  // This state may be over.
  virtual Census census(const State& state, const Limits& limits) = 0;
};

// Keeps what it has worked out for later calls, which changes none of their answers. It serves one call at a
// time, with states of its own game. A call throws LimitError if the memory limit is too little.
class Solver {
 public:
  // Throws OptionError unless two players see everything. Endgame tables are under the folder `cache`. `general`
  // leaves out the family's own solver, so that it can be checked against the general one.
  Solver(Game game, const std::string& cache, bool general = false);

  Solution solve(const State& state, bool with_moves, bool with_line, const Limits& limits);
  // The threads share the states and the memory, and count what they finish in `solved`. If the control is stopped,
  // only the states before the first unfinished one have solutions.
  std::vector<Solution> solve_all(const std::vector<State>& states, bool with_moves, bool with_line,
                                  const Limits& limits, std::atomic<uint64_t>& solved);
  // Of all that play can reach from `state`.
  Census census(const State& state, const Limits& limits);
  // Without its history and its draw counter.
  State root_of(const State& state) const;

 private:
  Game game_;
  std::string cache_;
  bool general_;
  std::unique_ptr<SolvingMethod> method_;
};

}  // namespace playout::api
