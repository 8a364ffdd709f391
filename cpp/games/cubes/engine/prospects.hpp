// Each player's rows in the making: those that no other player has a cube in.
#pragma once

#include "games/cubes/engine/windows.hpp"

namespace playout::cubes {

// One player's. Arrays of three are for rows that are one, two and three cubes short.
struct Prospects {
  std::array<int, 3> rows{};
  std::array<int, 3> ready_rows{};  // those of which every gap can be played now
  std::array<int, 2> gaps{};        // the cells that would complete a row, on even and on odd levels

  // Sets of slots, by what a cube dropped there now would do.
  uint64_t wins = 0;       // completes a row
  uint64_t underlies = 0;  // lets the next cube there complete one
  uint64_t threatens = 0;  // leaves a row one short
  uint64_t forks = 0;      // does so in two rows
  uint64_t builds = 0;     // leaves a row two short
  uint64_t builds_twice = 0;

  // Sets of slots, by their top cubes. They are empty in a game without shifting.
  std::array<uint64_t, 3> busy{};  // the player's own, in such a row
  std::array<uint64_t, 2> pins{};  // the others', which alone keep a row from being one or two short
};

using EveryonesProspects = std::array<Prospects, kMaxCubePlayers>;

template <class Board>
class Surveyor {
 public:
  explicit Surveyor(const Rules<Board>& rules)
      : layout_(rules),
        line_(rules.shape().line),
        players_(rules.num_players()),
        can_shift_(rules.shape().can_shift()) {}

  EveryonesProspects survey(const typename Board::Cubes& cubes) const;

 private:
  using Cells = typename Layout<Board>::Cells;

  template <int Line>
  Prospects survey(const Cells& own, const Cells& filled, const Cells& playable, const Cells& tops) const;

  Layout<Board> layout_;
  int line_;
  int players_;
  bool can_shift_;
};

extern template class Surveyor<PackedBoard>;
extern template class Surveyor<StackedBoard>;

}  // namespace playout::cubes
