// Moves taken back, for the retrograde solver.
#pragma once

#include "game/solving.hpp"
#include "games/points/rules.hpp"

namespace playout::points {

void for_each_parent(const Rules& rules, const Position& position, const auto& visit) {
  const Figure& figure = rules.figure();
  const int player = position.mover ^ 1;
  const auto visit_with = [&](uint32_t changed) {
    Position parent = position;
    parent.cubes[player] ^= changed;
    parent.mover = static_cast<uint8_t>(player);
    visit(parent);
  };
  const bool placed = count_bits(position.cubes[player]) <= figure.cubes_to_place;
  const uint32_t origins = rules.in_hand(position, player) == 0 ? rules.vacant(position) : 0;
  for (const int to : Bits(position.cubes[player])) {
    if (placed) visit_with(bit32(to));
    for (const int from : Bits(figure.neighbours[to] & origins)) visit_with(bit32(to) | bit32(from));
  }
}

static_assert(RetractsMoves<Rules>);

}  // namespace playout::points
