#include "games/cubes/proof/row_board.hpp"

#include <numeric>

namespace playout::cubes {

constexpr auto kMixed = [] {
  std::array<uint64_t, size_t{2} * kMaxCells> hashes{};
  for (size_t index = 0; index < hashes.size(); ++index) hashes[index] = mix(index);
  return hashes;
}();
constinit const std::array<uint64_t, size_t{2} * kMaxCells> RowBoard::kHashes = kMixed;

RowBoard::RowBoard(const Shape& shape)
    : shape_(shape),
      slots_(shape.slots()),
      levels_(shape.cells() / shape.slots()),
      can_shift_(shape.can_shift()),
      rows_through_(kMaxCells) {
  assert(shape.players == 2);
  for (const std::vector<int>& cells : every_row(shape)) {
    Row row;
    row.fill(kNoCell);
    for (int index = 0; index < shape.line; ++index) {
      row[index] = static_cast<uint16_t>(cells[index] / shape.slots() * 64 + cells[index] % shape.slots());
      rows_through_[row[index]].push_back(static_cast<uint16_t>(rows_.size()));
    }
    rows_.push_back(row);
  }
}

void RowBoard::clear(int mover, int shifts_left) {
  cubes_ = {};
  heights_ = {};
  tops_ = {};
  packed_ = {};
  in_hand_ = {shape_.cubes, shape_.cubes};
  room_ = low_bits(shape_.slots());
  hash_ = 0;
  mover_ = mover;
  shifts_left_ = shifts_left;
  for (const int player : {0, 1}) {
    one_short_[player].clear();
    two_short_[player].resize(shape_.line == 2 ? rows_.size() : 0);
    std::iota(two_short_[player].begin(), two_short_[player].end(), 0);
  }
}

}  // namespace playout::cubes
