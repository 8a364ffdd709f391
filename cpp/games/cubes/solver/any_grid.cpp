#include "games/cubes/solver/any_grid.hpp"

namespace playout::cubes {

AnyGrid::AnyGrid(const Shape& shape)
    : slots_(shape.slots()),
      floor_(low_bits(slots_)),
      cells_(low_bits(shape.cells())),
      tests_(row_tests(shape, shape.height)),
      symmetries_(turns_and_mirrors(shape)) {
  symmetries_.erase(symmetries_.begin());
  for (Symmetry& symmetry : symmetries_) {
    for (int cell = slots_; cell < shape.cells(); ++cell) symmetry[cell] = symmetry[cell - slots_] + slots_;
  }
  for (int first = 0; first < shape.cells(); first += slots_) first_column_ |= bit64(first);
  for (int first = shape.cells() - slots_; first >= 0; first -= 2 * slots_) top_parity_ |= floor_ << first;
  for (const uint64_t row : row_masks(shape)) {
    for (const int cell : Bits(row)) rows_through_[cell].push_back(row);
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

}  // namespace playout::cubes
