#include "games/cubes/shape.hpp"

#include <algorithm>
#include <numeric>

namespace playout::cubes {
namespace {

int stride_of(const Shape& shape, Step step) { return step.x + step.y * shape.width + step.z * shape.columns(); }

bool row_fits(const Shape& shape, int levels, int cell, Step step) {
  const auto within = [&](int start, int delta, int size) {
    const int end = start + delta * (shape.line - 1);
    return end >= 0 && end < size;
  };
  return within(cell % shape.width, step.x, shape.width) &&
         within(cell / shape.width % shape.depth, step.y, shape.depth) &&
         within(cell / shape.columns(), step.z, levels);
}

uint64_t starts_among(const Shape& shape, int levels, int cells, Step step) {
  uint64_t starts = 0;
  for (int cell = 0; cell < cells; ++cell) starts |= row_fits(shape, levels, cell, step) ? bit64(cell) : 0;
  return starts;
}

// `to` takes a cell's file, rank and level to those of its image.
SlotMap map_slots(const Shape& shape, const auto& to) {
  SlotMap map{};
  for (int slot = 0; slot < shape.slots(); ++slot) {
    const auto [x, y, z] = to(std::array{slot % shape.width, slot / shape.width % shape.depth, slot / shape.columns()});
    map[slot] = static_cast<uint8_t>(x + y * shape.width + z * shape.columns());
  }
  return map;
}

void add_if_new(std::vector<SlotMap>& maps, const SlotMap& map) {
  if (std::ranges::count(maps, map) == 0) maps.push_back(map);
}

}  // namespace

std::vector<std::vector<int>> every_row(const Shape& shape) {
  std::vector<std::vector<int>> rows;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    for (const Step step : kSteps) {
      if (!row_fits(shape, shape.height, cell, step)) continue;
      auto& row = rows.emplace_back();
      for (int i = 0; i < shape.line; ++i) row.push_back(cell + i * stride_of(shape, step));
    }
  }
  return rows;
}

std::vector<uint64_t> row_masks(const Shape& shape) {
  std::vector<uint64_t> masks;
  for (const std::vector<int>& row : every_row(shape)) {
    uint64_t& mask = masks.emplace_back();
    for (const int cell : row) mask |= bit64(cell);
  }
  return masks;
}

std::vector<SlotMap> turns_and_mirrors(const Shape& shape) {
  const std::array sides{shape.width, shape.depth, shape.height};
  std::vector<SlotMap> found;
  std::array axes{0, 1, 2};
  do {
    if (std::array{sides[axes[0]], sides[axes[1]], sides[axes[2]]} != sides || (shape.gravity && axes[2] != 2))
      continue;
    for (int reversed = 0; reversed < (shape.gravity ? 4 : 8); ++reversed) {
      add_if_new(found, map_slots(shape, [&](std::array<int, 3> from) {
                   const auto to = [&](int i) {
                     return has_bit(reversed, i) ? sides[i] - 1 - from[axes[i]] : from[axes[i]];
                   };
                   return std::array{to(0), to(1), to(2)};
                 }));
    }
  } while (std::ranges::next_permutation(axes).found);
  return found;
}

// Where each row spans the board, one order can be put on every axis, if it keeps opposite layers opposite.
std::vector<SlotMap> automorphisms(const Shape& shape) {
  const std::vector<SlotMap> plain = turns_and_mirrors(shape);
  const auto spans = [&](int side) { return side == 1 || side == shape.line; };
  if (!spans(shape.width) || !spans(shape.depth) || !spans(shape.height) || (shape.gravity && shape.height > 1)) {
    return plain;
  }
  std::vector<SlotMap> found;
  std::vector<int> order(shape.line);
  std::iota(order.begin(), order.end(), 0);
  do {
    if (!std::equal(order.begin(), order.end(), order.rbegin(), [&](int a, int b) { return a + b == shape.line - 1; }))
      continue;
    const SlotMap shuffled = map_slots(shape, [&](std::array<int, 3> from) {
      const auto to = [&](int side, int i) { return side == 1 ? 0 : order[from[i]]; };
      return std::array{to(shape.width, 0), to(shape.depth, 1), to(shape.height, 2)};
    });
    for (SlotMap map : plain) {
      for (int slot = 0; slot < shape.slots(); ++slot) map[slot] = shuffled[map[slot]];
      add_if_new(found, map);
    }
  } while (std::ranges::next_permutation(order).found);
  return found;
}

RowTests row_tests(const Shape& shape, int levels) {
  RowTests tests;
  for (const Step step : kSteps) {
    RowTest test{starts_among(shape, levels, shape.columns() * levels, step), stride_of(shape, step), {}};
    if (test.starts == 0) continue;
    int length = 1;
    for (int& shift : test.shifts) {
      const int gain = std::min(length, shape.line - length);
      shift = gain * test.stride;
      length += gain;
    }
    tests.push(test);
  }
  return tests;
}

FixedList<Climb, 9> climbs(const Shape& shape) {
  FixedList<Climb, 9> found;
  for (const Step step : kSteps) {
    const uint64_t starts = step.z == 0 ? 0 : starts_among(shape, shape.height, shape.columns(), step);
    if (starts != 0) found.push({starts, (step.x + step.y * shape.width) & 63});
  }
  return found;
}

}  // namespace playout::cubes
