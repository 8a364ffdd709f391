// A bound that needs no search. The player who is not to move can answer every cube by playing on top of it,
// which shares out the empty cells in advance (Allis's claimeven). If the mover's share holds no row, the mover
// can't win.
#pragma once

#include "games/cubes/solver/bounds.hpp"
#include "games/cubes/solver/node.hpp"

namespace playout::cubes {

// The mover's best score, where the follower takes `followed` and the mover the rest of `live`.
template <class Grid>
int ceiling_of_shares(const Grid& grid, const Node& node, uint64_t live, uint64_t followed) {
  const uint64_t own = node.own | (live & ~followed);
  const uint64_t enemy = node.enemy() | followed;
  uint64_t wins = 0;
  uint64_t losses = 0;
  grid.for_each_direction([&](const auto& rows_in) {
    // A row straight above one of the follower's comes too late.
    const uint64_t enemy_rows = rows_in(enemy);
    wins |= rows_in(own) & grid.up_to(enemy_rows);
    losses |= enemy_rows;
  });
  if (wins != 0) return Bounds::kWidest;
  return losses == 0 ? 0 : -1 - count_bits(grid.cells() & ~(node.filled | live)) / 2;
}

// `live` holds an even number of cells, and `upper` every second one from the top of each column. A column with
// an odd number leaves its lowest cell over: the follower answers one of those with another.
template <class Grid>
int ceiling_of_pairs(const Grid& grid, const Node& node, uint64_t live, uint64_t upper) {
  const uint64_t left_over = grid.playable(node.filled) & upper;
  const uint64_t followed = live & upper & ~left_over;
  if (count_bits(left_over) == 2) {
    const uint64_t first = left_over & -left_over;
    const int ceiling = ceiling_of_shares(grid, node, live, followed | first);
    return ceiling > 0 ? ceiling
                       : std::max(ceiling, ceiling_of_shares(grid, node, live, followed | (left_over ^ first)));
  }
  return ceiling_of_shares(grid, node, live, followed);
}

// The most that the mover can score.
template <class Grid>
int follow_up_ceiling(const Grid& grid, const Node& node, int empties) {
  // Play never gets past a threat in the follower's share, unless the mover can block it now.
  const uint64_t waiting = node.dangers & ~grid.playable(node.filled);
  const uint64_t live = grid.cells() & ~node.filled & grid.up_to(waiting & grid.top_parity());
  if (empties % 2 == 0) return ceiling_of_pairs(grid, node, live, grid.top_parity());

  // A threat on one of the other levels cuts an odd number of cells off its column, which evens the count.
  const uint64_t odd_threats = waiting & live & ~grid.top_parity();
  for (const int place : Bits(odd_threats & grid.up_to(odd_threats))) {
    const int ceiling =
        ceiling_of_pairs(grid, node, live & grid.up_to(bit64(place)), grid.top_parity() ^ grid.column_of(place));
    if (ceiling <= 0) return ceiling;
  }
  return Bounds::kWidest;
}

}  // namespace playout::cubes
