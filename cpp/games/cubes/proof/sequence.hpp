// What the two searches for threat sequences share.
#pragma once

#include <vector>

#include "games/cubes/rules.hpp"

namespace playout::cubes {

inline constexpr int kMostThreats = 32;

// A win in which each of the attacker's moves threatens to win at once.
struct Sequence {
  Move move;
  int threats;          // at most, before the winning move
  uint64_t slots;       // all that the attacker needs
  uint64_t blocks = 0;  // those that the defender gets

  void add(const Sequence& later, uint64_t block) {
    threats = std::max(threats, later.threats + 1);
    slots |= later.slots | block;
    blocks |= later.blocks | block;
  }
};

// The state of a search for one.
struct Hunt {
  static constexpr size_t kVisits = 1 << 11;

  struct Visit {
    uint64_t hash = 0;
    uint64_t round = 0;
  };

  int most_threats = kMostThreats;
  uint64_t nodes = 0;
  uint64_t last_node = 0;
  uint64_t round = 0;
  bool wanted_a_leap = false;
  // The attacker's moves in the last sequence. Most replies leave it standing, so it is tried first.
  std::array<uint8_t, kMostThreats> killers{};
  std::vector<Visit> visits = std::vector<Visit>(kVisits);

  // False if the budget is spent, or this round has failed there.
  bool enter(uint64_t hash, int ply) {
    Visit& seen = visits[hash % kVisits];
    if (ply == most_threats || ++nodes >= last_node || (seen.hash == hash && seen.round == round)) return false;
    seen = {hash, round};
    return true;
  }

  void succeed(uint64_t hash, int ply, int killer) {
    visits[hash % kVisits] = {};
    killers[ply] = static_cast<uint8_t>(killer);
  }
};

}  // namespace playout::cubes
