// How the policies choose among the moves in lanes. Each function mirrors the scalar rules.
#pragma once

#include "games/checkers/lane_moves.hpp"
#include "games/checkers/threats.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {

inline Lanes count_targets(const ByDirection& targets) {
  Lanes bytes{};
#pragma GCC unroll 4
  for (const Lanes& squares : targets.sets) bytes += count_in_bytes(squares);
  return add_bytes(bytes);
}

struct Pick {
  Lanes to;
  Heading<Lanes> back;
};

// The target that has `n` before it, by direction and then by square.
inline Pick nth_target(const ByDirection& targets, Lanes n) {
  Lanes index{};
  Lanes squares{};
  Heading<Lanes> back{};
#pragma GCC unroll 4
  for (int direction = 0; direction < checkers::kDirections; ++direction) {
    const Lanes passed = direction == 0 ? Lanes{} : less(n, Lanes{});
    const auto way_back = heading(checkers::opposite(direction));
    back = {choose(passed, back.rotation, splat(way_back.rotation)),
            choose(passed, back.reachable, splat(way_back.reachable))};
    squares = choose(passed, squares, targets[direction]);
    index = choose(passed, index, n);
    n -= count_bits(targets[direction]);
  }
  return {splat(1) << nth_bit(squares, index), back};
}

// Kept out of line, so that all variants share it.
template <bool Fly>
[[gnu::noinline]] ByDirection safe_targets(bool men_capture_backwards, Lanes own, Lanes enemy, Lanes kings,
                                           Lanes black) {
  const checkers::Threats<Lanes, Fly> threats(men_capture_backwards, own, enemy, kings, black);
  ByDirection safe;
#pragma GCC unroll 4
  for (int direction = 0; direction < checkers::kDirections; ++direction) {
    safe[direction] = ~Lanes{};
    threats.keep_safe(direction, safe[direction]);
  }
  return safe;
}

// In the chosen lanes, keeps only the quiet moves after which no capture stands open, if there are any.
template <int Variant>
ByDirection prefer_safe(const LaneBoard& board, Lanes black, Lanes chosen, ByDirection targets) {
  constexpr const checkers::Variant& kVariant = checkers::kVariants[Variant];
  const auto find = kVariant.kings_fly && any(board.kings & chosen) ? safe_targets<true> : safe_targets<false>;
  const ByDirection safe = find(kVariant.men_capture_backwards, board.own, board.enemy, board.kings, black);
  Lanes found{};
#pragma GCC unroll 4
  for (int direction = 0; direction < checkers::kDirections; ++direction) found |= safe[direction] & targets[direction];
  const Lanes unchanged = ~chosen | is_zero(found);
#pragma GCC unroll 4
  for (int direction = 0; direction < checkers::kDirections; ++direction)
    targets[direction] &= safe[direction] | unchanged;
  return targets;
}

// The lanes in which a quiet move or a single capture might leave the opponent no step. It fills only one square.
template <class Moves>
Lanes may_win(const LaneBoard& board, Lanes black, const Moves& moves) {
  const Lanes survivors = board.enemy & ~(moves.victims(0) | moves.victims(1) | moves.victims(2) | moves.victims(3));
  Lanes steps{};
#pragma GCC unroll 4
  for (int direction = 0; direction < checkers::kDirections; ++direction) {
    const Lanes forward = checkers::is_forward(direction, checkers::kWhite) ? black : ~black;
    steps |= heading(direction).step(survivors & (board.kings | forward));
  }
  steps &= ~(board.own | board.enemy);
  return is_zero(steps & (steps - 1));
}

// number_for, of the square in each of the two low bytes.
inline Lanes numbers_for(Lanes black, Lanes squares) {
  // Eight squares on is two ranks up.
  constexpr uint64_t kFirstEight = [] {
    uint64_t numbers = 0;
    for (int square = 0; square < 8; ++square) numbers |= uint64_t{checkers::kNumberOfSquare[square]} << 8 * square;
    return numbers;
  }();
  return ((look_up(kFirstEight, 0, squares & 0x0707) + (squares & 0x1818)) ^ black) & 0x1f1f;
}

inline Lanes ends_of(Lanes black, const LaneMove& move) {
  const Lanes numbers = numbers_for(black, highest_bit(move.from) << 8 | highest_bit(move.to));
  return (numbers >> 8 << 5) | (numbers & 31);
}

}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END
