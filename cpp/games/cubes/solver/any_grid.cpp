#include "games/cubes/solver/any_grid.hpp"

namespace playout::cubes {

AnyGrid::AnyGrid(const Shape& shape)
    : slots_(shape.slots()),
      floor_(low_bits(slots_)),
      cells_(low_bits(shape.cells())),
      tests_(row_tests(shape, shape.height)),
      symmetries_(symmetries_of(shape)) {
  for (int first = 0; first < shape.cells(); first += slots_) first_column_ |= bit64(first);
  for (int first = shape.cells() - slots_; first >= 0; first -= 2 * slots_) top_parity_ |= floor_ << first;
  for (const std::vector<int>& row : every_row(shape)) {
    uint64_t cells = 0;
    for (const int cell : row) cells |= bit64(cell);
    for (const int cell : row) rows_through_[cell].push_back(cells);
  }
}

void AnyGrid::begin_at(const Node& root) {
  constexpr int kSymmetricPlies = 12;
  in_use_.clear();
  for (const Symmetry& symmetry : symmetries_) {
    if (moved(root.filled, symmetry) == root.filled && moved(root.own, symmetry) == root.own) {
      in_use_.push_back(symmetry);
    }
  }
  symmetric_until_ = in_use_.empty() ? -1 : count_bits(root.filled) + kSymmetricPlies;
}

// Every way but the identity to swap and reverse axes that keeps the board's sides, and its gravity.
auto AnyGrid::symmetries_of(const Shape& shape) -> std::vector<Symmetry> {
  const std::array sides{shape.width, shape.depth, shape.height};
  std::vector<Symmetry> found;
  std::array axes{0, 1, 2};
  do {
    if (std::array{sides[axes[0]], sides[axes[1]], sides[axes[2]]} != sides || (shape.gravity && axes[2] != 2))
      continue;
    for (int reversed = 0; reversed < (shape.gravity ? 4 : 8); ++reversed) {
      Symmetry symmetry{};
      for (int cell = 0; cell < shape.cells(); ++cell) {
        const std::array from{cell % shape.width, cell / shape.width % shape.depth, cell / shape.columns()};
        const auto to = [&](int i) { return has_bit(reversed, i) ? sides[i] - 1 - from[axes[i]] : from[axes[i]]; };
        symmetry[cell] = static_cast<uint8_t>(to(0) + to(1) * shape.width + to(2) * shape.columns());
      }
      if (std::ranges::count(found, symmetry) == 0) found.push_back(symmetry);
    }
  } while (std::ranges::next_permutation(axes).found);
  found.erase(found.begin());
  return found;
}

}  // namespace playout::cubes
