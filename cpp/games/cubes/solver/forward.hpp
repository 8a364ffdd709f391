// Solves two-player cube games without shifting, on up to 64 cells, by searching forward.
#pragma once

#include <functional>
#include <memory>

#include "game/limits.hpp"
#include "game/verdict.hpp"
#include "games/cubes/rules.hpp"

namespace playout::cubes {

// It keeps its transposition table from call to call. Positions must not be over. `limits.control` advances
// by one for each node; once it is stopped, a call throws Abandoned.
class ForwardSolver {
 public:
  static bool suits(const Shape& shape) { return shape.players == 2 && !shape.can_shift() && shape.cells() <= 64; }
  // Called every few hundred nodes with their number. True stops `limits.control`.
  using Watch = std::function<bool(uint64_t)>;
  static std::unique_ptr<ForwardSolver> make(const PackedRules& rules, Watch watch = {});

  virtual ~ForwardSolver() = default;
  virtual Verdict solve(const PackedRules::Position& position, const Limits& limits) = 0;
  // 1, 0 or -1, and a move that keeps it. Without the distance, this takes at most two searches.
  virtual std::pair<int, Move> solve_weakly(const PackedRules::Position& position, const Limits& limits) = 0;
  // A move that keeps the position's verdict. Which one depends on neither the table nor the threads.
  virtual Move best_move(const PackedRules::Position& position, Verdict verdict, const Limits& limits) = 0;
};

}  // namespace playout::cubes
