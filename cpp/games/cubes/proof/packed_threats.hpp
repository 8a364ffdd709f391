// Threat sequences on a board of one word, where no cube ever shifts. Every threat then has one answer, and the rows
// are masks. It is several times as fast as the general search.
#pragma once

#include "games/cubes/proof/row_board.hpp"
#include "games/cubes/proof/sequence.hpp"

namespace playout::cubes {

class PackedThreats {
 public:
  static bool suits(const Shape& shape) { return shape.cells() <= 64 && !shape.can_shift(); }
  explicit PackedThreats(const Shape& shape);

  // One round of the search. The mover has no win at once.
  std::optional<Sequence> find(const RowBoard& board, int leaps, Hunt& hunt);

 private:
  // The attacker is to move. A gap is the one empty cell of a row.
  struct Node {
    uint64_t own;
    uint64_t enemy;
    uint64_t gaps;
    uint64_t enemy_gaps;
    size_t first_pair;
    size_t new_pairs;  // from here on they come of the last cube
    size_t end_of_pairs;
  };

  uint64_t playable(uint64_t filled) const { return (filled << 1 << (slots_ - 1) | floor_) & cells_ & ~filled; }
  uint64_t slot_of(uint64_t cell) const { return bit64(first_bit(cell) % slots_); }
  std::optional<Sequence> attack(const Node& node, int ply, int leaps, Hunt& hunt);
  std::optional<Sequence> threaten(const Node& node, uint64_t cell, int ply, int leaps, Hunt& hunt);

  int slots_;
  uint64_t floor_;
  uint64_t cells_;
  std::vector<uint64_t> rows_;
  std::array<std::vector<uint64_t>, 64> rows_through_;
  // A stack with each node's pairs: the two empty cells of a row that is otherwise the attacker's.
  std::vector<uint64_t> pairs_;
};

}  // namespace playout::cubes
