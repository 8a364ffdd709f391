#include "games/cubes/shape.hpp"

#include <algorithm>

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
