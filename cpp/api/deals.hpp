// The present deal of a state. In a game without deals, all but `plies_left` throw NotationError.
#pragma once

#include "api/state.hpp"
#include "game/deals.hpp"

namespace playout::api::deals {

// 0 in a game without deals.
int plies_left(const State& state);
Deal hands(const State& state);
// The state itself if the players hold these hands. Otherwise its history starts afresh, since no seed leads there.
State replace_hands(const State& state, const Deal& deal);
View preview(const State& state, int action);

}  // namespace playout::api::deals
