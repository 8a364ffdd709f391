// What a game may offer the retrograde solver, as free functions in its namespace. It needs none of them.
#pragma once

#include "game/rules.hpp"

namespace playout {

// A smaller form of a two-player position whose draw counter is 0.
template <class R>
concept PacksPositions = GameRules<R> && requires(const R& rules, PositionOf<R> position) {
  { unpack(rules, pack(rules, position)) } -> std::same_as<PositionOf<R>>;
};

// Visits a position once for each move that leads from it to this one, draw counters aside. It may also visit
// positions that are over or impossible.
template <class R>
concept RetractsMoves = GameRules<R> && requires(const R& rules, PositionOf<R> position) {
  for_each_parent(rules, position, [](const PositionOf<R>&) {});
};

// Solving ignores draw_after, so its positions never count towards it.
template <GameRules R>
PositionOf<R> uncounted(const R& rules, PositionOf<R> position) {
  rules.clear_draw_counter(position);
  return position;
}

template <GameRules R>
PositionOf<R> uncounted_after(const R& rules, PositionOf<R> position, MoveOf<R> move) {
  rules.apply(position, move);
  rules.clear_draw_counter(position);
  return position;
}

}  // namespace playout
