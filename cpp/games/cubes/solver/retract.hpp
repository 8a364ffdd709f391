// Moves of a two-player game taken back, for the retrograde solver.
#pragma once

#include "game/solving.hpp"
#include "games/cubes/rules.hpp"

namespace playout::cubes {

template <class Board>
void for_each_parent(const Rules<Board>& rules, PositionOf<Rules<Board>> position, const auto& visit) {
  const Board& board = rules.board();
  const int player = position.mover ^ 1;
  position.mover = static_cast<uint8_t>(player);
  position.winners = 0;
  const bool shifts = rules.shape().can_shift() && !rules.places(position);
  if (shifts && rules.shiftable(position) == 0) visit(position);

  for (const int to : Bits(board.tops(position.cubes, player))) {
    auto parent = position;
    board.lift(parent.cubes, player, to);
    for (const int from : Bits(shifts ? rules.room(parent) & ~bit64(to) : 0)) {
      board.drop(parent.cubes, player, from);
      visit(parent);
      board.lift(parent.cubes, player, from);
    }
    ++parent.in_hand[player];
    visit(parent);
  }
}

static_assert(RetractsMoves<PackedRules> && RetractsMoves<StackedRules>);

}  // namespace playout::cubes
