// What a run plays. Each of its games depends on nothing but the plan and its own number.
#pragma once

#include <string>
#include <vector>

#include "api/runs/adjudication.hpp"
#include "api/runs/clock.hpp"
#include "api/runs/simulate.hpp"

namespace playout::api {

struct Plan {
  Setup setup;
  uint64_t seed = 0;
  // Game `n` seats the players `seatings[n % seatings.size()]`.
  std::vector<std::vector<int>> seatings;
  // This many games in a row share their deals and their opening.
  int games_an_opening = 1;
  // Where there are any, games go on from these in turn, history and all, and not from the setup.
  std::vector<State> openings = {};
  // The random moves that follow. They stop short of one that would end the game.
  int opening_plies = 0;
  Variety variety = {};
  std::optional<GameClock> clock = {};  // each seat's
  bool repetition_draws = false;
  bool proven_draws = false;
  std::string cache = {};  // the folder of the endgame tables
  std::optional<Adjudication> adjudication = {};
  bool keeps_stats = false;

  // The result by the rules or, where they would go on, a draw that the position alone decides.
  Result adjudicate(const State& state) const;
};

}  // namespace playout::api
