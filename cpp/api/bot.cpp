#include "api/bot.hpp"

#include "api/bots/levels.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"

namespace playout::api {

struct BuiltInBot {
  std::string_view name;
  void (*read_options)(OptionReader&, BotSettings&);
  SearchMethod (*method_for)(const Game&);
  std::optional<Policy> policy = {};  // as which kernels can play it
  bool uses_chance = false;
  std::string_view refusal = {};  // for a game in which it has no method
};

namespace {

void no_options(OptionReader& /*unused*/, BotSettings& /*unused*/) {}

void read_budget(OptionReader& options, Budget& budget) {
  budget.seconds = options.real("time", 0, 1e-4, 1e7, "seconds for a move");
  budget.nodes = options.large_integer("nodes", 0, 1, 1'000'000'000'000'000, "positions, or simulations, for a move");
}

void mcts_options(OptionReader& options, BotSettings& settings) {
  read_budget(options, settings.budget);
  settings.exploration =
      options.real("exploration", settings.exploration, 0, 100, "the constant of UCT, for returns from -1 to 1");
  settings.memory_mb = options.integer("memory_mb", 256, 1, 1 << 16, "megabytes at which the tree stops growing");
  const bool careful = options.choice("rollout", 0, {"random", "careful"}, "the bot that plays the rollouts") == 1;
  settings.rollout = careful ? Policy::kCareful : Policy::kRandom;
}

void deepening_options(OptionReader& options, BotSettings& settings) {
  read_budget(options, settings.budget);
  settings.budget.depth = options.integer("depth", 0, 1, kMaxSearchDepth, "plies to look ahead");
  settings.hash_mb = options.integer("hash_mb", 16, 1, 1 << 24, "megabytes for the transposition table");
  settings.threads = options.integer("threads", 1, 1, 256, "threads for alpha-beta; more than one is not reproducible");
}

void alpha_beta_options(OptionReader& options, BotSettings& settings) {
  deepening_options(options, settings);
  settings.evaluation = static_cast<EvaluationKind>(
      options.choice("eval", 0, {"best", "material", "none"}, "how positions are judged; material is for checkers"));
  settings.reductions =
      options.flag("reductions", true, "search unlikely moves less; without, the result is minimax's");
  settings.quiescence = options.flag("quiescence", true, "follow captures and threats beyond the depth");
}

void engine_options(OptionReader& options, BotSettings& settings) {
  deepening_options(options, settings);
  settings.tables = options.flag("tables", false, "use the checkers endgame tables on this machine");
  settings.level = options.integer("level", kFullStrength, 1, kFullStrength, "from a beginner's to the full strength");
}

template <SearchMethod Methods::* kMethod>
SearchMethod from_family(const Game& game) {
  return methods_of(game).*kMethod;
}

template <Policy kPolicy>
constexpr BuiltInBot policy_bot(std::string_view name) {
  return {.name = name,
          .read_options = no_options,
          .method_for = [](const Game& game) { return policy_method(game, kPolicy); },
          .policy = kPolicy,
          .uses_chance = true};
}

constexpr auto kBuiltInBots = std::to_array<BuiltInBot>({
    policy_bot<Policy::kRandom>("random"),
    policy_bot<Policy::kGreedy>("greedy"),
    {.name = "alphabeta",
     .read_options = alpha_beta_options,
     .method_for = from_family<&Methods::alpha_beta>,
     .refusal = "alpha-beta needs two players and nothing hidden; use engine or mcts"},
    {.name = "mcts", .read_options = mcts_options, .method_for = mcts_method, .uses_chance = true},
    {.name = "engine", .read_options = engine_options, .method_for = from_family<&Methods::engine>},
    policy_bot<Policy::kCareful>("careful"),
});

// Without a budget a bot gets a number of nodes, not a time, so that its play can be reproduced.
Budget budget_for(const SearchMethod& method, const Budget& own, const Budget& cap) {
  Budget given = own.within(cap);
  given.depth = method.rolls_out ? 0 : std::min(given.depth, kMaxSearchDepth);
  if (given.seconds > 0 || given.nodes > 0 || given.depth > 0) return given;
  return {.nodes = method.rolls_out ? 10'000U : 100'000U};
}

}  // namespace

Strings Bot::names() {
  Strings all;
  for (const BuiltInBot& row : kBuiltInBots) all.emplace_back(row.name);
  return all;
}

Bot::Bot(std::string_view spec, const Settings& overrides, std::string cache) {
  const Spec parsed = Spec::parse(spec, overrides);
  row_ = &kBuiltInBots.at(parsed.find_name(names(), "bot"));
  OptionReader options(std::string(name()), parsed.settings);
  row_->read_options(options, settings_);
  options_ = options.finish();
  settings_.cache = std::move(cache);
}

std::string_view Bot::name() const { return row_->name; }

bool Bot::instant() const { return row_->policy.has_value(); }

std::optional<Policy> Bot::policy() const { return row_->policy; }

bool Bot::uses_chance() const { return row_->uses_chance || settings_.level < kFullStrength; }

SearchMethod Bot::method_for(const Game& game) const {
  const auto refuse = [&](std::string_view reason) {
    throw OptionError(cat(spec(), " can't play ", game.spec(), ": ", reason));
  };
  SearchMethod method = settings_.level < kFullStrength ? level_method(methods_of(game)) : row_->method_for(game);
  if (!method.make) refuse(row_->refusal);
  if (settings_.evaluation == EvaluationKind::kMaterial && !method.counts_material)
    refuse("only checkers has material");
  if (settings_.budget.depth > 0 && method.rolls_out) refuse("its rollouts have no depth; give time or nodes");
  return method;
}

Strings Bot::ignored_options(const Game& game) const {
  const SearchMethod method = method_for(game);
  Strings ignored;
  for (const Option& option : options_) {
    if (option.value != option.fallback && method.ignores(option.name)) ignored.push_back(option.name);
  }
  return ignored;
}

void Bot::forget() {
  if (searcher_) searcher_->forget();
}

Found Bot::search(const State& state, uint64_t seed, const Control& control, const Meter::Listener& listener,
                  const Budget& cap, int lines, const Meter::Poll& poll) {
  if (game_ != state.game()) {
    method_ = method_for(state.game());
    searcher_.reset();
    game_ = state.game();
  }
  if (state.result().over())
    throw IllegalMoveError(cat("there is no move to find in ", quote(state.public_text()), ": the game is over"));
  Meter meter(budget_for(method_, settings_.budget, cap), control, listener, lines, poll);
  if (!searcher_) searcher_ = method_.make(settings_);
  return searcher_->search(state, seed, meter);
}

std::vector<Found> Bot::search_all(const std::vector<Root>& roots, int lines, int threads, Control& control) const {
  const size_t bytes_each = std::max(2 * settings_.hash_mb, settings_.memory_mb) << 20;
  const size_t workers =
      std::max<size_t>(std::min<size_t>(threads / settings_.threads, usable_memory() / 4 * 3 / bytes_each), 1);
  std::vector<std::optional<Bot>> bots(workers);
  std::vector<Found> results(roots.size());
  parallel_for(roots.size(), static_cast<int>(workers), control, [&](int worker, uint64_t index) {
    std::optional<Bot>& bot = bots[worker];
    if (!bot) bot = Bot(row_, options_, settings_);
    bot->forget();
    Found found = bot->search(roots[index].state, roots[index].seed, control, {}, {}, lines);
    if (control.stopped()) return;
    results[index] = std::move(found);
    control.advance(1);
  });
  results.erase(std::ranges::find_if(results, [](const Found& found) { return found.line.empty(); }), results.end());
  return results;
}

}  // namespace playout::api
