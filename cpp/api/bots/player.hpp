// A search for one game, behind the one virtual call that a move costs.
#pragma once

#include <memory>

#include "algo/search/budget.hpp"
#include "api/state.hpp"

namespace playout::api {

enum class BotKind : uint8_t { kRandom, kGreedy, kAlphaBeta, kMcts, kEngine };
enum class EvaluationKind : uint8_t { kBest, kMaterial, kNone };

struct BotSettings {
  BotKind kind = BotKind::kEngine;
  Budget budget;
  size_t hash_mb = 16;
  int threads = 1;
  bool reductions = true;
  bool quiescence = true;
  EvaluationKind evaluation = EvaluationKind::kBest;
  bool tables = false;
  double exploration = 1.4;
  size_t memory_mb = 256;
};

class Player {
 public:
  virtual ~Player() = default;
  // `state` is of the player's game, and not over.
  virtual Found search(const State& state, uint64_t seed, Meter& meter) = 0;
  virtual void forget() = 0;
};

template <GameRules R, class Search>
class PlayerWith final : public Player {
 public:
  template <class... Arguments>
  explicit PlayerWith(const R& rules, Arguments&&... arguments)
      : search_(rules, std::forward<Arguments>(arguments)...) {}

  Found search(const State& state, uint64_t seed, Meter& meter) override {
    return search_.search(state.positions<R>(), seed, meter);
  }

  void forget() override {
    if constexpr (requires { search_.forget(); }) search_.forget();
  }

 private:
  Search search_;
};

// `rules` must outlive the player.
template <class Search, GameRules R, class... Arguments>
std::unique_ptr<Player> make_player(const R& rules, Arguments&&... arguments) {
  return std::make_unique<PlayerWith<R, Search>>(rules, std::forward<Arguments>(arguments)...);
}

// For `random`, `greedy` and `mcts`, which need only the rules.
std::unique_ptr<Player> make_baseline(const Game& game, const BotSettings& settings);
// For `alphabeta` and `engine`, which use what is known about the game.
std::unique_ptr<Player> make_engine(const Game& game, const BotSettings& settings);

}  // namespace playout::api
