// A run of random games, and the counts that sum it up.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "game/result.hpp"

namespace playout {

// Only integers, so that adding tallies in any order gives one result.
struct Tally {
  std::array<uint64_t, 1 << kMaxPlayers> by_winners{};
  std::array<uint64_t, kOutcomeNames.size()> by_outcome{};
  std::array<uint64_t, kMaxPlayers> points{};
  std::vector<uint64_t> by_length;

  void add(Result result, size_t plies, uint64_t games = 1) {
    assert(result.over() || games == 0);
    if (games == 0) return;
    if (plies >= by_length.size()) by_length.resize(plies + 1);
    by_length[plies] += games;
    by_winners[result.winners] += games;
    by_outcome[static_cast<size_t>(result.outcome)] += games;
  }

  void add(const Tally& other) {
    const auto add_each = [](auto& sums, const auto& terms) {
      for (size_t i = 0; i < terms.size(); ++i) sums[i] += terms[i];
    };
    if (other.by_length.size() > by_length.size()) by_length.resize(other.by_length.size());
    add_each(by_winners, other.by_winners);
    add_each(by_outcome, other.by_outcome);
    add_each(points, other.points);
    add_each(by_length, other.by_length);
  }

  bool operator==(const Tally&) const = default;
};

// Games `first` ... `first + count - 1` of a seed.
struct GameRange {
  uint64_t seed = 0;
  uint64_t first = 0;
  uint64_t count = 0;
};

// Where each game of a run begins.
template <class Position>
struct Origin {
  std::optional<Position> position;  // none: a new game, freshly dealt
  std::optional<int> viewpoint;      // a player: what they can't see is drawn afresh for each game
};

}  // namespace playout
