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

struct ByDirection {
  Lanes sets[checkers::kDirections];  // NOLINT(modernize-avoid-c-arrays): std::array drops vector alignment

  Lanes& operator[](int direction) { return sets[direction]; }
  const Lanes& operator[](int direction) const { return sets[direction]; }
};

// Each a set of one square, or of none.
struct LaneMove {
  Lanes from;
  Lanes to;
  Lanes captured;
};

// Seen from the side to move.
struct LaneBoard {
  Lanes own;
  Lanes enemy;
  Lanes kings;

  checkers::Position position(int lane, checkers::Colour side, uint32_t draw_counter = 0) const {
    const uint32_t mover = own[lane];
    const uint32_t other = enemy[lane];
    return {{side == checkers::kWhite ? std::array{mover, other} : std::array{other, mover}},
            kings[lane],
            static_cast<uint16_t>(draw_counter),
            side};
  }
};

inline Lanes black_mask(checkers::Colour side) { return splat(-static_cast<uint32_t>(checkers::index_of(side))); }

// With `Huffing`, `multiple` also counts the captures that the variant ranks lower.
template <int VariantIndex, bool Huffing = false>
class LaneMoves {
 public:
  // `black` marks the lanes in which Black is to move.
  LaneMoves(const LaneBoard& board, Lanes black)
      : board_(board), black_(black), vacant_(~(board.own | board.enemy)), has_kings_(any(board.own & board.kings)) {
    if (has_kings_) {
      find_moves<true>();
    } else {
      find_moves<false>();
    }
  }

  // Of the legal moves. Meaningless in the lanes of `multiple`.
  const ByDirection& targets() const { return targets_; }
  // Of the quiet moves and of the single captures, legal or not.
  const ByDirection& quiet_targets() const { return quiet_; }
  const ByDirection& landings() const { return landings_; }
  Lanes captures() const { return captures_; }
  // The lanes in which a capture may go on after its first hop.
  Lanes multiple() const { return multiple_; }

  // The pieces that a legal single capture takes in this direction.
  Lanes victims(int direction) const {
    return heading(checkers::opposite(direction)).step(targets_[direction]) & board_.enemy & captures_;
  }

  // The pieces that have a legal capture.
  Lanes capturers() const {
    Lanes pieces{};
#pragma GCC unroll 4
    for (int direction = 0; direction < kDirections; ++direction)
      pieces |= next_piece(victims(direction), heading(checkers::opposite(direction)));
    return pieces;
  }

  // The move to `to` from the direction that `back` leads in.
  template <class Number>
  LaneMove move_to(Lanes to, Heading<Number> back, Lanes captures) const {
    const Lanes nearest = next_piece(to, back);
    return {choose(captures, next_piece(nearest, back), nearest), to, nearest & captures};
  }

  // The board for the other side.
  LaneBoard after(const LaneMove& move) const {
    const auto [from, to, captured] = move;
    const Lanes crowned = to & (~is_zero(from & board_.kings) | crowning_row());
    return {board_.enemy ^ captured, board_.own ^ from ^ to, (board_.kings & ~(from | captured)) | crowned};
  }

 private:
  static constexpr checkers::Variant kVariant = checkers::kVariants[VariantIndex];
  static constexpr int kDirections = checkers::kDirections;

  Lanes crowning_row() const {
    return (black_ & checkers::kCrowningRow[checkers::kBlack]) | (~black_ & checkers::kCrowningRow[checkers::kWhite]);
  }
  Lanes men_move(int direction) const { return checkers::is_forward(direction, checkers::kBlack) ? black_ : ~black_; }
  Lanes men_capture(int direction) const { return kVariant.men_capture_backwards ? ~Lanes{} : men_move(direction); }

  template <class Number>
  Lanes next_piece(Lanes square, Heading<Number> way) const {
    return kVariant.kings_fly && has_kings_ ? way.step(way.slide(square, vacant_)) & ~vacant_ : way.step(square);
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
    ByDirection by_kings{};
    ByDirection by_men{};
    Lanes king_landings{};
    Lanes man_landings{};
#pragma GCC unroll 4
    for (int direction = 0; direction < kDirections; ++direction) {
      const auto ahead = heading(direction);
      const auto behind_victims = [&](Lanes met) { return ahead.step(met & board_.enemy) & vacant_; };
      quiet_[direction] = ahead.step(men) & men_move(direction) & vacant_;
      man_landings |= by_men[direction] = behind_victims(ahead.step(men) & men_capture(direction));
      if constexpr (Kings) {
        const Lanes met = ahead.step(reach(kings, direction));
        quiet_[direction] |= met & vacant_;
        king_landings |= by_kings[direction] = reach(behind_victims(met), direction);
      }
    }
    const Lanes men_may = kVariant.priority == checkers::Priority::kKingFirst ? is_zero(king_landings) : ~Lanes{};
    if (!Huffing) man_landings &= men_may;
    captures_ = ~is_zero(king_landings | man_landings);

    Lanes further{};
#pragma GCC unroll 4
    for (int direction = 0; direction < kDirections; ++direction) {
      landings_[direction] = by_kings[direction] | by_men[direction];
      targets_[direction] = choose(captures_, by_kings[direction] | (by_men[direction] & men_may), quiet_[direction]);
      const Lanes starts = hop_starts(direction);
      further |= man_landings & men_capture(direction) & starts;
      if constexpr (Kings || kVariant.crowned_in_passing) {
        Lanes landed = kVariant.crowned_in_passing ? man_landings & crowning_row() : Lanes{};
        // A king can't turn straight back, over the piece that it has just jumped.
        for (int came = 0; came < kDirections; ++came)
          landed |= came == checkers::opposite(direction) ? Lanes{} : by_kings[came];
        further |= reach(landed, direction) & starts;
      }
    }
    multiple_ = ~is_zero(further);
  }

  LaneBoard board_;
  Lanes black_;
  Lanes vacant_;
  ByDirection targets_;
  ByDirection quiet_;
  ByDirection landings_;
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
