// A search for one game, behind the one virtual call that a move costs.
#pragma once

#include <functional>
#include <memory>

#include "algo/search/budget.hpp"
#include "api/state.hpp"
#include "game/policy.hpp"

namespace playout::api {

enum class EvaluationKind : uint8_t { kBest, kMaterial, kNone };

inline constexpr int kFullStrength = 6;

struct BotSettings {
  Budget budget;
  int level = kFullStrength;
  size_t hash_mb = 16;
  int threads = 1;
  bool reductions = true;
  bool quiescence = true;
  EvaluationKind evaluation = EvaluationKind::kBest;
  bool tables = false;
  std::string cache;  // the folder under which the tables are
  double exploration = 1.4;
  size_t memory_mb = 256;
  Policy rollout = Policy::kRandom;
};

class Searcher {
 public:
  virtual ~Searcher() = default;
  // `state` is of the searcher's game, and not over.
  virtual Found search(const State& state, uint64_t seed, Meter& meter) = 0;
  virtual void forget() = 0;
};

template <GameRules R, class Search>
class SearcherWith final : public Searcher {
 public:
  template <class... Arguments>
  explicit SearcherWith(const R& rules, Arguments&&... arguments)
      : search_(rules, std::forward<Arguments>(arguments)...) {}

  Found search(const State& state, uint64_t seed, Meter& meter) override {
    if constexpr (requires { search_.search(state.positions<R>(), seed, meter); }) {
      return search_.search(state.positions<R>(), seed, meter);  // it looks for repetitions
    } else {
      return search_.search(state.positions<R>().back(), seed, meter);
    }
  }

  void forget() override {
    if constexpr (requires { search_.forget(); }) search_.forget();
  }

 private:
  Search search_;
};

// `rules` must outlive the searcher.
template <class Search, GameRules R, class... Arguments>
std::unique_ptr<Searcher> make_searcher(const R& rules, Arguments&&... arguments) {
  return std::make_unique<SearcherWith<R, Search>>(rules, std::forward<Arguments>(arguments)...);
}

auto ignoring(auto... options) {
  return [=]([[maybe_unused]] std::string_view option) { return ((option == options) || ...); };
}

// How a bot searches one game, which must outlive this and what it makes.
struct SearchMethod {
  // Empty if the bot doesn't suit the game.
  std::function<std::unique_ptr<Searcher>(const BotSettings&)> make;
  std::function<bool(std::string_view option)> ignores = ignoring();
  bool rolls_out = false;  // its nodes are rollouts, which have no depth
  bool counts_material = false;
};

// These need only the rules.
SearchMethod policy_method(const Game& game, Policy policy);
SearchMethod mcts_method(const Game& game);

}  // namespace playout::api
