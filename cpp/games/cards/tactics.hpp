// Card play without search: the greedy player, and the rollouts that the engine plays with it.
#pragma once

#include "games/cards/rules.hpp"

namespace playout::cards {

// The mover's score minus the mean of the others', if the trick ended with this card; scaled to -1 ... 1.
double greedy_worth(const Rules& rules, const Position& position, uint8_t card);

// Plays `card` and then the rest of the deal, and returns how well the mover then stands in the match, from -1 to 1.
double roll_out_deal(const Rules& rules, Position position, uint8_t card, Dice dice);

}  // namespace playout::cards
