// Each player's rows in the making: those that no other player has a cube in.
#pragma once

#include "games/cubes/engine/windows.hpp"

namespace playout::cubes {

// Sets of slots, by what a cube dropped there now would do for one player.
struct Prospects {
  int score = 0;
  uint64_t wins = 0;       // completes a row
  uint64_t underlies = 0;  // lets the next cube there complete one
  uint64_t threatens = 0;  // leaves a row one short
  uint64_t forks = 0;      // does so in two rows
  uint64_t builds = 0;     // leaves a row two short
  uint64_t builds_twice = 0;
  uint64_t busy = 0;  // the slots of the player's own cubes in rows at most two short
};

using EveryonesProspects = std::array<Prospects, kMaxCubePlayers>;

template <class Board>
class Surveyor {
 public:
  explicit Surveyor(const Rules<Board>& rules)
      : layout_(rules), line_(rules.shape().line), players_(rules.num_players()) {}

  EveryonesProspects survey(const typename Board::Cubes& cubes) const;

 private:
  using Cells = typename Layout<Board>::Cells;

  template <int Line>
  Prospects survey(const Cells& own, const Cells& filled, const Cells& playable) const;

  Layout<Board> layout_;
  int line_;
  int players_;
};

extern template class Surveyor<PackedBoard>;
extern template class Surveyor<StackedBoard>;

}  // namespace playout::cubes
