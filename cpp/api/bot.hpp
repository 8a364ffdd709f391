// A built-in bot for any game, named by a spec such as `engine:time=0.1`.
#pragma once

#include <memory>
#include <optional>

#include "api/bots/searcher.hpp"
#include "api/root.hpp"
#include "game/policy.hpp"

namespace playout::api {

struct BuiltInBot;

// It keeps what it has learned from move to move, and serves one thread at a time.
class Bot {
 public:
  static Strings names();
  // If it `uses_tables`, it finds them under the folder `cache`.
  explicit Bot(std::string_view spec, const Settings& overrides = {}, std::string cache = {});

  std::string_view name() const;
  const Options& options() const { return options_; }
  std::string spec() const { return spec_text(name(), options_, false); }
  bool uses_tables() const { return settings_.tables && settings_.level == kFullStrength; }
  // A move takes microseconds, so it is not worth a thread.
  bool instant() const;
  std::optional<Policy> policy() const;
  // Whether its moves depend on the seed in every game.
  bool uses_chance() const;

  // Those that are not at their default, and change nothing in this game. Throws OptionError if it can't play it.
  Strings ignored_options(const Game& game) const;
  // Cheap. The next search goes exactly as a new bot's would.
  void forget();
  // If `control` is stopped, returns the best so far. `listener` hears of each improvement, on this thread.
  // `cap` holds beside the bot's own budget.
  Found search(const State& state, uint64_t seed, const Control& control, const Meter::Listener& listener = {},
               const Budget& cap = {}, int lines = 1, const Meter::Poll& poll = {});
  // Searches each state as a new bot would, on up to `threads` threads. `control` advances by one for each. If it is
  // stopped, only the states before the first unfinished one have results.
  std::vector<Found> search_all(const std::vector<Root>& roots, int lines, int threads, Control& control) const;

 private:
  Bot(const BuiltInBot* row, Options options, BotSettings settings)
      : row_(row), options_(std::move(options)), settings_(std::move(settings)) {}

  SearchMethod method_for(const Game& game) const;

  const BuiltInBot* row_;
  Options options_;
  BotSettings settings_;
  std::optional<Game> game_;  // the one that the next two are for, and whose rules they refer to
  SearchMethod method_;
  std::unique_ptr<Searcher> searcher_;
};

}  // namespace playout::api
