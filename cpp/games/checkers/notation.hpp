// Text for checkers: moves such as `c3-d4` and `15x24x31`, and positions in PDN's FEN.
#pragma once

#include "game/notation.hpp"
#include "games/checkers/huffing.hpp"
#include "games/checkers/rules.hpp"

namespace playout::checkers {

std::string square_name(const Variant& variant, Square square);
// Takes folded text in either naming: `c3` or `22`.
Square parse_square(std::string_view text);
// The folded fields of a FEN, which may end in a dot and may still be in its quotes or its PDN tag.
Strings fen_fields(std::string_view text);
// Ascending, in the variant's naming.
std::vector<Square> in_text_order(const Variant& variant, uint32_t squares);

std::string move_text(const Rules& rules, const Position& position, Move move);
Move parse_move(const Rules& rules, const Position& position, std::string_view text);
std::string position_text(const Rules& rules, const Position& position);
Position parse_position(const Rules& rules, std::string_view text, Dice dice);
View view_of(const Rules& rules, const Position& position, std::optional<int> viewer);

std::string move_text(const HuffingRules& rules, const HuffingRules::Position& position, HuffingRules::Move move);
HuffingRules::Move parse_move(const HuffingRules& rules, const HuffingRules::Position& position, std::string_view text);
std::string position_text(const HuffingRules& rules, const HuffingRules::Position& position);
HuffingRules::Position parse_position(const HuffingRules& rules, std::string_view text, Dice dice);
View view_of(const HuffingRules& rules, const HuffingRules::Position& position, std::optional<int> viewer);

// The one of `allowed` that the text names.
Move choose_move(const Rules& rules, const Position& position, const MoveList& allowed, std::string_view text);

static_assert(HasNotation<Rules> && HasNotation<HuffingRules>);

}  // namespace playout::checkers
