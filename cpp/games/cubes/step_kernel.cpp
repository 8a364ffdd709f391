// Batch steps on a packed board without shifts. Games go one at a time: a vector tests several directions for
// rows at once, and turns 32 cells into bytes at once.
#include <utility>

#include "base/lanes/lanes.hpp"
#include "games/cubes/rules.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {
namespace {

using CubesPosition = cubes::PackedRules::Position;

class DirectionLanes {
 public:
  explicit DirectionLanes(const cubes::RowTests& tests) : count_((tests.size() + kDirections - 1) / kDirections) {
    for (int i = 0; i < tests.size(); ++i) {
      Group& group = groups_[i / kDirections];
      group.first[i % kDirections] = tests[i].shifts[0];
      group.second[i % kDirections] = tests[i].shifts[1];
      group.third[i % kDirections] = tests[i].shifts[2];
      group.starts[i % kDirections] = tests[i].starts;
    }
  }

  bool has_row(uint64_t cells) const {
    HalfLanes rows = groups_[0].rows_in(cells);
    for (int i = 1; i < count_; ++i) rows |= groups_[i].rows_in(cells);
    return any(as<Lanes>(rows));
  }

 private:
  static constexpr int kDirections = kLanes / 2;
  static constexpr int kGroups = (cubes::RowTests::kCapacity + kDirections - 1) / kDirections;

  struct Group {
    HalfLanes first;
    HalfLanes second;
    HalfLanes third;
    HalfLanes starts;

    HalfLanes rows_in(uint64_t cells) const {
      HalfLanes run = HalfLanes{} + cells;
      run &= run >> first;
      run &= run >> second;
      return run & run >> third & starts;
    }
  };

  Group groups_[kGroups] = {};  // NOLINT(modernize-avoid-c-arrays): std::array drops vector alignment
  int count_;
};

void spill_plane(uint64_t cells, int count, int8_t* out) {
  spill_flags(static_cast<uint32_t>(cells), out);
  if (count > 32) spill_flags(static_cast<uint32_t>(cells >> 32), out + 32);
}

[[gnu::flatten]] bool all_drops_legal(const cubes::PackedBoard& board, const BatchSlice<CubesPosition>& games) {
  uint64_t faults = 0;
  for (size_t at = games.begin; at < games.end; ++at) {
    const auto action = static_cast<uint64_t>(games.actions[at]);
    faults |= action >> 6 | (~board.room(games.positions[at].cubes) >> (action & 63) & 1);
  }
  return faults == 0;
}

template <int Players>
[[gnu::flatten]] void drop_cubes(const cubes::PackedRules& rules, const BatchSlice<CubesPosition> games) {
  const cubes::PackedBoard board = rules.board();
  const DirectionLanes directions(board.tests());
  const CubesPosition start = rules.start({});
  const int cells = rules.shape().cells();
  const int slots = rules.shape().slots();

  for (size_t group = games.begin; group < games.end; group += BatchSlice<CubesPosition>::kAlignment) {
    uint32_t ended = 0;
    for (size_t offset = 0; offset < BatchSlice<CubesPosition>::kAlignment; ++offset) {
      CubesPosition& position = games.positions[group + offset];
      const int player = position.mover;
      const uint64_t cell = bit64(board.landing(position.cubes, static_cast<int>(games.actions[group + offset])));
      position.cubes.filled |= cell;
      const bool won = directions.has_row(position.cubes.owned[player] |= cell);
      ended |= (uint32_t{won} | uint32_t{board.room(position.cubes) == 0}) << offset;
      --position.in_hand[player];
      position.mover = static_cast<uint8_t>(seat_after(player, 1, Players));
      position.winners = static_cast<uint8_t>(uint32_t{won} << player);
    }

    for (const int offset : Bits(ended)) {
      const size_t at = group + offset;
      const Result result{Outcome::kRow, games.positions[at].winners};
      for (int player = 0; player < Players; ++player)
        games.outcome.returns[at * Players + player] = static_cast<float>(result.payoff(player, Players));
      games.outcome.done[at] = true;
      games.finals[at] = std::exchange(games.positions[at], start);
    }

    for (size_t at = group; at < group + BatchSlice<CubesPosition>::kAlignment; ++at) {
      const CubesPosition& position = games.positions[at];
      const int player = position.mover;
      int8_t* plane = games.views.observations + at * (Players + 1) * cells;
#pragma GCC unroll 4
      for (int steps = 0; steps < Players; ++steps, plane += cells)
        spill_plane(position.cubes.owned[seat_after(player, steps, Players)], cells, plane);
      spill_plane(0, cells, plane);
      spill_plane(board.room(position.cubes), slots, games.views.masks + at * slots);
      games.views.players[at] = static_cast<int8_t>(player);
    }
  }
}

}  // namespace
}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END

namespace playout::cubes {

template <>
template <>
bool PackedRules::check_kernel<PLAYOUT_ISA::kIsa>(const BatchSlice<Position>& games) const {
  return PLAYOUT_ISA::all_drops_legal(board_, games);
}

template <>
template <>
void PackedRules::step_kernel<PLAYOUT_ISA::kIsa>(const BatchSlice<Position>& games) const {
  if (shape_.players == 2) return PLAYOUT_ISA::drop_cubes<2>(*this, games);
  if (shape_.players == 3) return PLAYOUT_ISA::drop_cubes<3>(*this, games);
  PLAYOUT_ISA::drop_cubes<4>(*this, games);
}

}  // namespace playout::cubes
