// Text for the cube games: `c4`, `c4-e5`, `pass`, and `c4.1 d4.1/c4.2/1`.
#pragma once

#include "game/notation.hpp"
#include "games/cubes/rules.hpp"

namespace playout::cubes {

template <class Board>
std::string move_text(const Rules<Board>& rules, const PositionOf<Rules<Board>>& position, Move move);
template <class Board>
Move parse_move(const Rules<Board>& rules, const PositionOf<Rules<Board>>& position, std::string_view text);
template <class Board>
std::string position_text(const Rules<Board>& rules, const PositionOf<Rules<Board>>& position);
template <class Board>
PositionOf<Rules<Board>> parse_position(const Rules<Board>& rules, std::string_view text, Dice dice);
template <class Board>
View view_of(const Rules<Board>& rules, const PositionOf<Rules<Board>>& position, std::optional<int> viewer);

}  // namespace playout::cubes
