// The name and options of the card game.
#pragma once

#include <variant>

#include "game/options.hpp"
#include "games/cards/notation.hpp"

namespace playout::cards {

struct Family {
  using AnyRules = std::variant<Rules>;
  static Strings names() { return {"null_und_nichtig"}; }

  static AnyRules make(std::string_view /*unused*/, OptionReader& options) {
    const int players = options.integer("players", 4, 3, kMaxPlayers, "how many play");
    const int deals = options.integer("deals", players, 1, 100, "deals in a match; by default as many as players");
    return Rules(players, deals);
  }
};

}  // namespace playout::cards
