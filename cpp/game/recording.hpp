// Every action of a run of games.
#pragma once

#include <vector>

#include "base/memory.hpp"
#include "game/result.hpp"

namespace playout {

// Whole games, one after another.
struct Recording {
  std::vector<std::int16_t> actions;
  std::vector<int64_t> offsets{0};
  std::vector<uint8_t> winners;
  std::vector<uint8_t> outcomes;

  void end_game(Result result) {
    offsets.push_back(static_cast<int64_t>(actions.size()));
    winners.push_back(result.winners);
    outcomes.push_back(static_cast<uint8_t>(result.outcome));
  }

  void append(const Recording& other) {
    const int64_t base = offsets.back();
    actions.insert(actions.end(), other.actions.begin(), other.actions.end());
    winners.insert(winners.end(), other.winners.begin(), other.winners.end());
    outcomes.insert(outcomes.end(), other.outcomes.begin(), other.outcomes.end());
    for (size_t game = 1; game < other.offsets.size(); ++game) offsets.push_back(base + other.offsets[game]);
  }

  static void require_room(uint64_t games, double plies_a_game) {
    require_memory(static_cast<double>(games) * (16 + 2 * plies_a_game), "recording these games",
                   "record fewer at a time, with first_game");
  }
};

}  // namespace playout
