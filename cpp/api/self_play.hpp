// Whole games of a forest against itself. A tree moves as soon as its search ends, and a new game takes the place of a
// finished one, so every batch is full. Game `n` depends only on the seed and the evaluator.
#pragma once

#include <map>

#include "api/forest.hpp"
#include "api/runs/simulate.hpp"

namespace playout::api {

struct SelfPlaySettings {
  uint64_t seed = 0;
  uint64_t games = 0;
  size_t games_at_once = 0;
  uint32_t visits = 0;  // of each root, with those that it has from earlier moves
  Variety variety;
  double temperature = 0;  // at which moves are drawn from the policy; at 0 the search chooses
  uint32_t temperature_plies = 0;
};

// Consecutive games. `policies` and `values` have a row for each ply, and `returns` for each game.
struct PlayedGames {
  std::vector<std::int16_t> actions;
  std::vector<int64_t> offsets{0};
  std::vector<float> returns;
  std::vector<float> policies;
  std::vector<float> values;
};

class SelfPlay {
 public:
  SelfPlay(Setup setup, const ForestSettings& forest, const SelfPlaySettings& settings);

  Forest& forest() { return forest_; }
  // In place of the forest's own.
  size_t gather();

  uint64_t games_finished() const { return games_finished_; }
  // Those that are finished, as are all before them.
  uint64_t games_ready() const { return ready_; }
  // Forgets only the games before `first`, so that a caller who was interrupted can ask again.
  PlayedGames take(uint64_t first, uint64_t games);

 private:
  struct Share {
    uint32_t ply;
    std::int16_t action;
    float probability;
  };

  struct Log {
    uint64_t number = 0;
    std::vector<std::int16_t> actions = {};
    std::vector<Share> policies = {};
    std::vector<float> values = {};
    Result result = {};
  };

  void start_game(size_t tree);
  void move(size_t tree);
  int choose(size_t tree, const guided::Targets& targets) const;

  Setup setup_;
  SelfPlaySettings settings_;
  Forest forest_;
  std::vector<std::optional<Log>> playing_;  // for each tree
  std::map<uint64_t, Log> finished_;
  uint64_t started_ = 0;
  uint64_t games_finished_ = 0;
  uint64_t ready_ = 0;
};

}  // namespace playout::api
