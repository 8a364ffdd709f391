// A board of at most 64 cells: one word for each player.
#pragma once

#include "base/random.hpp"
#include "games/cubes/shape.hpp"

namespace playout::cubes {

class PackedBoard {
 public:
  struct Cubes {
    std::array<uint64_t, kMaxCubePlayers> owned{};
    uint64_t filled = 0;

    bool operator==(const Cubes&) const = default;
  };

  // Without gravity each cell is a column of its own, one level high.
  explicit PackedBoard(const Shape& shape)
      : slots_(shape.slots()),
        levels_(shape.cells() / slots_),
        cells_(shape.cells()),
        players_(shape.players),
        line_(shape.line),
        every_slot_(low_bits(slots_)),
        tests_(row_tests(shape, shape.height)) {
    for (int level = 0; level < levels_; ++level) first_slot_ |= bit64(level * slots_);
  }

  int levels() const { return levels_; }
  uint64_t cells_of_slot(int slot) const {
    assert(slot >= 0 && slot < slots_);
    return first_slot_ << slot;
  }
  const RowTests& tests() const { return tests_; }

  // The slots that can take another cube.
  uint64_t room(const Cubes& cubes) const { return ~cubes.filled >> (cells_ - slots_) & every_slot_; }

  // The slots whose top cube is this player's.
  uint64_t tops(const Cubes& cubes, int player) const {
    return levels_ == 1 ? cubes.owned[player] : slots_of(cubes.owned[player] & ~(cubes.filled >> slots_));
  }

  Gaps gaps(const Cubes& cubes, int player) const {
    const uint64_t owned = cubes.owned[player];
    uint64_t rows = 0;
    for (const RowTest& test : tests_) {
      const uint64_t starts = nearly_rows(test.starts, line_, test.stride, [&](int) { return owned; });
      for (int i = 0; i < line_; ++i) rows |= starts << i * test.stride;
    }
    const uint64_t missing = rows & ~owned;
    if (levels_ == 1) return {missing & ~cubes.filled, 0, missing & cubes.filled, rows};
    const uint64_t landings = (cubes.filled << slots_ | every_slot_) & ~cubes.filled;
    return {slots_of(missing & landings), slots_of(missing & landings << slots_),
            slots_of(missing & cubes.filled & ~(cubes.filled >> slots_)), slots_of(rows)};
  }

  // The cell on which a cube dropped into this slot comes to rest.
  int landing(const Cubes& cubes, int slot) const {
    assert(has_bit(room(cubes), slot));
    return first_bit(cells_of_slot(slot) & ~cubes.filled);
  }

  // True if the cube completes a row.
  bool drop(Cubes& cubes, int player, int slot) const {
    const uint64_t cell = bit64(landing(cubes, slot));
    cubes.filled |= cell;
    cubes.owned[player] |= cell;
    uint64_t rows = 0;
    for (const RowTest& test : tests_) rows |= test.rows_in(cubes.owned[player]);
    return rows != 0;
  }

  void lift(Cubes& cubes, int player, int slot) const {
    assert(has_bit(tops(cubes, player), slot));
    const uint64_t cell = std::bit_floor(cells_of_slot(slot) & cubes.filled);
    cubes.filled ^= cell;
    cubes.owned[player] ^= cell;
  }

  bool owns(const Cubes& cubes, int player, int cell) const {
    assert(cell >= 0 && cell < cells_);
    return has_bit(cubes.owned[player], cell);
  }

  int count(const Cubes& cubes, int player) const { return count_bits(cubes.owned[player]); }

  // For asserts: each filled cell is on the board, has one owner, and rests on another or on the ground.
  bool is_ok(const Cubes& cubes) const {
    uint64_t filled = 0;
    for (const uint64_t owned : cubes.owned) {
      if ((filled & owned) != 0) return false;
      filled |= owned;
    }
    return filled == cubes.filled && filled <= low_bits(cells_) && (levels_ == 1 || (filled >> slots_ & ~filled) == 0);
  }

  uint64_t key(const Cubes& cubes) const {
    uint64_t key = 0;
    for (int player = 0; player < players_; ++player) key = mix(key ^ cubes.owned[player]);
    return key;
  }

  int8_t* write_plane(const Cubes& cubes, int player, int8_t* out) const {
    return write_flags(cubes.owned[player], cells_, out);
  }

 private:
  uint64_t slots_of(uint64_t cells) const {
    uint64_t slots = 0;
    for (int shift = 0; shift < cells_; shift += slots_) slots |= cells >> shift;
    return slots & every_slot_;
  }

  int slots_;
  int levels_;
  int cells_;
  int players_;
  int line_;
  uint64_t every_slot_;
  uint64_t first_slot_ = 0;
  RowTests tests_;
};

}  // namespace playout::cubes
