// The cube games' engines, and the forward solver for those without shifting.
#include "algo/search/max_n.hpp"
#include "api/families/cubes_engine.hpp"
#include "api/families/cubes_proof.hpp"
#include "api/families/generic.hpp"
#include "base/abandon.hpp"
#include "games/cubes/engine/guide.hpp"
#include "games/cubes/solver/forward.hpp"
#include "games/cubes/solver/pack.hpp"
#include "games/cubes/solver/retract.hpp"

namespace playout::api {
namespace {

// The forward solver gets up to half of the budget, once the board is full enough for it to have a chance. A short
// search comes first, so that there is a fair move at any moment.
class EndingSearcher final : public Searcher {
 public:
  EndingSearcher(const cubes::PackedRules& rules, const BotSettings& settings)
      : rules_(rules),
        search_(std::make_unique<ProvingSearcher<cubes::PackedBoard>>(rules, settings)),
        bytes_(settings.hash_mb << 20),
        threads_(settings.threads) {}

  Found search(const State& state, uint64_t seed, Meter& meter) override {
    const Position& root = state.positions<cubes::PackedRules>().back();
    if (!worth_trying(root, meter.budget())) return search_->search(state, seed, meter);

    const Found best = search_part(*search_, state, seed, meter, meter.part(0.125, kBriefNodes));
    if (const std::optional<Found> proven = prove(root, meter)) return *proven;
    if (Found deeper = search_->search(state, seed, meter);
        (deeper.proven || (deeper.depth >= best.depth && !best.proven)) &&
        deeper.alternatives.size() >= best.alternatives.size())
      return deeper;
    return meter.with_all_effort(best);
  }

  void forget() override {
    solver_.reset();
    search_->forget();
  }

 private:
  using Position = cubes::PackedRules::Position;

  static constexpr uint64_t kBriefNodes = 8192;

  int empties(const Position& root) const { return rules_.shape().cells() - count_bits(root.cubes.filled); }

  // The solver has no depth, and counts its nodes a few hundred at a time.
  bool worth_trying(const Position& root, const Budget& budget) const {
    constexpr int kMostEmpties = 34;
    constexpr uint64_t kFewestNodes = 4096;
    return budget.depth == 0 && (budget.nodes == 0 || budget.nodes >= kFewestNodes) && empties(root) <= kMostEmpties;
  }

  struct ProvenLine {
    Verdict verdict;
    std::vector<cubes::Move> moves;
  };

  std::optional<Found> prove(const Position& root, Meter& meter) {
    if (!solver_)
      solver_ = cubes::ForwardSolver::make(rules_, [this](uint64_t nodes) { return !half_->charge(nodes); });
    half_ = meter.part(0.5);
    Control control;
    const Limits limits{bytes_, threads_, control};
    std::vector<ProvenLine> lines;
    try {
      lines = best_moves(root, meter.lines(), limits);
      for (ProvenLine& line : lines) play_out(root, line, limits);
    } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch): the lines so far stand
    }
    meter.add_nodes(half_->nodes() - meter.nodes());
    if (lines.empty()) return std::nullopt;
    const Found found = with_alternatives(lines, [&](const ProvenLine& line) {
      return meter.found(rules_, root, line.moves, Value::proven(line.verdict.value), empties(root));
    });
    meter.report(found);
    return found;
  }

  // One move needs only the root's verdict. To rank several takes that of every move.
  std::vector<ProvenLine> best_moves(const Position& root, int count, const Limits& limits) {
    if (count == 1) {
      const Verdict verdict = solver_->solve(root, limits);
      return {{verdict, {solver_->best_move(root, verdict, limits)}}};
    }
    MoveListOf<cubes::PackedRules> moves;
    rules_.generate(root, moves);
    std::vector<ProvenLine> lines;
    for (const cubes::Move move : moves) {
      const Position next = after(rules_, root, move);
      const Result result = rules_.result(next);
      const Verdict later = result.over() ? Verdict::at_end(result, rules_.mover(next)) : solver_->solve(next, limits);
      lines.push_back({later.before(), {move}});
    }
    return best_few(lines, count, [](const ProvenLine& line) {
      return std::pair(line.verdict.value, -line.verdict.value * line.verdict.plies);
    });
  }

  void play_out(const Position& root, ProvenLine& line, const Limits& limits) {
    Position position = after(rules_, root, line.moves.front());
    for (Verdict left = line.verdict; !rules_.result(position).over(); rules_.apply(position, line.moves.back())) {
      left = {-left.value, std::max(left.plies - 1, 0)};
      line.moves.push_back(solver_->best_move(position, left, limits));
    }
  }

  const cubes::PackedRules& rules_;
  std::unique_ptr<Searcher> search_;
  size_t bytes_;
  int threads_;
  std::unique_ptr<cubes::ForwardSolver> solver_;
  std::optional<Meter> half_;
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

template <class Board>
Methods cube_methods(const cubes::Rules<Board>& rules) {
  Methods methods = guided_methods(rules, [&rules](const BotSettings&) { return cubes::Guide(rules); });
  methods.prove = [&rules](const State& root, const Limits& limits) { return prove_cubes(rules, root, limits); };
  // Of two players, it is asked only about the mover. The engine never evaluates a position with a forced move.
  methods.describe = [&rules, guide = std::optional<cubes::Guide<Board>>()](const State& state,
                                                                            Examples& examples) mutable {
    if (!guide) guide.emplace(rules);
    const auto& position = state.positions<cubes::Rules<Board>>().back();
    const auto insight = guide->inspect(position);
    const cubes::Summary summary(rules, position, insight.prospects);
    for (int player = 0; player < rules.num_players() && !insight.unsettled; ++player) {
      if (rules.num_players() == 2 && player != position.mover) continue;
      std::ranges::copy(summary.inputs(player), std::back_inserter(examples.inputs));
      examples.heads.push_back(summary.head(player));
      examples.players.push_back(player);
    }
  };
  if (rules.num_players() > 2) {
    methods.engine.make = [&rules](const BotSettings&) {
      return make_searcher<MaxN<cubes::Rules<Board>, cubes::Guide<Board>>>(rules, cubes::Guide(rules));
    };
    methods.engine.ignores = ignoring("hash_mb", "threads", "tables");
  } else {
    methods.engine.make = [&rules](const BotSettings& settings) {
      return std::make_unique<ProvingSearcher<Board>>(rules, settings);
    };
  }
  return methods;
}

}  // namespace

Methods family_methods(const cubes::StackedRules& rules) { return cube_methods(rules); }

Methods family_methods(const cubes::PackedRules& rules) {
  Methods methods = cube_methods(rules);
  if (rules.num_players() == 2 && cubes::ForwardSolver::suits(rules.shape())) {
    methods.engine.make = [&rules](const BotSettings& settings) {
      return std::make_unique<EndingSearcher>(rules, settings);
    };
    methods.own_solver = [&rules](const std::string&) { return std::make_unique<ForwardMethod>(rules); };
  }
  return methods;
}

}  // namespace playout::api
