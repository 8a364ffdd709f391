// Text for the point games: `b2`, `b2-c3`, and `a3 c3/a1 c1/0`.
#pragma once

#include "game/notation.hpp"
#include "games/points/rules.hpp"

namespace playout::points {

std::string move_text(const Rules& rules, const Position& position, Move move);
Move parse_move(const Rules& rules, const Position& position, std::string_view text);
std::string position_text(const Rules& rules, const Position& position);
Position parse_position(const Rules& rules, std::string_view text, Dice dice);
View view_of(const Rules& rules, const Position& position, std::optional<int> viewer);

Strings point_names(const Figure& figure, uint32_t points);
Strings edge_names(const Figure& figure);
// Each player's points, from one list of names a player.
std::array<uint32_t, 2> parse_cubes(const Figure& figure, const Strings& parts);

}  // namespace playout::points
