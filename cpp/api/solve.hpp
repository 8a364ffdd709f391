// Proven values. They ignore draw_after: endless play is a draw.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/state.hpp"
#include "game/limits.hpp"
#include "game/verdict.hpp"

namespace playout::api {

// 1, 0 or -1 for the mover, from the table files on disk. Nothing if they don't cover the position, or the game
// is not checkers. Throws if the file is damaged.
std::optional<int> probe_tables(const State& state);

struct SolvedMove {
  int action;
  std::string text;
  Verdict verdict;  // for the player who makes it, from before it is made
};

struct Solution {
  Verdict verdict;
  std::vector<SolvedMove> line;   // the best move alone, unless the line was asked for; empty at the end
  std::vector<SolvedMove> moves;  // in the order of their actions, if they were asked for
};

class SolvingMethod;

// Keeps what it has worked out for later calls, which changes none of their answers. It serves one call at a
// time, with states of its own game. A call throws LimitError if the memory limit is too little.
class Solver {
 public:
  // Throws OptionError unless two players see everything. `general` leaves out the tables and the forward solver,
  // so that they can be checked against the rest.
  Solver(const Game& game, bool general);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  Solution solve(const State& state, bool with_moves, bool with_line, const Limits& limits);
  // Of all that play can reach from `state`.
  Census census(const State& state, const Limits& limits);

 private:
  State root_of(const State& state) const;

  Game game_;
  std::unique_ptr<SolvingMethod> method_;
};

}  // namespace playout::api
