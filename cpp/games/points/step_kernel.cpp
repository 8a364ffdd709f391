// Batch steps in vector lanes, for the game without slides.
#include <utility>

#include "base/lanes/lanes.hpp"
#include "games/points/lane_rows.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {
namespace {

constexpr int kGridPoints = 9;
constexpr uint32_t kGrid = 0777;
constexpr uint32_t kPlusOne = std::bit_cast<uint32_t>(1.0F);
constexpr uint32_t kSignBit = bit32(31);

static_assert(sizeof(points::Position) == 12 && offsetof(points::Position, mover) == 10);
using LaneIndices = std::make_integer_sequence<int, kLanes>;

// Word `Field` of each position, from the three vectors that the positions fill.
template <int Field, int... Lane>
Lanes field_of(Lanes a, Lanes b, Lanes c, std::integer_sequence<int, Lane...> /*unused*/) {
  const Lanes early = __builtin_shufflevector(a, b, (3 * Lane + Field) % (2 * kLanes)...);
  return __builtin_shufflevector(early, c, (3 * Lane + Field < 2 * kLanes ? Lane : 3 * Lane + Field - kLanes)...);
}

// The reverse: vector number `Part` of the three.
template <int Part, int... Lane>
Lanes part_of(Lanes a, Lanes b, Lanes c, std::integer_sequence<int, Lane...> /*unused*/) {
  constexpr int k = Part * kLanes;
  const Lanes cubes = __builtin_shufflevector(a, b, ((k + Lane) / 3 + (k + Lane) % 3 % 2 * kLanes)...);
  return __builtin_shufflevector(cubes, c, ((k + Lane) % 3 < 2 ? Lane : kLanes + (k + Lane) / 3)...);
}

struct Grids {
  Lanes first;   // player 0's cubes
  Lanes second;  // player 1's
  Lanes seconds_turn;

  static Grids read(const points::Position* positions) {
    const auto* words = reinterpret_cast<const uint32_t*>(positions);
    const Lanes a = load(words);
    const Lanes b = load(words + kLanes);
    const Lanes c = load(words + kLanes + kLanes);
    return {field_of<0>(a, b, c, LaneIndices()), field_of<1>(a, b, c, LaneIndices()),
            -(field_of<2>(a, b, c, LaneIndices()) >> 16 & 1)};
  }

  void write(points::Position* positions) const {
    auto* words = reinterpret_cast<uint32_t*>(positions);
    const Lanes movers = seconds_turn & bit32(16);
    store(words, part_of<0>(first, second, movers, LaneIndices()));
    store(words + kLanes, part_of<1>(first, second, movers, LaneIndices()));
    store(words + kLanes + kLanes, part_of<2>(first, second, movers, LaneIndices()));
  }
};

WordPair actions_at(const int64_t* actions) { return Wide::load(reinterpret_cast<const uint64_t*>(actions)).words(); }

[[gnu::flatten]] bool all_placements_legal(const BatchSlice<points::Position>& games) {
  Lanes faults{};
  for (size_t at = games.begin; at < games.end; at += kLanes) {
    const Grids grids = Grids::read(games.positions + at);
    const WordPair action = actions_at(games.actions + at);
    faults |= action.high | action.low >> 5 | ((grids.first | grids.second | ~kGrid) >> (action.low & 31) & 1);
  }
  return !any(faults);
}

[[gnu::flatten]] void place_on_grids(const BatchSlice<points::Position> games) {
  for (size_t at = games.begin; at < games.end; at += kLanes) {
    const Grids before = Grids::read(games.positions + at);
    const Lanes by_second = before.seconds_turn;
    const Lanes cube = splat(1) << (actions_at(games.actions + at).low & 31);
    const Grids after{before.first | (cube & ~by_second), before.second | (cube & by_second), ~by_second};
    const Lanes won = has_row(choose(by_second, after.second, after.first));
    const Lanes ended = won | equal(after.first | after.second, splat(kGrid));
    const Grids next{after.first & ~ended, after.second & ~ended, after.seconds_turn & ~ended};
    after.write(games.finals + at);
    next.write(games.positions + at);

    const Lanes firsts_return = kPlusOne | (by_second & kSignBit);
    store(reinterpret_cast<uint64_t*>(games.outcome.returns) + at,
          Wide::join(firsts_return & won, (firsts_return ^ kSignBit) & won));
    write_flags(lanes_of(ended), kLanes, reinterpret_cast<int8_t*>(games.outcome.done) + at);
    write_flags(lanes_of(next.seconds_turn), kLanes, games.views.players + at);

    std::array<uint32_t, kLanes> planes;
    std::array<uint32_t, kLanes> vacant;
    store(planes.data(),
          choose(next.seconds_turn, next.second | next.first << kGridPoints, next.first | next.second << kGridPoints));
    store(vacant.data(), ~(next.first | next.second));
#pragma GCC unroll 16
    for (int lane = 0; lane < kLanes; ++lane) {
      spill_flags(planes[lane], games.views.observations + (at + lane) * 3 * kGridPoints);
      spill_flags<16>(vacant[lane], games.views.masks + (at + lane) * kGridPoints);
    }
  }
}

}  // namespace
}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END

namespace playout::points {

template <>
bool Rules::check_kernel<PLAYOUT_ISA::kIsa>(const BatchSlice<Position>& games) const {
  return PLAYOUT_ISA::all_placements_legal(games);
}

template <>
void Rules::step_kernel<PLAYOUT_ISA::kIsa>(const BatchSlice<Position>& games) const {
  PLAYOUT_ISA::place_on_grids(games);
}

}  // namespace playout::points
