// The name, options and facts of the card game.
#pragma once

#include <variant>

#include "game/facts.hpp"
#include "game/options.hpp"
#include "games/cards/notation.hpp"

namespace playout::cards {

struct Family {
  using AnyRules = std::variant<Rules>;
  static Strings names() { return {"null_und_nichtig"}; }

  static AnyRules make(std::string_view /*unused*/, OptionReader& options) {
    const int players = options.integer("players", 4, kFewestPlayers, kMaxPlayers, "how many play");
    const int deals = options.integer("deals", players, 1, 100, "deals in a match; by default as many as players");
    return Rules(players, deals);
  }

  static Facts facts(const Rules& rules) {
    return {.seats = Seats::numbered(rules.num_players()),
            .fewest_players = kFewestPlayers,
            .most_players = kMaxPlayers,
            .opening_plies = 0,  // the deals vary the games
            .longest_game = kHandSize * rules.num_players() * rules.num_deals()};
  }
};

static_assert(HasDeals<Rules>);

}  // namespace playout::cards
