// Solves any game of two players with nothing hidden, by retrograde analysis or a short search.
#pragma once

#include "algo/retrograde.hpp"
#include "algo/short_win.hpp"
#include "api/solve.hpp"

namespace playout::api {

[[noreturn]] inline void refuse_size(const Limits& limits, std::string_view other_remedy) {
  throw LimitError(cat("the positions that play can reach need more than the memory limit of ", limits.bytes >> 20,
                       " MB; raise memory_mb", other_remedy));
}

// The lowest action for which keeps(child) holds, so that every method picks the same one.
template <GameRules R>
std::optional<int> first_action(const R& rules, const State& state,
                                const std::function<bool(const PositionOf<R>&)>& keeps) {
  const PositionOf<R>& position = state.positions<R>().back();
  ActionList actions;
  state.legal_actions(actions);
  for (const int action : actions) {
    if (keeps(uncounted_after(rules, position, *rules.move_of(position, action)))) return action;
  }
  return std::nullopt;
}

template <GameRules R>
class GeneralMethod : public SolvingMethod {
 public:
  explicit GeneralMethod(const R& rules) : rules_(rules) {}

  Step solve(const State& state, bool with_action, const Limits& limits) override {
    if (const auto step = attempt(state, with_action, {}, limits)) return *step;
    refuse_size(limits, ", or solve a later position");
  }

  Census census(const State& state, const Limits& limits) override {
    graph_.reset();
    if (!solve_graph(state, {}, limits.bytes, limits.control)) refuse_size(limits, "");
    return graph_->census();
  }

 protected:
  using Oracle = typename Retrograde<R>::Oracle;

  // The cheap ways first. Nothing if the memory is too little.
  std::optional<Step> attempt(const State& state, bool with_action, const Oracle& oracle, const Limits& limits) {
    constexpr size_t kSmallGraph = size_t{4} << 20;
    constexpr int64_t kShortSearch = 5'000'000;
    const Oracle in_graph = [&](const PositionOf<R>& position) {
      return graph_ ? graph_->find(position) : std::nullopt;
    };
    if (const auto step = read(state, in_graph)) return step;
    if (solve_graph(state, oracle, std::min(kSmallGraph, limits.bytes), limits.control)) return read(state, in_graph);

    ShortWins<R> search(rules_, limits.control);
    if (const auto verdict = search.find(state.positions<R>().back(), kShortSearch)) {
      const auto keeps = [&](const PositionOf<R>& child) { return search.keeps(child, state.mover(), *verdict); };
      return Step{*verdict, with_action ? first_action(rules_, state, keeps).value() : -1};
    }
    graph_.reset();
    return solve_graph(state, oracle, limits.bytes, limits.control) ? read(state, in_graph) : std::nullopt;
  }

  // Nothing unless `known` has the position and a move that keeps its verdict.
  std::optional<Step> read(const State& state, const Oracle& known) const {
    const std::optional<Verdict> verdict = known(state.positions<R>().back());
    if (!verdict) return std::nullopt;
    const auto action = first_action(rules_, state, [&](const PositionOf<R>& child) {
      const Result result = rules_.result(child);
      const auto later = result.over() ? Verdict::at_end(result, rules_.mover(child)) : known(child);
      return later && later->before(rules_.mover(child) == state.mover()) == *verdict;
    });
    return action ? std::optional(Step{*verdict, *action}) : std::nullopt;
  }

 private:
  bool solve_graph(const State& state, const Oracle& oracle, size_t bytes, Control& control) {
    auto solved = Retrograde<R>::solve(rules_, state.positions<R>().back(), oracle, bytes, control);
    if (!solved) return false;
    graph_ = std::move(solved);
    return true;
  }

  const R& rules_;
  std::optional<Retrograde<R>> graph_;
};

}  // namespace playout::api
