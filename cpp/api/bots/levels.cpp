// A level errs as people do. It looks only a little ahead, misjudges what it sees, and now and then plays a likely
// move without a thought for the answer.
#include "api/bots/levels.hpp"

namespace playout::api {
namespace {

struct Level {
  int depth;
  bool follows_threats;  // and captures, beyond that depth
  int candidates;        // the best moves, which are all that it considers
  double misjudgement;   // the most that it adds to a value
  double lapses;         // the share of moves in which it takes any candidate
};

constexpr auto kLevels = std::to_array<Level>({
    {2, false, 32, 1.0, 0.4},
    {2, false, 16, 0.5, 0.15},
    {2, true, 12, 0.5, 0.12},
    {3, true, 9, 0.3, 0.06},
    {4, true, 9, 0.12, 0.015},
});
static_assert(kLevels.size() == kFullStrength - 1);

// A search by rollouts gets these for each ply of the depth. One card seldom decides a match, so its values lie closer.
constexpr uint64_t kRolloutsAPly = 16;
constexpr double kSpreadOfRollouts = 0.25;

class LevelSearcher final : public Searcher {
 public:
  LevelSearcher(const SearchMethod& method, BotSettings settings)
      : level_(kLevels.at(settings.level - 1)), rolls_out_(method.rolls_out) {
    settings.hash_mb = 1;
    settings.threads = 1;
    settings.tables = false;
    settings.quiescence = level_.follows_threats;
    search_ = method.make(settings);
  }

  Found search(const State& state, uint64_t seed, Meter& meter) override {
    const Budget sight = rolls_out_ ? Budget{.nodes = kRolloutsAPly * level_.depth} : Budget{.depth = level_.depth};
    Meter narrowed = meter.silent_within(sight, std::max(level_.candidates, meter.lines()));
    search_->forget();  // or it would see further than its depth
    Found found = search_->search(state, seed, narrowed);

    std::vector<Alternative>& lines = found.alternatives;
    lines.insert(lines.begin(), {found.value, found.line, found.depth, found.proven});
    const auto chosen = lines.begin() + choose(lines, Random(mix(seed, state.plies())));
    found.value = chosen->value;
    found.line = chosen->line;
    found.depth = chosen->depth;
    found.proven = chosen->proven;
    lines.erase(chosen);
    lines.resize(std::min<size_t>(lines.size(), meter.lines() - 1));
    meter.report(found);
    return found;
  }

  void forget() override {}

 private:
  // `lines` has the best first.
  int choose(const std::vector<Alternative>& lines, Random random) const {
    const int count = std::min(level_.candidates, static_cast<int>(lines.size()));
    if (lines[0].value == 1 && lines[0].line.size() == 1) return 0;  // nobody overlooks the last move of a win
    if (random.fraction() < level_.lapses) return random.below(count);

    // Rollouts have no threats to overlook, so a level that would misjudges more instead.
    const double most = level_.misjudgement * (rolls_out_ ? kSpreadOfRollouts * (level_.follows_threats ? 1 : 2) : 1);
    std::pair best(-2.0, 0);
    double value = 1;
    for (int rank = 0; rank < count; ++rank) {
      // A search may rank by more than the value, and a loss that it has seen is never preferred.
      value = std::min(value, lines[rank].value);
      if (rank == 0 || value > -1) best = std::max(best, {value + most * random.fraction(), rank});
    }
    return best.second;
  }

  Level level_;
  bool rolls_out_;
  std::unique_ptr<Searcher> search_;
};

}  // namespace

SearchMethod level_method(const Methods& methods) {
  // Unlike the engine, alpha-beta knows no more than its depth shows.
  const SearchMethod plain = methods.alpha_beta.make ? methods.alpha_beta : methods.engine;
  return {.make = [plain](const BotSettings& settings) { return std::make_unique<LevelSearcher>(plain, settings); },
          .ignores = ignoring("hash_mb", "threads", "tables"),
          .rolls_out = plain.rolls_out};
}

}  // namespace playout::api
