// Two-player positions in a third of their size or less, for the retrograde solver.
#pragma once

#include "game/solving.hpp"
#include "games/cubes/rules.hpp"

namespace playout::cubes {

// Aligned to four bytes, so that nothing is lost to padding beside it.
template <size_t Words>
struct Packed {
  using Cells = std::array<uint64_t, Words>;

  std::array<uint32_t, 2 * Words> halves;
  uint16_t mover;
  uint16_t winners;

  static Packed of(const Cells& cells, const auto& position) {
    return {std::bit_cast<decltype(halves)>(cells), position.mover, position.winners};
  }
  Cells cells() const { return std::bit_cast<Cells>(halves); }

  // With every cube still in hand.
  auto empty_position(const auto& rules) const {
    auto position = rules.start({});
    position.mover = static_cast<uint8_t>(mover);
    position.winners = static_cast<uint8_t>(winners);
    return position;
  }

  bool operator==(const Packed& other) const { return std::memcmp(this, &other, sizeof other) == 0; }
};

inline Packed<2> pack(const PackedRules& /*unused*/, const PackedRules::Position& position) {
  return Packed<2>::of({position.cubes.owned[0], position.cubes.owned[1]}, position);
}

inline PackedRules::Position unpack(const PackedRules& rules, const Packed<2>& packed) {
  auto position = packed.empty_position(rules);
  for (const int player : {0, 1}) {
    const uint64_t cells = packed.cells()[player];
    position.cubes.owned[player] = cells;
    position.cubes.filled |= cells;
    position.in_hand[player] -= count_bits(cells);
  }
  return position;
}

// One word a level, with a bit for each cube of player 1, and one just above the top of each column.
inline Packed<kMaxSide + 1> pack(const StackedRules& /*unused*/, const StackedRules::Position& position) {
  std::array<uint64_t, kMaxSide + 1> levels{};
  for (int level = 0; level < kMaxSide; ++level) {
    const uint64_t filled = position.cubes.owned[0][level] | position.cubes.owned[1][level];
    levels[level] = (levels[level] & ~filled) | position.cubes.owned[1][level];
    levels[level + 1] = filled;
  }
  return Packed<kMaxSide + 1>::of(levels, position);
}

inline StackedRules::Position unpack(const StackedRules& rules, const Packed<kMaxSide + 1>& packed) {
  const auto levels = packed.cells();
  std::array<uint64_t, kMaxSide + 1> filled{};
  for (int level = kMaxSide - 1; level >= 0; --level) filled[level] = filled[level + 1] | levels[level + 1];
  auto position = packed.empty_position(rules);
  for (int level = 0; level < kMaxSide; ++level) {
    for (const int column : Bits(filled[level])) {
      const int player = has_bit(levels[level], column) ? 1 : 0;
      rules.board().drop(position.cubes, player, column);
      --position.in_hand[player];
    }
  }
  return position;
}

static_assert(PacksPositions<PackedRules> && PacksPositions<StackedRules>);

}  // namespace playout::cubes
