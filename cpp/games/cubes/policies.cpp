// Greedy and careful play from the gaps in each player's rows, without trying the moves one by one.
#include "games/cubes/rules.hpp"

namespace playout::cubes {
namespace {

// Where a cube leaves none of these gaps open, and brings none within reach.
uint64_t stopping(uint64_t open, uint64_t above) {
  if (count_bits(open) > 1) return 0;
  return (open == 0 ? kEverySlot : open) & ~above;
}

template <class Board>
class Chooser {
 public:
  using Cubes = typename Board::Cubes;

  Chooser(const Rules<Board>& rules, const PositionOf<Rules<Board>>& position, uint32_t word)
      : rules_(rules), board_(rules.board()), position_(position), word_(word) {}

  Move any_move() const { return rules_.random_move(position_, word_); }

  std::optional<Move> winning_move() const {
    const int mover = position_.mover;
    const Gaps gaps = board_.gaps(position_.cubes, mover);
    if (gaps.open == 0) return std::nullopt;
    if (rules_.places(position_)) return place_among(gaps.open);
    return shift_among([&](int from) { return gaps_without(position_.cubes, mover, from, gaps).open; });
  }

  // One after which the next player can't win at once. Nothing if none is safe, and perhaps if all are.
  std::optional<Move> safe_move() const {
    const int next = seat_after(position_.mover, 1, rules_.num_players());
    const Gaps gaps = board_.gaps(position_.cubes, next);
    if (rules_.places(position_)) {
      if ((gaps.open | gaps.above) == 0) return std::nullopt;
      return place_among(safe_slots(position_.cubes, next, gaps));
    }
    const uint64_t near = gaps.open | gaps.above | (gaps.covered & board_.tops(position_.cubes, position_.mover));
    if (near == 0 || position_.shifts + 1 >= rules_.draw_after()) return std::nullopt;
    const bool unhindered = has_cube_to_spare(position_.cubes, next, gaps);
    return shift_among([&](int from) {
      if (unhindered && !has_bit(near, from)) return stopping(gaps.open, gaps.above);
      const Cubes cubes = lifted(position_.cubes, position_.mover, from);
      return safe_slots(cubes, next, board_.gaps(cubes, next));
    });
  }

 private:
  Cubes lifted(Cubes cubes, int player, int slot) const {
    board_.lift(cubes, player, slot);
    return cubes;
  }

  // What is left of a player's `gaps` for the cube that they shift from this slot.
  Gaps gaps_without(const Cubes& cubes, int player, int slot, Gaps gaps) const {
    if (has_bit(gaps.in_rows, slot)) gaps = board_.gaps(lifted(cubes, player, slot), player);
    gaps.open &= ~bit64(slot);
    gaps.above &= ~bit64(slot);
    return gaps;
  }

  // Of two cubes that no row needs, a move can cover only one. Neither is in a gap's slot, which counts as in its row.
  bool has_cube_to_spare(const Cubes& cubes, int player, const Gaps& gaps) const {
    return position_.in_hand[player] > 0 || count_bits(board_.tops(cubes, player) & ~gaps.in_rows) >= 2;
  }

  // Where a cube leaves this player no win: it stops their gaps, or covers the only cube that could fill one.
  uint64_t safe_slots(const Cubes& cubes, int player, const Gaps& gaps) const {
    if (has_cube_to_spare(cubes, player, gaps)) return stopping(gaps.open, gaps.above);
    uint64_t safe = kEverySlot;
    for (const int from : Bits(board_.tops(cubes, player))) {
      const Gaps left = gaps_without(cubes, player, from, gaps);
      safe &= stopping(left.open, left.above) | bit64(from);
    }
    return safe;
  }

  std::optional<Move> place_among(uint64_t slots) const {
    slots &= rules_.room(position_);
    if (slots == 0) return std::nullopt;
    return Move::place(nth_bit(slots, below(word_, count_bits(slots))));
  }

  std::optional<Move> shift_among(const auto& targets_of) const {
    const uint64_t sources = rules_.shiftable(position_);
    FixedList<uint64_t, 64> targets;
    int total = 0;
    for (const int from : Bits(sources)) {
      const uint64_t slots = targets_of(from) & rules_.room(position_) & ~bit64(from);
      targets.push(slots);
      total += count_bits(slots);
    }
    if (total == 0) return std::nullopt;
    int index = below(word_, total);
    int source = 0;
    while (index >= count_bits(targets[source])) index -= count_bits(targets[source++]);
    return Move::shift(nth_bit(sources, source), nth_bit(targets[source], index));
  }

  const Rules<Board>& rules_;
  const Board& board_;
  const PositionOf<Rules<Board>>& position_;
  uint32_t word_;
};

Move greedy_choice(const auto& chooser) {
  const std::optional<Move> move = chooser.winning_move();
  return move ? *move : chooser.any_move();
}

Move careful_choice(const auto& chooser) {
  std::optional<Move> move = chooser.winning_move();
  if (!move) move = chooser.safe_move();
  return move ? *move : chooser.any_move();
}

}  // namespace

Move greedy_move(const PackedRules& rules, const PackedRules::Position& position, uint32_t word) {
  return greedy_choice(Chooser(rules, position, word));
}
Move greedy_move(const StackedRules& rules, const StackedRules::Position& position, uint32_t word) {
  return greedy_choice(Chooser(rules, position, word));
}
Move careful_move(const PackedRules& rules, const PackedRules::Position& position, uint32_t word) {
  return careful_choice(Chooser(rules, position, word));
}
Move careful_move(const StackedRules& rules, const StackedRules::Position& position, uint32_t word) {
  return careful_choice(Chooser(rules, position, word));
}

}  // namespace playout::cubes
