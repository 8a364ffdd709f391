// Games that are played in deals. A record holds each deal card by card, and OpenSpiel deals the cards itself.
#pragma once

#include "game/notation.hpp"

namespace playout {

// The names of each player's cards.
using Deal = std::vector<Strings>;

// These are free functions in the game's namespace, like those of HasNotation.
template <class R>
concept HasDeals = HasNotation<R> && requires(const R& rules, PositionOf<R> position, MoveOf<R> move, Deal deal) {
  { plies_left_in_deal(rules, position) } -> std::same_as<int>;
  { hands_of(rules, position) } -> std::same_as<Deal>;
  // Throws NotationError unless the players could hold these cards here.
  { with_hands(rules, position, deal) } -> std::same_as<PositionOf<R>>;
  // What everyone sees after the move, before a finished deal is scored and cleared away.
  { table_after(rules, position, move) } -> std::same_as<View>;
};

}  // namespace playout
