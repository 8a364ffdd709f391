// Any board of at most 64 cells, in the rules' own layout. flat_grid.hpp says what each method is for.
#pragma once

#include <vector>

#include "games/cubes/shape.hpp"
#include "games/cubes/solver/node.hpp"
#include "games/cubes/solver/transpositions.hpp"

namespace playout::cubes {

class AnyGrid {
 public:
  using Table = PairTable;
  static constexpr int kMostMoves = 64;

  explicit AnyGrid(const Shape& shape);

  static int place_of(int cell) { return cell; }
  // Picks the symmetries that keys use. Only those of the root are likely to meet again below it.
  void begin_at(const Node& root);

  uint64_t cells() const { return cells_; }
  uint64_t top_parity() const { return top_parity_; }
  uint64_t playable(uint64_t filled) const { return (over(filled) | floor_) & cells_ & ~filled; }
  uint64_t beneath(uint64_t cells) const { return cells >> 1 >> (slots_ - 1); }
  uint64_t column_of(int place) const { return first_column_ << place % slots_; }

  uint64_t up_to(uint64_t stops) const {
    uint64_t beyond = 0;
    for (stops = over(stops); stops != 0; stops = over(stops)) beyond |= stops;
    return ~beyond;
  }

  void for_each_direction(const auto& visit) const {
    for (const RowTest& test : tests_) visit([&](uint64_t cells) { return test.rows_in(cells); });
  }

  uint64_t threats(uint64_t own, int place, uint64_t earlier) const {
    for (const uint64_t row : rows_through_[place]) {
      const uint64_t missing = row & ~own;
      earlier |= (missing & (missing - 1)) == 0 ? missing : 0;
    }
    return earlier;
  }

  // Rows that the cell extends, or blocks, count for more the fuller they are.
  int promise(const Node& node, int place) const {
    int sum = 0;
    for (const uint64_t row : rows_through_[place]) {
      const int own = count_bits(row & node.own);
      const int enemy = count_bits(row & node.enemy());
      sum += (enemy == 0 ? 1 + 2 * own : 0) + (own == 0 ? 1 + 2 * enemy : 0);
    }
    return std::min(sum, 255);
  }

  Table::Key key(uint64_t own, uint64_t filled) const {
    Table::Key least{filled, own};
    if (count_bits(filled) > symmetric_until_) return least;
    for (const Symmetry& symmetry : in_use_) least = std::min(least, {moved(filled, symmetry), moved(own, symmetry)});
    return least;
  }

 private:
  using Symmetry = std::array<uint8_t, 64>;  // where each cell goes

  static uint64_t moved(uint64_t cells, const Symmetry& symmetry) {
    uint64_t image = 0;
    for (const int cell : Bits(cells)) image |= bit64(symmetry[cell]);
    return image;
  }

  // In two steps, since a board without gravity is one level of up to 64 slots.
  uint64_t over(uint64_t cells) const { return cells << 1 << (slots_ - 1); }

  int slots_;
  uint64_t floor_;
  uint64_t cells_;
  uint64_t top_parity_ = 0;
  uint64_t first_column_ = 0;
  RowTests tests_;
  std::array<std::vector<uint64_t>, 64> rows_through_;
  std::vector<Symmetry> symmetries_;
  std::vector<Symmetry> in_use_;
  int symmetric_until_ = -1;
};

}  // namespace playout::cubes
