// One key for all the positions that are images of each other.
#pragma once

#include <algorithm>
#include <functional>

#include "games/cubes/proof/row_board.hpp"

namespace playout::cubes {

class Canonizer {
 public:
  // With 128 bits, two positions of one search never share a key.
  struct Key {
    uint64_t first;
    uint64_t second;

    bool operator==(const Key&) const = default;
  };
  struct Hash {
    size_t operator()(const Key& key) const noexcept { return key.first; }
  };

  // A board's key, and the ways to and from the image that stands for it.
  struct Frame {
    Key key;
    const SlotMap* there;
    const SlotMap* back;

    Move to_image(Move move) const { return mapped(move, *there); }
    Move to_board(Move move) const { return mapped(move, *back); }
  };

  explicit Canonizer(const Shape& shape)
      : maps_(automorphisms(shape)), inverses_(maps_.size()), hashes_(2 * kMaxCells) {
    for (size_t index = 0; index < maps_.size(); ++index) {
      for (int cell = 0; cell < shape.cells(); ++cell) {
        const int slot = cell % shape.slots();
        const int base = cell / shape.slots() * 64;
        inverses_[index][maps_[index][slot]] = static_cast<uint8_t>(slot);
        for (const int player : {0, 1})
          hashes_[2 * (base + slot) + player].push_back(RowBoard::hash_of(player, base + maps_[index][slot]));
      }
    }
  }

  Frame frame_of(const RowBoard& board) const {
    const auto for_each_cube = [&](const auto& visit) {
      for (const int slot : Bits(board.tops(0) | board.tops(1))) {
        for (int cell = slot; cell < board.landing(slot); cell += 64)
          visit(hashes_[2 * cell + (board.owns(0, cell) ? 0 : 1)]);
      }
    };
    std::vector<uint64_t> sums(maps_.size());
    for_each_cube([&](const auto& hashes) { std::ranges::transform(sums, hashes, sums.begin(), std::plus()); });
    const size_t least = std::ranges::min_element(sums) - sums.begin();
    Key key{mix(sums[least], board.turn()), board.turn()};
    for_each_cube([&](const auto& hashes) { key.second += mix(hashes[least]); });
    return {key, &maps_[least], &inverses_[least]};
  }

 private:
  static Move mapped(Move move, const SlotMap& map) {
    const auto image = [&](uint8_t slot) { return slot == Move::kNowhere ? slot : map[slot]; };
    return {image(move.from), image(move.to)};
  }

  std::vector<SlotMap> maps_;
  std::vector<SlotMap> inverses_;
  std::vector<std::vector<uint64_t>> hashes_;  // of each cell and player, under each map
};

}  // namespace playout::cubes
