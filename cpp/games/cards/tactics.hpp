// The rollouts of the card engine, which mix wary, greedy and random play.
#pragma once

#include "games/cards/rules.hpp"

namespace playout::cards {

// Plays `card` and then the rest of the deal, and returns how well the mover then stands in the match, from -1 to 1.
double roll_out_deal(const Rules& rules, Position position, uint8_t card, Dice dice);

}  // namespace playout::cards
