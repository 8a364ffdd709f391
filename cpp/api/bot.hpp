// A native player of any game, named by a spec such as `engine:time=0.1`.
#pragma once

#include <memory>
#include <optional>

#include "api/bots/player.hpp"
#include "api/state.hpp"

namespace playout::api {

// It keeps its tables from move to move, and serves one thread at a time.
class Bot {
 public:
  static Strings names();
  explicit Bot(std::string_view spec, const Settings& overrides = {});

  const std::string& name() const { return name_; }
  const Options& options() const { return options_; }
  std::string spec() const { return spec_text(name_, options_, false); }
  bool uses_tables() const { return settings_.tables; }

  // Throws OptionError.
  void check_suits(const Game& game) const;
  // Cheap. The next search goes exactly as a new bot's would.
  void forget();
  // If `control` is stopped, returns the best so far. `listener` hears of each improvement, on this thread.
  Found search(const State& state, uint64_t seed, const Control& control, const Meter::Listener& listener = {});

 private:
  std::string name_;
  Options options_;
  BotSettings settings_;
  std::optional<Game> game_;  // the one that `player_` is for, and whose rules it refers to
  std::unique_ptr<Player> player_;
};

}  // namespace playout::api
