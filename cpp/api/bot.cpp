#include "api/bot.hpp"

namespace playout::api {
namespace {

Budget read_budget(OptionReader& options, bool has_depth) {
  Budget budget;
  budget.seconds = options.real("time", 0, 1e-4, 1e7, "seconds for a move");
  budget.nodes = options.large_integer("nodes", 0, 1, 1'000'000'000'000'000, "positions, or simulations, for a move");
  if (has_depth) budget.depth = options.integer("depth", 0, 1, kMaxSearchDepth, "plies to look ahead");
  return budget;
}

BotSettings read_settings(BotKind kind, OptionReader& options) {
  BotSettings settings;
  settings.kind = kind;
  if (kind == BotKind::kRandom || kind == BotKind::kGreedy) return settings;
  settings.budget = read_budget(options, kind != BotKind::kMcts);
  if (kind == BotKind::kMcts) {
    settings.exploration =
        options.real("exploration", settings.exploration, 0, 100, "the constant of UCT, for returns from -1 to 1");
    settings.memory_mb = options.integer("memory_mb", 256, 1, 1 << 16, "megabytes at which the tree stops growing");
    return settings;
  }
  settings.hash_mb = options.integer("hash_mb", 16, 1, 1 << 24, "megabytes for the transposition table");
  settings.threads = options.integer("threads", 1, 1, 256, "threads for alpha-beta; more than one is not reproducible");
  if (kind == BotKind::kEngine) {
    settings.tables = options.flag("tables", false, "use the checkers endgame tables on this machine");
    return settings;
  }
  settings.evaluation = static_cast<EvaluationKind>(
      options.choice("eval", 0, {"best", "material", "none"}, "how positions are judged; material is for checkers"));
  settings.reductions =
      options.flag("reductions", true, "search unlikely moves less; without, the result is minimax's");
  settings.quiescence = options.flag("quiescence", true, "follow captures and threats beyond the depth");
  return settings;
}

// Without a budget a bot gets a number of nodes, not a time, so that its play can be reproduced.
Budget budget_for(const BotSettings& settings, const Game& game) {
  const Budget& given = settings.budget;
  if (given.seconds > 0 || given.nodes > 0 || given.depth > 0) return given;
  const bool simulates = settings.kind == BotKind::kMcts || game.hides_information();
  return {.nodes = simulates ? 10'000U : 100'000U};
}

}  // namespace

Strings Bot::names() { return {"random", "greedy", "alphabeta", "mcts", "engine"}; }

Bot::Bot(std::string_view spec, const Settings& overrides) {
  const Spec parsed = Spec::parse(spec, overrides);
  const size_t kind = parsed.find_name(names(), "bot");
  name_ = names()[kind];
  OptionReader options(name_, parsed.settings);
  settings_ = read_settings(static_cast<BotKind>(kind), options);
  options_ = options.finish();
}

void Bot::check_suits(const Game& game) const {
  const auto refuse = [&](std::string_view reason) {
    throw OptionError(cat(spec(), " can't play ", game.spec(), ": ", reason));
  };
  if (settings_.kind == BotKind::kAlphaBeta && (game.num_players() != 2 || game.hides_information())) {
    refuse("alpha-beta needs two players and nothing hidden; use engine or mcts");
  }
  if (settings_.evaluation == EvaluationKind::kMaterial && game.name() != "checkers")
    refuse("only checkers has material");
  if (settings_.budget.depth > 0 && game.hides_information()) refuse("its rollouts have no depth; give time or nodes");
}

void Bot::forget() {
  if (player_) player_->forget();
}

Found Bot::search(const State& state, uint64_t seed, const Control& control, const Meter::Listener& listener) {
  Meter meter(budget_for(settings_, state.game()), control, listener);
  if (!player_ || game_ != state.game()) {
    check_suits(state.game());
    player_.reset();
    const bool informed = settings_.kind == BotKind::kAlphaBeta || settings_.kind == BotKind::kEngine;
    player_ = (informed ? make_engine : make_baseline)(game_.emplace(state.game()), settings_);
  }
  if (state.result().over())
    throw IllegalMoveError(cat("there is no move to find in ", quote(state.public_text()), ": the game is over"));
  return player_->search(state, seed, meter);
}

}  // namespace playout::api
