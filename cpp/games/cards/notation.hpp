// Text for Null & nichtig. A position is the hands and the leader, then named fields for whatever differs
// from the start of a match: `B0 B3 .../G1 .../.../0/finished=1/totals=20 31 8/piles=B4 R2;;/seed=7`.
#pragma once

#include "game/deals.hpp"
#include "game/notation.hpp"
#include "games/cards/rules.hpp"

namespace playout::cards {

std::string move_text(const Rules& rules, const Position& position, uint8_t card);
uint8_t parse_move(const Rules& rules, const Position& position, std::string_view text);
std::string position_text(const Rules& rules, const Position& position);
Position parse_position(const Rules& rules, std::string_view text, Dice dice);
View view_of(const Rules& rules, const Position& position, std::optional<int> viewer);
// The position without its hands and seed, for messages.
std::string public_text(const Rules& rules, const Position& position);

int plies_left_in_deal(const Rules& rules, const Position& position);
Deal hands_of(const Rules& rules, const Position& position);
Position with_hands(const Rules& rules, const Position& position, const Deal& deal);
View table_after(const Rules& rules, Position position, uint8_t card);

std::string card_name(int card);
// Takes folded text.
uint8_t parse_card(std::string_view text);

}  // namespace playout::cards
