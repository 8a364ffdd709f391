// What proof-number search does at a new position: it settles it by a threat sequence, or lists the moves to try.
#pragma once

#include "games/cubes/proof/threat_search.hpp"

namespace playout::cubes {

struct Branch {
  Move move;
  uint16_t handicap;  // lasts, unlike the estimate
  uint32_t number;    // a first estimate of the proof number
};

struct Expansion {
  std::optional<bool> attacker_wins = {};  // false says only that the search should give the position up
  std::vector<Branch> branches = {};
};

// The attacker's likely moves.
Expansion expand_attack(RowBoard& board, ThreatSearch& threats);
// All the defender's moves, but for those that are shown to lose to a threat sequence.
Expansion expand_defence(RowBoard& board, ThreatSearch& threats);

}  // namespace playout::cubes
