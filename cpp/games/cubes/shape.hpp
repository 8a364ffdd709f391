// The geometry of a cube board, and the directions that rows run in.
#pragma once

#include <array>
#include <vector>

#include "base/bits.hpp"
#include "base/fixed_list.hpp"

namespace playout::cubes {

inline constexpr int kMaxSide = 8;
inline constexpr int kMaxCubePlayers = 4;
inline constexpr uint64_t kEverySlot = ~uint64_t{0};

// Column x + y * width; cell column + level * columns. A slot is what a move names: a column, or a cell
// where there is no gravity. There are at most 64 slots.
struct Shape {
  int players = 2;
  int width = 8;
  int depth = 8;
  int height = 8;
  int line = 5;
  int cubes = 12;
  bool gravity = true;
  int draw_after = 200;

  int columns() const { return width * depth; }
  int cells() const { return columns() * height; }
  int slots() const { return gravity ? columns() : cells(); }
  bool can_shift() const { return cubes * players < cells(); }
};

struct Step {
  int x;
  int y;
  int z;
};

// One of each pair of opposite directions: the 4 level ones, then the 9 that rise.
inline constexpr auto kSteps = [] {
  std::array<Step, 13> steps{};
  for (int i = 0; i < 13; ++i) steps[i] = {(i + 14) % 3 - 1, (i + 14) / 3 % 3 - 1, (i + 14) / 9 - 1};
  return steps;
}();

// Every row of `line` cells on the board, as its cells. Slow and plain: for text and for building tables.
std::vector<std::vector<int>> every_row(const Shape& shape);
// The same as sets, on a board of at most 64 cells.
std::vector<uint64_t> row_masks(const Shape& shape);

// Where each slot goes. Levels stay as they are.
using SlotMap = std::array<uint8_t, 64>;

// Every way to swap and reverse axes that keeps the board's sides and its gravity, the identity first.
std::vector<SlotMap> turns_and_mirrors(const Shape& shape);

// Those, and what else keeps every row a row: a 4x4x4 board can also be turned inside out, which makes 192.
std::vector<SlotMap> automorphisms(const Shape& shape);

// Finds rows in one direction within one word. Three shifts double a run up to a length of eight.
struct RowTest {
  uint64_t starts;  // the cells from which a whole row stays on the board
  int stride;
  std::array<int, 3> shifts;

  uint64_t rows_in(uint64_t cells) const {
#pragma GCC unroll 3
    for (const int shift : shifts) cells &= cells >> shift;
    return cells & starts;
  }
};

using RowTests = FixedList<RowTest, 13>;

// The tests for the lowest `levels` levels, which must fit one word.
RowTests row_tests(const Shape& shape, int levels);

// A direction that climbs one level a step.
struct Climb {
  uint64_t starts;  // the columns from which a whole row stays on the board
  int stride;       // columns a step, modulo 64
};

FixedList<Climb, 9> climbs(const Shape& shape);

// The starts of the rows that lack at most one cube. Cell i of a row lies i strides on in cubes(i).
inline uint64_t nearly_rows(uint64_t starts, int line, int stride, const auto& cubes) {
  uint64_t whole = starts & cubes(0);
  for (int i = 1; i < line; ++i) {
    const uint64_t cells = std::rotr(cubes(i), i * stride);
    starts = (starts & cells) | whole;
    whole &= cells;
  }
  return starts;
}

// A gap is the one cell that a player lacks in a row. These are sets of slots.
struct Gaps {
  uint64_t open = 0;     // the next cube lands on a gap
  uint64_t above = 0;    // the one after that does
  uint64_t covered = 0;  // the top cube lies in a gap
  uint64_t in_rows = 0;  // some cell belongs to a row with a gap
};

}  // namespace playout::cubes
