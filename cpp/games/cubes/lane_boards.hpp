// The two cube boards in vector lanes. Each keeps its words in the wide fields of a wave.
#pragma once

#include "game/wave.hpp"
#include "games/cubes/rules.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {

inline Wide slot_bit(Lanes slot) { return Wide::all(1) << Wide::join(slot, Lanes{}); }

// The row tests, with their numbers spread over the lanes beforehand.
class RowFinder {
 public:
  RowFinder(const cubes::RowTests& tests, int line) : count_(tests.size()), line_(line), long_rows_(line > 4) {
    for (int i = 0; i < count_; ++i) {
      const auto& [first, second, third] = tests[i].shifts;
      tests_[i] = {HalfLanes{} + first, HalfLanes{} + second, HalfLanes{} + third, HalfLanes{} + tests[i].starts};
    }
  }

  Wide rows_in(Wide cells) const {
    Wide rows{};
    for (int i = 0; i < count_; ++i)
      rows = rows | Wide{rows_in(cells.first, tests_[i]), rows_in(cells.second, tests_[i])};
    return rows;
  }

  struct Rows {
    Wide whole;
    Wide gaps;  // the one cell that a row lacks, whoever has it
  };

  Rows rows_and_gaps_in(Wide cells) const { return line_ == 4 ? survey(cells, 4) : survey(cells, line_); }

 private:
  struct Test {
    HalfLanes first;
    HalfLanes second;
    HalfLanes third;
    HalfLanes starts;
  };

  HalfLanes rows_in(HalfLanes cells, const Test& test) const {
    cells &= cells >> test.first;
    cells &= cells >> test.second;
    if (long_rows_) cells &= cells >> test.third;
    return cells & test.starts;
  }

  [[gnu::always_inline]] Rows survey(Wide cells, int line) const {
    Rows rows{};
    for (int i = 0; i < count_; ++i) {
      const Test& test = tests_[i];
      const Wide stride{test.first, test.first};
      Wide nearly{test.starts, test.starts};
      Wide whole = nearly & cells;
      Wide further = cells;
#pragma GCC unroll 3
      for (int length = 1; length < line; ++length) {
        further = further >> stride;
        nearly = (nearly & further) | whole;
        whole = whole & further;
      }
      nearly = nearly | nearly << stride;
      nearly = nearly | nearly << Wide{test.second, test.second};
      if (line > 4) nearly = nearly | nearly << Wide{test.third, test.third};
      rows = {rows.whole | whole, rows.gaps | nearly};
    }
    return {rows.whole, rows.gaps & ~cells};
  }

  Test tests_[13] = {};  // NOLINT(modernize-avoid-c-arrays): std::array drops vector alignment
  int count_;
  int line_;
  bool long_rows_;
};

// Field 0 holds the filled cells, and field 1 + p those of player p. Where a policy needs them, each player's gaps
// follow.
class PackedLanes {
 public:
  static constexpr int kFields = 1 + 2 * cubes::kMaxCubePlayers;
  using Games = Wave<512, 0, kFields>;
  using Group = Games::Group;

  explicit PackedLanes(const cubes::PackedRules& rules)
      : finder_(rules.board().tests(), rules.shape().line),
        first_slot_(rules.board().cells_of_slot(0)),
        first_fold_(static_cast<int>(std::bit_ceil<unsigned>(rules.board().levels())) / 2 * rules.shape().slots()),
        players_(rules.num_players()),
        slots_(rules.shape().slots()),
        cells_(rules.shape().cells()) {}

  int fields_in_use() const { return 1 + players_; }
  static std::array<uint64_t, kFields> fields_of(const cubes::PackedBoard::Cubes& cubes) {
    return {cubes.filled, cubes.owned[0], cubes.owned[1], cubes.owned[2], cubes.owned[3]};
  }

  int slots() const { return slots_; }
  static int levels_in_use(Group /*unused*/) { return 0; }
  Wide room(Group group) const { return ~group.wide(0) >> (cells_ - slots_) & Wide::all(low_bits(slots_)); }

  Wide tops(Group group, int /*levels*/, int player) const { return slots_of(uncovered(group, player)); }

  // Only the lanes of `moving` change.
  void lift(Group group, int /*levels*/, int player, Lanes slot, Wide moving) const {
    toggle(group, player, cells_of(slot) & group.wide(0) & ~below_filled(group) & moving);
  }

  void drop(Group group, int /*levels*/, int player, Lanes slot, Wide moving) const {
    const Wide filled = group.wide(0);
    const Wide supported = Wide::all(low_bits(slots_)) | filled << (slots_ & 63);
    toggle(group, player, cells_of(slot) & supported & ~filled & moving);
  }

  Wide rows(Group group, int player) const { return finder_.rows_in(group.wide(1 + player)); }

  // The same, and it brings the player's gaps up to date.
  Wide rows_and_gaps(Group group, int player) const {
    const auto [whole, gaps] = finder_.rows_and_gaps_in(group.wide(1 + player));
    group.set(fields_in_use() + player, gaps);
    return whole;
  }

