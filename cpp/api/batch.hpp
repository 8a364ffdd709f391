// A batch of any game. It is not safe to call from two threads at once.
#pragma once

#include <span>

#include "algo/batch.hpp"
#include "api/state.hpp"

namespace playout::api {

class Batch {
 public:
  Batch(const Game& game, size_t size, uint64_t seed, int threads);

  const Game& game() const { return game_; }
  size_t size() const { return size_; }

  void show(BatchViews views) const;
  // Throws IllegalMoveError, naming the first game whose action is illegal.
  void step(BatchActions input, BatchViews views, StepViews outcome);
  void random_actions(uint64_t round, int64_t* actions) const;
  void write_scores(float* scores);
  void restart(size_t index);

  // With `final`, the state in which that game last ended.
  State state(size_t index, bool final);
  void set_state(size_t index, bool final, const State& state);
  std::span<uint64_t> restarts();

 private:
  void check_index(size_t index) const;

  Game game_;
  size_t size_;
  ForAnyRules<BatchOf> games_;
};

}  // namespace playout::api
