#include "api/bots/proving.hpp"

#include "algo/search/perfect_play.hpp"
#include "base/abandon.hpp"
#include "games/cubes/solver/forward.hpp"
#include "games/points/solver/retract.hpp"

namespace playout::api {
namespace {

class SmallGamePlayer final : public Player {
 public:
  SmallGamePlayer(const points::Rules& rules, std::unique_ptr<Player> search)
      : perfect_(rules), search_(std::move(search)) {}

  Found search(const State& state, uint64_t seed, Meter& meter) override {
    const std::optional<Found> found = perfect_.search(state.positions<points::Rules>().back(), meter);
    if (!found) return search_->search(state, seed, meter);
    meter.report(*found);
    return *found;
  }

  void forget() override { search_->forget(); }

 private:
  PerfectPlay<points::Rules> perfect_;
  std::unique_ptr<Player> search_;
};

// The forward solver gets up to half of the budget, once the board is full enough for it to have a chance. A short
// search comes first, so that there is a fair move at any moment.
class EndingPlayer final : public Player {
 public:
  EndingPlayer(const cubes::PackedRules& rules, std::unique_ptr<Player> search, const BotSettings& settings)
      : rules_(rules), search_(std::move(search)), bytes_(settings.hash_mb << 20), threads_(settings.threads) {}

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
  std::unique_ptr<Player> search_;
  size_t bytes_;
  int threads_;
  std::unique_ptr<cubes::ForwardSolver> solver_;
  std::optional<Meter> half_;
};

}  // namespace

std::unique_ptr<Player> proving_first(const points::Rules& rules, std::unique_ptr<Player> search) {
  return std::make_unique<SmallGamePlayer>(rules, std::move(search));
}

std::unique_ptr<Player> proving_first(const cubes::PackedRules& rules, std::unique_ptr<Player> search,
                                      const BotSettings& settings) {
  if (!cubes::ForwardSolver::suits(rules.shape())) return search;
  return std::make_unique<EndingPlayer>(rules, std::move(search), settings);
}

}  // namespace playout::api
