// PUCT over many states of any game. It searches the states as they are, so resample hidden cards first.
#pragma once

#include "algo/search/puct.hpp"
#include "api/state.hpp"

namespace playout::api {

class Forest {
 public:
  // `roots` are unfinished states of `game`.
  Forest(const Game& game, const std::vector<State>& roots, uint32_t simulations, float exploration);

  const Game& game() const { return game_; }
  size_t size() const { return size_; }
  size_t waiting() const;

  // As in PuctForest.
  std::optional<size_t> gather(int8_t* observations, int8_t* masks);
  void absorb(const float* priors, const float* values);
  void add_visits(std::int32_t* visits) const;

 private:
  Game game_;
  size_t size_;
  ForAnyRules<PuctForest> trees_;
};

}  // namespace playout::api
