// One tree's search. It runs until it needs a position evaluated, so that many can share a call of the evaluator.
#pragma once

#include <optional>
#include <string_view>

#include "algo/guided/cache.hpp"
#include "algo/guided/gumbel.hpp"
#include "game/rules.hpp"

namespace playout::guided {

struct Settings {
  bool gumbel = true;  // or else PUCT
  double noise = 0;    // the scale of the Gumbel noise, or the share of the root's priors that is Dirichlet noise
  double noise_alpha = 0;
  double exploration = 0;
  int considered = 0;
  double value_scale = 0;
  uint32_t samples = 0;  // of the hidden cards
  bool proofs = false;
  bool skip_forced = false;
};

// What a network should learn from a search.
struct Targets {
  std::vector<double> policy;               // for each move of the root
  std::array<float, kMaxPlayers> values{};  // from the mover on
};

class Search {
 public:
  Search(const Settings& settings, int players, int actions, size_t observation_size, uint64_t seed);

  const Tree& tree() const { return tree_; }

  // Becomes like a new search, but keeps its memory.
  void restart(uint64_t seed) noexcept;
  // Keeps what lies below that move for the next search.
  void advance(int action) noexcept;
  // Of the root's moves, before a search as well.
  uint32_t visits() const;

  // Adds to what the tree holds. A leaf that was waiting is given up, at no loss.
  void begin(uint32_t simulations);
  // Leaves only what an answer needs, which is at most one evaluation.
  void cut_short();
  bool finished() const { return prepared_ && left_ == 0; }
  uint32_t simulations_left() const { return left_; }

  // Simulates until the search is finished or waits, or has looked at about `allowance` moves, which it counts down.
  template <GameRules R>
  void grow(const R& rules, const PositionOf<R>& root, const EvaluationCache& cache, int64_t& allowance) {
    while (!finished() && !waiting() && allowance > 0) {
      if (tree_.empty()) add_node(rules, root);
      path_.clear();
      if (needs_evaluation(tree_.root())) {
        reach_leaf(rules, root, 0, cache);
      } else if (!prepared_) {
        prepare_root();
      } else {
        simulate(rules, root, cache);
      }
      for (const Step step : path_) allowance -= kCostOfAStep<R> + tree_.node(step.node).moves;
    }
  }

  bool waiting() const { return leaf_.has_value(); }
  // Leaves with equal keys look the same to the evaluator.
  uint64_t leaf_key() const { return leaf_key_; }
  void write_leaf(int8_t* observation, int8_t* mask) const;
  // A prior for each action, and a value for each player from the mover on.
  void absorb(const float* priors, const float* values);
  // What `absorb` last made of them, for the cache.
  std::span<const float> evaluation() const { return evaluation_; }

  // Of a finished search.
  int action() const;
  Targets targets() const;

 private:
  template <class R>
  static constexpr int kCostOfAStep = HidesInformation<R> ? 64 : 8;

  template <GameRules R>
  void simulate(const R& rules, PositionOf<R> position, const EvaluationCache& cache) {
    Step step{0, select_at_root()};
    if constexpr (HidesInformation<R>) {
      // Every move meets the same deals in the same order, which makes their values comparable.
      const uint32_t sample = tree_.edge(step).visits % settings_.samples;
      position = rules.resample(position, rules.mover(position), Dice::of(mix(search_seed_, sample)));
    }
    for (;; step.move = select(tree_.node(step.node))) {
      path_.push_back(step);
      const Edge edge = tree_.edge(step);
      tree_.prefetch(step);
      if (edge.proof.known()) return back_up(edge.proof);
      rules.apply(position, *rules.move_of(position, edge.action));
      if (const Result result = rules.result(position); result.over()) return back_up(Proof{result.winners});
      step.node = follow(rules, position, step);
      const Node& node = tree_.node(step.node);
      if (node.proof.known()) return back_up(node.proof);
      if (needs_evaluation(node)) return reach_leaf(rules, position, step.node, cache);
    }
  }

