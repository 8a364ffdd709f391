// What a run of games leaves behind: counts, and on request every action.
#pragma once

#include "game/recording.hpp"
#include "game/rules.hpp"

namespace playout {

struct Simulation {
  Tally tally;
  Recording recording;

  void append(const Simulation& other) {
    tally.add(other.tally);
    recording.append(other.recording);
  }
};

template <GameRules R>
void add_finished_game(const R& rules, const PositionOf<R>& last, size_t plies, Tally& tally) {
  tally.add(rules.result(last), plies);
  if constexpr (ScoresPoints<R>) {
    for (int player = 0; player < rules.num_players(); ++player) tally.points[player] += rules.points(last, player);
  }
}

}  // namespace playout
