// Checkers moves in vector lanes. A quiet move or a single capture is fixed by its direction and its target,
// so four words hold all the moves of a position. Lanes with a multiple capture go to the scalar rules.
#pragma once

#include "base/lanes/lanes.hpp"
#include "games/checkers/rules.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {

// A direction: the same in every lane if `Number` is an integer, or one for each lane.
template <class Number>
struct Heading {
  Number rotation;
  Number reachable;

  Lanes rotate(Lanes squares, uint32_t steps) const {
    return squares << (rotation * steps & 31) | squares >> (-rotation * steps & 31);
  }
  Lanes step(Lanes squares) const { return rotate(squares, 1) & reachable; }

  Lanes slide(Lanes squares, Lanes open) const {
    open &= reachable;
    squares |= open & rotate(squares, 1);
    open &= rotate(open, 1);
    squares |= open & rotate(squares, 2);
    return squares | (open & rotate(open, 2) & rotate(squares, 4));
  }
};

inline Heading<uint32_t> heading(int direction) {
  return {static_cast<uint32_t>(checkers::kRotation[direction]), checkers::kReachable[direction]};
}

// Seen from the side to move.
struct LaneBoard {
  Lanes own;
  Lanes enemy;
  Lanes kings;

  checkers::Position position(int lane, checkers::Colour side) const {
    const uint32_t mover = own[lane];
    const uint32_t other = enemy[lane];
    return {{side == checkers::kWhite ? std::array{mover, other} : std::array{other, mover}}, kings[lane], 0, side};
  }
};

template <int VariantIndex, checkers::Colour Side>
class LaneMoves {
 public:
  explicit LaneMoves(const LaneBoard& board)
      : board_(board), vacant_(~(board.own | board.enemy)), has_kings_(any(board.own & board.kings)) {
    if (has_kings_) {
      find_moves<true>();
    } else {
      find_moves<false>();
    }
  }

  // Meaningless in the lanes of `multiple`.
  Lanes targets(int direction) const { return targets_[direction]; }
  Lanes captures() const { return captures_; }
  // The lanes in which a capture may go on after its first hop.
  Lanes multiple() const { return multiple_; }

  // The board, for the other side, after the move to `to` from the direction that `back` leads in.
  template <class Number>
  LaneBoard after(Lanes to, Heading<Number> back) const {
    const auto next_piece = [&](Lanes square) {
      return kVariant.kings_fly && has_kings_ ? back.step(back.slide(square, vacant_)) & ~vacant_ : back.step(square);
    };
    const Lanes nearest = next_piece(to);
    const Lanes captured = nearest & captures_;
    const Lanes from = choose(captures_, next_piece(nearest), nearest);
    const Lanes crowned = to & (~is_zero(from & board_.kings) | checkers::kCrowningRow[Side]);
    return {board_.enemy ^ captured, board_.own ^ from ^ to, (board_.kings & ~(from | captured)) | crowned};
  }

 private:
  static constexpr checkers::Variant kVariant = checkers::kVariants[VariantIndex];
  static constexpr int kDirections = checkers::kDirections;

  static constexpr bool men_capture(int direction) {
    return kVariant.men_capture_backwards || checkers::is_forward(direction, Side);
  }

  Lanes reach(Lanes squares, int direction) const {
    return kVariant.kings_fly ? heading(direction).slide(squares, vacant_) : squares;
  }

  // The squares from which a short hop in this direction captures.
  Lanes hop_starts(int direction) const {
    const auto back = heading(checkers::opposite(direction));
    return back.step(back.step(vacant_) & board_.enemy);
  }

  template <bool Kings>
  void find_moves() {
    const Lanes kings = board_.own & board_.kings;
    const Lanes men = board_.own & ~board_.kings;
    Lanes by_kings[kDirections] = {};  // NOLINT(modernize-avoid-c-arrays): std::array drops vector alignment
    Lanes by_men[kDirections] = {};    // NOLINT(modernize-avoid-c-arrays)
    Lanes king_landings{};
    Lanes man_landings{};
#pragma GCC unroll 4
    for (int direction = 0; direction < kDirections; ++direction) {
      const auto ahead = heading(direction);
      const auto behind_victims = [&](Lanes met) { return ahead.step(met & board_.enemy) & vacant_; };
      targets_[direction] = checkers::is_forward(direction, Side) ? ahead.step(men) & vacant_ : Lanes{};
      if (men_capture(direction)) man_landings |= by_men[direction] = behind_victims(ahead.step(men));
      if constexpr (Kings) {
        const Lanes met = ahead.step(reach(kings, direction));
        targets_[direction] |= met & vacant_;
        king_landings |= by_kings[direction] = reach(behind_victims(met), direction);
      }
    }
    const Lanes men_may = kVariant.priority == checkers::Priority::kKingFirst ? is_zero(king_landings) : ~Lanes{};
    man_landings &= men_may;
    captures_ = ~is_zero(king_landings | man_landings);

    Lanes further{};
#pragma GCC unroll 4
    for (int direction = 0; direction < kDirections; ++direction) {
      targets_[direction] = choose(captures_, by_kings[direction] | (by_men[direction] & men_may), targets_[direction]);
      const Lanes starts = hop_starts(direction);
      if (men_capture(direction)) further |= man_landings & starts;
      if constexpr (Kings || kVariant.crowned_in_passing) {
        Lanes landed = kVariant.crowned_in_passing ? man_landings & checkers::kCrowningRow[Side] : Lanes{};
        // A king can't turn straight back, over the piece that it has just jumped.
        for (int came = 0; came < kDirections; ++came)
          landed |= came == checkers::opposite(direction) ? Lanes{} : by_kings[came];
        further |= reach(landed, direction) & starts;
      }
    }
    multiple_ = ~is_zero(further);
  }

  LaneBoard board_;
  Lanes vacant_;
  Lanes targets_[kDirections];  // NOLINT(modernize-avoid-c-arrays)
  Lanes captures_;
  Lanes multiple_;
  bool has_kings_;
};

// Calls visit.template operator()<index of the variant>().
template <int Index = 0, class Visit>
void with_variant(const checkers::Variant& variant, const Visit& visit) {
  if (variant.name == checkers::kVariants[Index].name) return visit.template operator()<Index>();
  if constexpr (Index + 1 < checkers::kVariants.size()) with_variant<Index + 1>(variant, visit);
}

}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END
