// Many searches in one game, which share each call of an evaluator. The caller drives it: `gather`, `write_leaves`,
// evaluate, `absorb`, and again until it is finished. A round may be given up at any point.
#pragma once

#include <functional>

#include "algo/guided/search.hpp"
#include "api/state.hpp"

namespace playout::api {

struct ForestSettings {
  guided::Settings search;
  size_t cache_bytes = 0;
  bool merge = false;  // equal leaves share a row
  int threads = 1;
};

// A row for each tree, zeroed.
struct FindingViews {
  std::int32_t* visits;
  float* q;
  float* policies;
  float* values;
  bool* proven;
};

class Forest {
 public:
  static constexpr int64_t kNoAction = -1;  // in a finished game

  Forest(Game game, const ForestSettings& settings);

  const Game& game() const { return game_; }
  size_t size() const { return trees_.size(); }
  const State& state(size_t tree) const { return trees_[tree].state; }
  const guided::Search& search(size_t tree) const { return trees_[tree].search; }

  // Replaces a tree, or adds one if `tree` is size(). This and the next two give up the leaves that wait.
  void plant(size_t tree, const State& root, uint64_t seed);
  void shrink(size_t trees);
  // One action for each tree. Those of finished games are ignored, and an illegal one changes nothing.
  void advance(std::span<const int64_t> actions);
  void clear_cache() { cache_.clear(); }

  // Throws LimitError unless searches of that size fit.
  void require_room(uint32_t simulations) const;
  void begin(uint32_t simulations);
  void cut_short();
  bool finished() const;
  uint64_t simulations_left() const;

  // A driver's part: these touch only one tree, so `gather` may do them on any of its threads.
  void begin_tree(size_t tree, uint32_t simulations) { trees_[tree].search.begin(simulations); }
  void advance_tree(size_t tree, int action);

  // Grows each tree until it needs an evaluation, and returns the rows to evaluate. It returns soon, if need be with
  // none. `go_on(tree)` is called for a search that has finished, and must advance it, and begin another if it can.
  size_t gather(const std::function<void(size_t)>& go_on = {});
  size_t rows() const { return row_trees_.size(); }
  void write_leaves(int8_t* observations, int8_t* masks) const;
  // Checks them all before it uses any. Returns the largest magnitude of a value.
  float absorb(const float* priors, const float* values);

  [[noreturn]] static void refuse_change();

  // Of finished searches.
  std::vector<int64_t> actions() const;
  std::vector<uint32_t> visits() const;
  std::vector<float> values() const;  // for each mover, and within -1 to 1 whatever the evaluator says
  void write_findings(FindingViews out) const;

 private:
  struct Planted {
    State state;
    guided::Search search;
    uint32_t row = 0;  // while it waits

    bool is_over() const { return state.result().over(); }
    bool waits() const { return !is_over() && search.waiting(); }
  };

  void in_parallel(size_t count, const auto& work) const;
  void assign_rows();

  Game game_;
  ForestSettings settings_;
  size_t observation_size_;
  guided::EvaluationCache cache_;
  std::vector<Planted> trees_;
  std::vector<uint32_t> row_trees_;    // the first tree of each row
  std::vector<uint32_t> rows_by_key_;  // an open hash table
};

}  // namespace playout::api