  // The node of `position`, to which `step` has led. It is added if it is new.
  template <GameRules R>
  uint32_t follow(const R& rules, const PositionOf<R>& position, Step step) {
    if constexpr (HidesInformation<R>) {
      uint64_t key = leaf_key_ = observe_and_hash(rules, position);
      for (const Step earlier : path_) key = mix(key + tree_.edge(earlier).action);
      uint32_t& node = tree_.information_set(key);
      if (node == 0) node = add_node(rules, position);
      return node;
    } else {
      if (tree_.edge(step).child == 0) tree_.link(step, add_node(rules, position));
      return tree_.edge(step).child;
    }
  }

  // Proofs begin here, with the moves that end the game. A sample of hidden cards proves nothing.
  template <GameRules R>
  uint32_t add_node(const R& rules, const PositionOf<R>& position) {
    static_assert(MoveListOf<R>::kCapacity <= kMostMoves);
    MoveListOf<R> moves;
    rules.generate(position, moves);
    new_edges_.assign(moves.size(), {.prior = 1.0F / static_cast<float>(moves.size())});
    for (int move = 0; move < moves.size(); ++move) {
      new_edges_[move].action = static_cast<std::int16_t>(rules.action_of(position, moves[move]));
      if (HidesInformation<R> || !settings_.proofs) continue;
      const Result result = rules.result(after(rules, position, moves[move]));
      if (result.over()) new_edges_[move].proof = {result.winners};
    }
    return tree_.add(rules.mover(position), new_edges_);
  }

  template <GameRules R>
  void reach_leaf(const R& rules, const PositionOf<R>& position, uint32_t node, const EvaluationCache& cache) {
    if constexpr (!HidesInformation<R>) {
      leaf_key_ = mix(rules.key(position) + rules.draw_counter(position));
    } else if (node == 0) {  // `follow` has looked at the others
      leaf_key_ = observe_and_hash(rules, position);
    }
    const auto known = cache.find(leaf_key_, tree_.players() + tree_.node(node).moves);
    if (!known.empty()) return evaluate(node, known);
    if constexpr (!HidesInformation<R>) rules.observe(position, rules.mover(position), observation_.data());
    leaf_ = node;
  }

  template <GameRules R>
  uint64_t observe_and_hash(const R& rules, const PositionOf<R>& position) {
    rules.observe(position, rules.mover(position), observation_.data());
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(observation_.data()), observation_.size()});
  }

  bool is_forced(const Node& node) const { return settings_.skip_forced && node.moves == 1; }
  bool needs_evaluation(const Node& node) const { return !node.evaluated && !node.proof.known() && !is_forced(node); }

  void prepare_root();
  int select_at_root();
  int select(const Node& node) const;
  int best_considered(uint32_t round, std::span<const double> advantages) const;
  void evaluate(uint32_t node, std::span<const float> evaluation);
  void back_up(Proof proof) { back_up(proof.payoffs(tree_.players())); }
  void back_up(const Values& values);
  void finish_if_proven();
  std::vector<double> policy() const;

  Settings settings_;
  Tree tree_;
  std::optional<uint32_t> root_;  // after `advance`, the node that the next search begins from
  uint64_t search_seed_;

  // The present search.
  bool prepared_ = false;  // the root has its evaluation and its noise
  uint32_t left_ = 0;
  std::vector<double> noisy_;  // for each move of the root: Gumbel's logit or PUCT's prior
  std::vector<double> advantages_;
  std::vector<uint32_t> new_visits_;
  Halving halving_;

  // The present simulation.
  std::vector<Step> path_;
  std::optional<uint32_t> leaf_;
  uint64_t leaf_key_ = 0;
  std::vector<int8_t> observation_;
  std::vector<float> evaluation_;
  std::vector<Edge> new_edges_;
};

}  // namespace playout::guided
