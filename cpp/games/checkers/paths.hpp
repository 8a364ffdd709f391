// The paths that captures take.
#pragma once

#include <span>

#include "games/checkers/moves.hpp"

namespace playout::checkers {

// Calls visit(move, landing squares) for every finished capture path, whatever its priority.
template <class Visit>
class PathWalker {
 public:
  PathWalker(const Variant& variant, const Position& position, Visit visit)
      : variant_(variant), position_(position), visit_(visit) {}

  void walk(uint32_t pieces) {
    assert((pieces & ~position_.own()) == 0);
    for (const Square square : Squares(pieces)) {
      from_ = square;
      open_ = position_.vacant() | bit32(square);
      has_bit(position_.kings, square) ? extend<true>(square, 0, 0) : extend<false>(square, 0, 0);
    }
  }

 private:
  // False if the piece on `at` can capture no further. Captured pieces stay in the way until the move ends.
  template <bool King>
  bool extend(Square at, uint32_t captured, int hops) {
    const bool flies = King && variant_.kings_fly;
    const uint32_t prey = position_.enemy() & ~captured;
    bool extended = false;
#pragma GCC unroll 4
    for (int direction = 0; direction < kDirections; ++direction) {
      if (!King && !variant_.men_capture_backwards && !is_forward(direction, position_.side)) continue;
      const uint32_t victim = step(flies ? slide(bit32(at), open_, direction) : bit32(at), direction) & prey;
      const uint32_t behind = step(victim, direction) & open_;
      if (behind == 0) continue;
      land<King>(flies ? slide(behind, open_, direction) : behind, captured | victim, hops);
      extended = true;
    }
    return extended;
  }

  // The move may end on one of `landings` only if it can go on from none of them.
  template <bool King>
  [[gnu::always_inline]] void land(uint32_t landings, uint32_t captured, int hops) {
    assert(hops < kMaxPieces && count_bits(captured) == hops + 1);
    assert(King ? landings != 0 : std::has_single_bit(landings));
    const bool far_row = (landings & kCrowningRow[position_.side]) != 0;
    const bool goes_on_as_king = King || (far_row && variant_.crowned_in_passing);
    bool goes_on = false;
    for (const Square to : Squares(landings)) {
      path_[hops] = to;
      goes_on |= goes_on_as_king ? extend<true>(to, captured, hops + 1) : extend<false>(to, captured, hops + 1);
    }
    if (goes_on) return;
    for (const Square to : Squares(landings)) {
      path_[hops] = to;
      visit_(Move{captured, from_, to, King || far_row}, std::span<const Square>(path_.data(), hops + 1));
    }
  }

  const Variant& variant_;
  const Position& position_;
  Visit visit_;
  Square from_{};
  uint32_t open_ = 0;
  std::array<Square, kMaxPieces> path_{};
};

}  // namespace playout::checkers
