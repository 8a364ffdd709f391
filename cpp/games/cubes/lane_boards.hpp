// The two cube boards in vector lanes. Each keeps its words in the wide fields of a wave.
#pragma once

#include "game/wave.hpp"
#include "games/cubes/rules.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {

inline Wide slot_bit(Lanes slot) { return Wide::all(1) << Wide::join(slot, Lanes{}); }

inline Wide rows_in(const cubes::RowTests& tests, Wide cells) {
  Wide rows{};
  for (const cubes::RowTest& test : tests) {
    Wide run = cells & cells >> test.shifts[0];
    run = run & run >> test.shifts[1];
    if (test.shifts[2] != 0) run = run & run >> test.shifts[2];
    rows = rows | (run & Wide::all(test.starts));
  }
  return rows;
}

// Field 0 holds the filled cells, and field 1 + p those of player p.
class PackedLanes {
 public:
  static constexpr int kFields = 1 + cubes::kMaxCubePlayers;
  using Games = Wave<512, 0, kFields>;
  using Group = Games::Group;

  explicit PackedLanes(const cubes::PackedRules& rules)
      : board_(rules.board()),
        players_(rules.num_players()),
        slots_(rules.shape().slots()),
        cells_(rules.shape().cells()) {}

  int fields_in_use() const { return 1 + players_; }
  static std::array<uint64_t, kFields> fields_of(const cubes::PackedBoard::Cubes& cubes) {
    return {cubes.filled, cubes.owned[0], cubes.owned[1], cubes.owned[2], cubes.owned[3]};
  }

  Wide room(Group group) const { return ~group.wide(0) >> (cells_ - slots_) & Wide::all(low_bits(slots_)); }

  Wide tops(Group group, int player) const {
    const Wide uncovered = group.wide(1 + player) & ~below_filled(group);
    Wide slots{};
    for (int shift = 0; shift < cells_; shift += slots_) slots = slots | uncovered >> shift;
    return slots & Wide::all(low_bits(slots_));
  }

  // Only the lanes of `moving` change.
  void lift(Group group, int player, Lanes slot, Wide moving) const {
    toggle(group, player, cells_of(slot) & group.wide(0) & ~below_filled(group) & moving);
  }

  void drop(Group group, int player, Lanes slot, Wide moving) const {
    const Wide filled = group.wide(0);
    const Wide supported = Wide::all(low_bits(slots_)) | filled << (slots_ & 63);
    toggle(group, player, cells_of(slot) & supported & ~filled & moving);
  }

  Wide rows(Group group, int player) const { return rows_in(board_.tests(), group.wide(1 + player)); }

 private:
  Wide cells_of(Lanes slot) const { return Wide::all(board_.cells_of_slot(0)) << Wide::join(slot, Lanes{}); }
  Wide below_filled(Group group) const { return board_.levels() == 1 ? Wide{} : group.wide(0) >> slots_; }

  static void toggle(Group group, int player, Wide cell) {
    group.set(0, group.wide(0) ^ cell);
    group.set(1 + player, group.wide(1 + player) ^ cell);
  }

  cubes::PackedBoard board_;
  int players_;
  int slots_;
  int cells_;
};

// Eight levels of filled cells, then eight for each player. Loops stop at the first level empty in every lane.
class StackedLanes {
 public:
  static constexpr int kFields = cubes::kMaxSide * (1 + cubes::kMaxCubePlayers);
  using Games = Wave<128, 0, kFields>;
  using Group = Games::Group;

  explicit StackedLanes(const cubes::StackedRules& rules) : board_(rules.board()), shape_(rules.shape()) {}

  int fields_in_use() const { return owned(shape_.players, 0); }
  static std::array<uint64_t, kFields> fields_of(const cubes::StackedBoard::Cubes& cubes) {
    std::array<uint64_t, kFields> fields{};
    for (int player = 0; player < cubes::kMaxCubePlayers; ++player) {
      for (int level = 0; level < cubes::kMaxSide; ++level) {
        fields[level] |= fields[owned(player, level)] = cubes.owned[player][level];
      }
    }
    return fields;
  }

  Wide room(Group group) const { return ~group.wide(shape_.height - 1) & Wide::all(low_bits(shape_.columns())); }

  Wide tops(Group group, int player) const {
    Wide columns{};
    for (int level = 0; level < shape_.height && any(group.wide(level)); ++level) {
      columns = (columns & ~group.wide(level)) | group.wide(owned(player, level));
    }
    return columns;
  }

  void lift(Group group, int player, Lanes column, Wide moving) const {
    Wide rising = slot_bit(column) & moving;
    for (int level = 0; any(rising); ++level) {
      const Wide covered = level + 1 < shape_.height ? rising & group.wide(level + 1) : Wide{};
      toggle(group, player, level, rising ^ covered);
      rising = covered;
    }
  }

  void drop(Group group, int player, Lanes column, Wide moving) const {
    Wide rising = slot_bit(column) & moving;
    for (int level = 0; level < shape_.height && any(rising); ++level) {
      const Wide blocked = rising & group.wide(level);
      toggle(group, player, level, rising ^ blocked);
      rising = blocked;
    }
  }

  Wide rows(Group group, int player) const {
    Wide rows{};
    for (int level = 0; level < shape_.height && any(group.wide(level)); ++level) {
      const Wide own = group.wide(owned(player, level));
      // A level with fewer than two cubes in every lane holds no row.
      if (any(own & Wide{own.first - 1, own.second - 1})) rows = rows | rows_in(board_.tests(), own);
      if (level + 1 >= shape_.line) rows = rows | climbing_rows(group, owned(player, level + 1 - shape_.line));
    }
    return rows;
  }

 private:
  static int owned(int player, int level) { return (1 + player) * cubes::kMaxSide + level; }

  static void toggle(Group group, int player, int level, Wide columns) {
    group.set(level, group.wide(level) ^ columns);
    group.set(owned(player, level), group.wide(owned(player, level)) ^ columns);
  }

  Wide climbing_rows(Group group, int base_field) const {
    Wide rows{};
    for (const cubes::Climb& climb : board_.climbs()) {
      Wide run = Wide::all(climb.starts);
      for (int i = 0; i < shape_.line; ++i) run = run & rotate_right(group.wide(base_field + i), i * climb.stride);
      rows = rows | run;
    }
    return rows;
  }

  cubes::StackedBoard board_;
  cubes::Shape shape_;
};

}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END
