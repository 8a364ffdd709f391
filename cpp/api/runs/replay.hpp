// What can be made of a run's recorded games afterwards.
#pragma once

#include "algo/replay.hpp"
#include "api/runs/simulate.hpp"

namespace playout::api {

// Where the recorded games begin.
struct Starts {
  Setup setup;
  uint64_t seed = 0;
  uint64_t first_game = 0;
  // If there are any, each game's position, padded with zeros to `width`. They outlive a change of the shuffle.
  std::string_view texts = {};
  size_t width = 0;

  State state(size_t game) const;
};

// The counts of the games, which it checks move by move.
Tally recount(const Starts& starts, const RecordedGames& games, int threads, Control& control);

// Writes `rows` rows.
void write_samples(const Starts& starts, const RecordedGames& games, size_t rows, SampleViews views, int threads,
                   Control& control);

}  // namespace playout::api
