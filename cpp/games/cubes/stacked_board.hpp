// A board of any size, with gravity: one word for each player and level.
#pragma once

#include <algorithm>

#include "base/random.hpp"
#include "games/cubes/shape.hpp"

namespace playout::cubes {

class StackedBoard {
 public:
  using Levels = std::array<uint64_t, kMaxSide>;

  struct Cubes {
    std::array<Levels, kMaxCubePlayers> owned{};
    // The rest follows from `owned`, and is kept up to date for speed.
    std::array<uint64_t, kMaxCubePlayers> tops{};
    std::array<uint8_t, 64> heights{};
    uint64_t full = 0;
    uint64_t key = 0;

    bool operator==(const Cubes&) const = default;
  };

  explicit StackedBoard(const Shape& shape)
      : columns_(shape.columns()),
        height_(shape.height),
        line_(shape.line),
        every_column_(low_bits(columns_)),
        tests_(row_tests(shape, 1)),
        climbs_(cubes::climbs(shape)) {}

  const RowTests& tests() const { return tests_; }
  const FixedList<Climb, 9>& climbs() const { return climbs_; }

  uint64_t room(const Cubes& cubes) const { return every_column_ & ~cubes.full; }
  uint64_t tops(const Cubes& cubes, int player) const { return cubes.tops[player]; }
  int landing(const Cubes& cubes, int column) const { return cubes.heights[column] * columns_ + column; }

  // True if the cube completes a row.
  bool drop(Cubes& cubes, int player, int column) const {
    assert(has_bit(room(cubes), column));
    const int level = put(cubes, player, column);
    return has_row_through(cubes.owned[player], level);
  }

  void lift(Cubes& cubes, int player, int column) const {
    assert(has_bit(tops(cubes, player), column));
    const uint64_t bit = bit64(column);
    const int level = --cubes.heights[column];
    toggle(cubes, player, level, column);
    cubes.full &= ~bit;
    cubes.tops[player] ^= bit;
    // On the ground level this reads the cell just emptied, so it uncovers nobody.
    const int beneath = std::max(level - 1, 0);
    for (int other = 0; other < kMaxCubePlayers; ++other) cubes.tops[other] |= cubes.owned[other][beneath] & bit;
  }

  Gaps gaps(const Cubes& cubes, int player) const {
    const Levels& owned = cubes.owned[player];
    Gaps gaps;
    const auto look = [&](uint64_t starts, int stride, int base, int climb) {
      starts = nearly_rows(starts, line_, stride, [&](int i) { return owned[base + i * climb]; });
      for (int i = 0; starts != 0 && i < line_; ++i)
        add_to(gaps, cubes, player, base + i * climb, std::rotl(starts, i * stride));
    };
    uint32_t levels = 0;  // those on which the player has a cube
    for (int level = 0; level < kMaxSide; ++level) levels |= owned[level] != 0 ? bit32(level) : 0;
    for (const int level : Bits(levels)) {
      if (count_bits(owned[level]) < line_ - 1) continue;
      for (const RowTest& test : tests_) look(test.starts, test.stride, level, 0);
    }
    if (count_bits(levels) < line_ - 1) return gaps;
    for (int base = 0; base + line_ <= height_; ++base) {
      if (count_bits(levels >> base & low_bits(line_)) < line_ - 1) continue;
      for (const Climb& climb : climbs_) look(climb.starts, climb.stride, base, 1);
    }
    return gaps;
  }

  bool owns(const Cubes& cubes, int player, int cell) const {
    assert(cell >= 0 && cell < height_ * columns_);
    return has_bit(cubes.owned[player][cell / columns_], cell % columns_);
  }

  int count(const Cubes& cubes, int player) const {
    int sum = 0;
    for (const uint64_t level : cubes.owned[player]) sum += count_bits(level);
    return sum;
  }

  // For asserts: the cubes can be stacked level by level, and that gives all that is kept beside `owned`.
  bool is_ok(const Cubes& cubes) const {
    Cubes stacked;
    for (int level = 0; level < height_; ++level) {
      for (int player = 0; player < kMaxCubePlayers; ++player) {
        for (const int column : Bits(cubes.owned[player][level])) {
          if (column >= columns_ || put(stacked, player, column) != level) return false;
        }
      }
    }
    return stacked == cubes;
  }

  uint64_t key(const Cubes& cubes) const { return cubes.key; }

  int8_t* write_plane(const Cubes& cubes, int player, int8_t* out) const {
    const Levels& owned = cubes.owned[player];
    const int size = height_ * columns_;
    std::fill_n(out, size, 0);
    for (int level = 0, first = 0; first < size; ++level, first += columns_) {
      if (owned[level] != 0) write_flags(owned[level], columns_, out + first);
    }
    return out + size;
  }

 private:
  // Returns the level.
  [[gnu::always_inline]] int put(Cubes& cubes, int player, int column) const {
    const uint64_t bit = bit64(column);
    const int level = cubes.heights[column]++;
    for (uint64_t& tops : cubes.tops) tops &= ~bit;
    cubes.tops[player] |= bit;
    cubes.full |= level + 1 == height_ ? bit : 0;
    toggle(cubes, player, level, column);
    return level;
  }

  static void toggle(Cubes& cubes, int player, int level, int column) {
    cubes.owned[player][level] ^= bit64(column);
    cubes.key ^= mix((player * kMaxSide + level) * 64 + column);
  }

  // Takes in the cells that rows with a gap have on one level.
  static void add_to(Gaps& gaps, const Cubes& cubes, int player, int level, uint64_t columns) {
    gaps.in_rows |= columns;
    for (const int column : Bits(columns & ~cubes.owned[player][level])) {
      const int rise = level - cubes.heights[column];
      gaps.open |= rise == 0 ? bit64(column) : 0;
      gaps.above |= rise == 1 ? bit64(column) : 0;
      gaps.covered |= rise == -1 ? bit64(column) : 0;
    }
  }

  bool has_row_through(const Levels& owned, int level) const {
    uint64_t rows = 0;
    for (const RowTest& test : tests_) rows |= test.rows_in(owned[level]);
    for (int top = std::max(level, line_ - 1); top < std::min(level + line_, height_); ++top) {
      if (owned[top] == 0) break;
      const int base = top - line_ + 1;
      for (const Climb& climb : climbs_) {
        uint64_t run = climb.starts;
        for (int i = 0; i < line_; ++i) run &= std::rotr(owned[base + i], i * climb.stride);
        rows |= run;
      }
    }
    return rows != 0;
  }

  int columns_;
  int height_;
  int line_;
  uint64_t every_column_;
  RowTests tests_;
  FixedList<Climb, 9> climbs_;
};

}  // namespace playout::cubes
