// A batch of any game. It is not safe to call from two threads at once.
#pragma once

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
  void random_actions(int64_t* actions);
  void policy_actions(Policy policy, GameIndices games, const uint64_t* seeds, int64_t* actions) const;
  ActionLists legal_actions() const;
  void write_movers(int8_t* movers);
  // At the final moment, a game that the last step did not end has scores of 0, and may not be observed.
  void write_scores(Moment moment, float* scores);
  void observe(Moment moment, GameIndices games, const int64_t* viewers, int8_t* out) const;
  std::vector<int64_t> ended_games() const;
  // One flag for each game.
  void restart(const bool* chosen);
  // Each begins as `State::start` does with its seed.
  void deal(GameIndices games, const uint64_t* seeds);

  State state(size_t index);
  void set_state(size_t index, const State& state);
  // The state in which the last step ended that game, if it did.
  std::optional<State> final_state(size_t index);
  void set_final_state(size_t index, const State& state);

  // What the coming random numbers depend on: the calls of random_actions, and each game's restarts.
  std::pair<uint64_t, std::vector<uint64_t>> counters();
  void set_counters(uint64_t random_rounds, const std::vector<uint64_t>& restarts);

 private:
  void check_index(size_t index) const;
  void check_indices(GameIndices games) const;
  void check_state(size_t index, const State& state) const;

  Game game_;
  size_t size_;
  ForAnyRules<BatchOf> games_;
  std::vector<uint8_t> ended_;  // by the last step
  uint64_t random_rounds_ = 0;
};

}  // namespace playout::api
