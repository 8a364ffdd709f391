#pragma once

#include <optional>

#include "algo/simulate.hpp"
#include "api/state.hpp"
#include "base/control.hpp"

namespace playout::api {

// Where the games of a run begin.
struct Setup {
  Game game;
  std::optional<State> state;    // none: new games
  std::optional<int> viewpoint;  // a player of the game

  template <GameRules R>
  Origin<PositionOf<R>> origin() const {
    if (!state) return {};
    return {state->positions<R>().back(), viewpoint};
  }

  // Without history.
  State first_state(uint64_t seed, uint64_t number) const;
};

// In a kernel where there is one.
Simulation simulate(const Setup& setup, GameRange games, const Policies& policies, bool record, const Control& control);

}  // namespace playout::api
