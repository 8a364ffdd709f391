// The cube games' engines, and the forward solver for those without shifting.
#include "algo/search/max_n.hpp"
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
        search_(make_alpha_beta(rules, cubes::Guide(rules), settings)),
        bytes_(settings.hash_mb << 20),
        threads_(settings.threads) {}

  Found search(const State& state, uint64_t seed, Meter& meter) override {
    const Position& root = state.positions<cubes::PackedRules>().back();
    if (!worth_trying(root, meter.budget())) return search_->search(state, seed, meter);

    Meter brief = meter.part(0.125, kBriefNodes);
    Found best = search_->search(state, seed, brief);
    meter.resume_from(brief, best.depth);
    if (const std::optional<Found> proven = prove(root, meter)) return *proven;
    if (Found deeper = search_->search(state, seed, meter); deeper.depth >= best.depth) return deeper;
    best.nodes = meter.nodes();
    best.seconds = meter.seconds();
    return best;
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

  std::optional<Found> prove(const Position& root, Meter& meter) {
    if (!solver_)
      solver_ = cubes::ForwardSolver::make(rules_, [this](uint64_t nodes) { return !half_->charge(nodes); });
    half_ = meter.part(0.5);
    Control control;
    const Limits limits{bytes_, threads_, control};
    std::vector<cubes::Move> line;
    Verdict verdict;
    try {
      verdict = solver_->solve(root, limits);
      Position position = root;
      for (Verdict left = verdict; !rules_.result(position).over(); left = {-left.value, std::max(left.plies - 1, 0)}) {
        line.push_back(solver_->best_move(position, left, limits));
        rules_.apply(position, line.back());
      }
    } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch): the line so far stands
    }
    meter.add_nodes(half_->nodes() - meter.nodes());
    if (line.empty()) return std::nullopt;
    const Found found = meter.found(rules_, root, line, verdict.value, empties(root));
    meter.report(found);
    return found;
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
  if (rules.num_players() > 2) {
    methods.engine.make = [&rules](const BotSettings&) {
      return make_searcher<MaxN<cubes::Rules<Board>, cubes::Guide<Board>>>(rules, cubes::Guide(rules));
    };
    methods.engine.ignores = ignoring("hash_mb", "threads", "tables");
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