  // The cells on which a cube can come to rest.
  Wide landings(Group group) const {
    const Wide filled = group.wide(0);
    return (Wide::all(low_bits(slots_)) | filled << (slots_ & 63)) & ~filled & Wide::all(low_bits(cells_));
  }
  Wide gaps(Group group, int player) const { return group.wide(fields_in_use() + player); }
  Wide beneath(Wide cells) const { return slots_ == cells_ ? Wide{} : cells >> slots_; }
  Wide uncovered(Group group, int player) const { return group.wide(1 + player) & ~below_filled(group); }

  Wide slots_of(Wide cells) const {
    for (int fold = first_fold_; fold >= slots_; fold /= 2) cells = cells | cells >> fold;
    return cells & Wide::all(low_bits(slots_));
  }

  cubes::PackedBoard::Cubes cubes_in(Group group, int lane) const {
    cubes::PackedBoard::Cubes cubes{.filled = group.wide_lane(0, lane)};
    for (int player = 0; player < players_; ++player) cubes.owned[player] = group.wide_lane(1 + player, lane);
    return cubes;
  }

 private:
  Wide cells_of(Lanes slot) const { return Wide::all(first_slot_) << Wide::join(slot, Lanes{}); }
  Wide below_filled(Group group) const { return beneath(group.wide(0)); }

  static void toggle(Group group, int player, Wide cell) {
    group.set(0, group.wide(0) ^ cell);
    group.set(1 + player, group.wide(1 + player) ^ cell);
  }

  RowFinder finder_;
  uint64_t first_slot_;
  int first_fold_;
  int players_;
  int slots_;
  int cells_;
};

// Eight levels of filled cells, then eight for each player. The last field passes the level that
// a cube has just landed on from `drop` to `rows`.
class StackedLanes {
 public:
  static constexpr int kFields = cubes::kMaxSide * (1 + cubes::kMaxCubePlayers) + 1;
  using Games = Wave<128, 0, kFields>;
  using Group = Games::Group;

  explicit StackedLanes(const cubes::StackedRules& rules)
      : finder_(rules.board().tests(), rules.shape().line), climbs_(rules.board().climbs()), shape_(rules.shape()) {}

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

  int slots() const { return shape_.columns(); }

  // The levels that hold a cube in some lane. Loops over them all take the same count, and so predict well.
  int levels_in_use(Group group) const {
    int levels = 0;
    while (levels < shape_.height && any(group.wide(levels))) ++levels;
    return levels;
  }

  static Wide tops(Group group, int levels, int player) {
    Wide columns{};
    for (int level = 0; level < levels; ++level)
      columns = (columns & ~group.wide(level)) | group.wide(owned(player, level));
    return columns;
  }

  static void lift(Group group, int levels, int player, Lanes column, Wide moving) {
    Wide falling = slot_bit(column) & moving;
    for (int level = levels - 1; level >= 0; --level) {
      const Wide met = falling & group.wide(level);
      toggle(group, player, level, met);
      falling = falling ^ met;
    }
  }

  void drop(Group group, int levels, int player, Lanes column, Wide moving) const {
    Wide rising = slot_bit(column) & moving;
    Wide landed_among{};
    for (int level = 0, end = std::min(levels + 1, shape_.height); level < end; ++level) {
      const Wide landed = rising & ~group.wide(level);
      const Wide own = toggle(group, player, level, landed);
      landed_among = landed_among | (own & ~Wide{as<HalfLanes>(landed.first == 0), as<HalfLanes>(landed.second == 0)});
      rising = rising ^ landed;
    }
    group.set(kFields - 1, landed_among);
  }

  Wide rows(Group group, int player) const {
    Wide rows = finder_.rows_in(group.wide(kFields - 1));
    for (int top = shape_.line - 1; top < shape_.height && any(group.wide(top)); ++top) {
      rows = rows | climbing_rows(group, owned(player, top + 1 - shape_.line));
    }
    return rows;
  }

 private:
  static int owned(int player, int level) { return (1 + player) * cubes::kMaxSide + level; }

  // Returns the player's cubes on that level.
  static Wide toggle(Group group, int player, int level, Wide columns) {
    const Wide own = group.wide(owned(player, level)) ^ columns;
    group.set(level, group.wide(level) ^ columns);
    group.set(owned(player, level), own);
    return own;
  }

  Wide climbing_rows(Group group, int base_field) const {
    Wide rows{};
    for (const cubes::Climb& climb : climbs_) {
      Wide run = Wide::all(climb.starts);
      for (int i = 0; i < shape_.line; ++i) run = run & rotate_right(group.wide(base_field + i), i * climb.stride);
      rows = rows | run;
    }
    return rows;
  }

  RowFinder finder_;
  FixedList<cubes::Climb, 9> climbs_;
  cubes::Shape shape_;
};

}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END
