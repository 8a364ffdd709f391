// Connect Four on up to 8 columns of 7. A column is a byte, so every shift is a constant, the spare bit on top
// keeps rows from wrapping, and swapping the bytes mirrors the board.
#pragma once

#include "games/cubes/shape.hpp"
#include "games/cubes/solver/node.hpp"
#include "games/cubes/solver/transpositions.hpp"

namespace playout::cubes {

class FlatGrid {
 public:
  using Table = WordTable;
  static constexpr int kMostMoves = kMaxSide;

  static bool suits(const Shape& shape) {
    return shape.gravity && shape.depth == 1 && shape.line == 4 && shape.height < kMaxSide;
  }

  explicit FlatGrid(const Shape& shape) : width_(shape.width), unused_bits_(8 * (kMaxSide - shape.width)) {
    floor_ = kEveryColumn >> unused_bits_;
    cells_ = floor_ * low_bits(shape.height);
    top_parity_ = cells_ & floor_ * (shape.height % 2 == 0 ? 0xaa : 0x55);
    for (const std::vector<int>& row : every_row(shape)) {
      for (const int cell : row) ++rows_through_[place_of(cell)];
    }
  }

  // The bit of one of the rules' cells.
  int place_of(int cell) const { return cell % width_ * 8 + cell / width_; }
  void begin_at(const Node& /*root*/) {}

  uint64_t cells() const { return cells_; }
  // The top level and every second one below it.
  uint64_t top_parity() const { return top_parity_; }
  uint64_t playable(uint64_t filled) const { return (filled + floor_) & cells_; }
  static uint64_t beneath(uint64_t cells) { return cells >> 1; }
  static uint64_t column_of(int place) { return uint64_t{0xff} << (place & ~7); }

  // Each column up to and with its lowest stop.
  static uint64_t up_to(uint64_t stops) {
    stops |= kEveryColumn << 7;
    return stops ^ (stops - kEveryColumn);
  }

  // Visits, for each direction, a function that gives the first cells of the rows within a set.
  static void for_each_direction(const auto& visit) {
    visit(rows_in<1>);
    visit(rows_in<7>);
    visit(rows_in<8>);
    visit(rows_in<9>);
  }

  // The cells, empty or not, that would complete a row of `own`, which has just gained a cube.
  uint64_t threats(uint64_t own, int /*place*/, uint64_t /*earlier*/) const {
    return ((own << 1 & own << 2 & own << 3) | gaps<7>(own) | gaps<8>(own) | gaps<9>(own)) & cells_;
  }

  // Below 256: how good a cell is, threats aside.
  int promise(const Node& /*node*/, int place) const { return rows_through_[place]; }

  // The sum marks the top of each column, so no two positions share it.
  uint64_t key(uint64_t own, uint64_t filled) const {
    const uint64_t plain = own + filled;
    return std::min(plain, __builtin_bswap64(plain) >> unused_bits_);
  }

 private:
  static constexpr uint64_t kEveryColumn = 0x0101010101010101;

  template <int Stride>
  static uint64_t rows_in(uint64_t cells) {
    cells &= cells >> Stride;
    return cells & cells >> 2 * Stride;
  }

  template <int Stride>
  static uint64_t gaps(uint64_t own) {
    const uint64_t pairs = own & own >> Stride;
    return (pairs << 2 * Stride & (own << 3 * Stride | own >> Stride)) |
           (pairs >> Stride & (own >> 3 * Stride | own << Stride));
  }

  int width_;
  int unused_bits_;
  uint64_t floor_;
  uint64_t cells_;
  uint64_t top_parity_;
  std::array<uint8_t, 64> rows_through_{};
};

}  // namespace playout::cubes
