// What the two searches for threat sequences share.
#pragma once

#include <functional>
#include <optional>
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

// Where a cube would make a threat: sets of slots, or of cells.
struct Threats {
  uint64_t all = 0;
  uint64_t forks = 0;
  uint64_t dependent = 0;  // on the attacker's last cube

  void add(uint64_t places, bool depends) {
    forks |= all & places;
    all |= places;
    dependent |= depends ? places : 0;
  }
};

// The state of a search for one.
struct Hunt {
  static constexpr size_t kVisits = 1 << 11;
  static constexpr uint64_t kNodesPerCheck = 16;

  struct Visit {
    uint64_t hash = 0;
    uint64_t round = 0;
  };

  int most_threats = kMostThreats;
  uint64_t nodes = 0;
  uint64_t last_node = 0;
  uint64_t round = 0;
  bool wanted_a_leap = false;
  std::function<bool()> may_go_on;  // asked now and then, if there is one
  bool interrupted = false;
  // The attacker's moves in the last sequence. Most replies leave it standing, so it is tried first.
  std::array<uint8_t, kMostThreats> killers{};
  std::vector<Visit> visits = std::vector<Visit>(kVisits);

  // False if the budget is spent, or this round has failed there.
  bool enter(uint64_t hash, int ply) {
    if (nodes % kNodesPerCheck == 0 && may_go_on && !interrupted && !may_go_on()) {
      interrupted = true;
      last_node = 0;
    }
    Visit& seen = visits[hash % kVisits];
    if (ply == most_threats || ++nodes >= last_node || (seen.hash == hash && seen.round == round)) return false;
    seen = {hash, round};
    return true;
  }

  // The first sequence that follow(place, leaps left) finds, at a position that was entered. A threat costs a leap
  // unless it is a fork, the killer or dependent, and those are tried first, in that order.
  std::optional<Sequence> try_each(const Threats& threats, uint64_t hash, int ply, int leaps, const auto& follow) {
    const uint64_t killer = bit64(killers[ply]);
    const uint64_t free = threats.forks | killer | threats.dependent;
    uint64_t left = leaps > 0 ? threats.all : threats.all & free;
    wanted_a_leap |= left != threats.all;
    while (left != 0) {
      uint64_t best = left;
      for (const uint64_t sooner : {threats.dependent, killer, threats.forks})
        best = (left & sooner) != 0 ? left & sooner : best;
      const int place = first_bit(best);
      if (const std::optional<Sequence> found = follow(place, leaps - (has_bit(free, place) ? 0 : 1))) {
        visits[hash % kVisits] = {};
        killers[ply] = static_cast<uint8_t>(place);
        return found;
      }
      left ^= bit64(place);
    }
    return std::nullopt;
  }
};

}  // namespace playout::cubes
