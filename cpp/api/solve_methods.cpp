#include "api/solve_methods.hpp"

#include "algo/retrograde.hpp"
#include "algo/short_win.hpp"
#include "games/checkers/tables/on_demand.hpp"
#include "games/cubes/solver/forward.hpp"
#include "games/cubes/solver/pack.hpp"
#include "games/cubes/solver/retract.hpp"
#include "games/points/solver/retract.hpp"

namespace playout::api {
namespace {

using Step = SolvingMethod::Step;

[[noreturn]] void refuse_size(const Limits& limits, std::string_view other_remedy) {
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

class EndgameMethod final : public GeneralMethod<checkers::Rules> {
 public:
  explicit EndgameMethod(const checkers::Rules& rules) : GeneralMethod(rules), kept_(rules.variant()) {}

  Step solve(const State& state, bool with_action, const Limits& limits) override {
    checkers::TablesOnDemand tables(kept_, limits);
    const Oracle in_tables = [&](const checkers::Position& position) { return tables.probe(position); };
    if (const auto step = read(state, in_tables)) return *step;

    // The root is followed even if it has a table, since then one of its successors' is missing.
    const checkers::Position& root = state.positions<checkers::Rules>().back();
    const Oracle below_root = [&](const auto& position) {
      return position == root ? std::nullopt : in_tables(position);
    };
    if (const auto step = attempt(state, with_action, below_root, limits)) return *step;
    const bool has_tables = count_bits(~root.vacant()) <= checkers::kMaxTablePieces;
    refuse_size(limits, has_tables ? cat(", or run: playout tables build checkers:variant=", kept_.variant().name,
                                         " --pieces ", checkers::kMaxTablePieces)
                                   : cat(", or solve an ending of at most ", checkers::kMaxTablePieces, " pieces"));
  }

 private:
  checkers::Tables kept_;
};

class ForwardMethod final : public GeneralMethod<cubes::PackedRules> {
 public:
  explicit ForwardMethod(const cubes::PackedRules& rules)
      : GeneralMethod(rules), solver_(cubes::ForwardSolver::make(rules)) {}

  Step solve(const State& state, bool with_action, const Limits& limits) override {
    const auto& position = state.positions<cubes::PackedRules>().back();
    const Verdict verdict = solver_->solve(position, limits);
    return {verdict, with_action ? solver_->best_move(position, verdict, limits).to : -1};
  }

 private:
  std::unique_ptr<cubes::ForwardSolver> solver_;
};

}  // namespace

std::unique_ptr<SolvingMethod> SolvingMethod::make(const Game& game, bool general) {
  return game.visit([&]<class R>(const R& rules) -> std::unique_ptr<SolvingMethod> {
    if constexpr (HidesInformation<R>) {
      throw OptionError(cat(game.name(), " can't be solved: its cards are hidden, so no position has a proven value"));
    } else {
      if (rules.num_players() != 2) {
        throw OptionError(
            cat("only games of two players can be solved, and ", game.spec(), " has ", rules.num_players()));
      }
      if constexpr (std::is_same_v<R, checkers::Rules>) {
        if (!general) return std::make_unique<EndgameMethod>(rules);
      }
      if constexpr (std::is_same_v<R, cubes::PackedRules>) {
        if (!general && cubes::ForwardSolver::suits(rules.shape())) return std::make_unique<ForwardMethod>(rules);
      }
      return std::make_unique<GeneralMethod<R>>(rules);
    }
  });
}

}  // namespace playout::api
