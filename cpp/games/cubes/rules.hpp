// The cube games: placing, shifting and passing, on either kind of board.
#pragma once

#include "base/fixed_list.hpp"
#include "game/planes.hpp"
#include "game/rules.hpp"
#include "games/cubes/packed_board.hpp"
#include "games/cubes/stacked_board.hpp"

namespace playout::cubes {

struct Move {
  static constexpr uint8_t kNowhere = 0xff;

  uint8_t from;
  uint8_t to;

  static constexpr Move place(int to) { return {kNowhere, static_cast<uint8_t>(to)}; }
  static constexpr Move shift(int from, int to) { return {static_cast<uint8_t>(from), static_cast<uint8_t>(to)}; }
  static constexpr Move pass() { return {kNowhere, kNowhere}; }
  bool operator==(const Move&) const = default;
};

template <class Board>
class Rules {
 public:
  struct Position {
    typename Board::Cubes cubes;
    std::array<uint16_t, kMaxCubePlayers> in_hand{};
    uint16_t shifts = 0;  // and passes
    uint8_t mover = 0;
    uint8_t winners = 0;

    bool operator==(const Position&) const = default;
  };
  using Move = cubes::Move;
  using MoveList = FixedList<Move, 64 * 63>;

  explicit Rules(const Shape& shape)
      : shape_(shape), board_(shape), slots_(shape.slots()), cells_(shape.cells()), can_shift_(shape.can_shift()) {}

  const Shape& shape() const { return shape_; }
  const Board& board() const { return board_; }
  int num_players() const { return shape_.players; }
  int num_actions() const { return can_shift_ ? pass_action() + 1 : slots_; }

  Position start(Dice /*unused*/) const {
    Position position;
    std::fill_n(position.in_hand.begin(), shape_.players, shape_.cubes);
    return position;
  }

  // For asserts: every cube is on the board or in its owner's hand, and the board is sound.
  bool is_ok(const Position& position) const {
    for (int player = 0; player < kMaxCubePlayers; ++player) {
      const int given = player < shape_.players ? shape_.cubes : 0;
      if (board_.count(position.cubes, player) + position.in_hand[player] != given) return false;
    }
    return board_.is_ok(position.cubes) && position.mover < shape_.players && position.shifts <= shape_.draw_after &&
           count_bits(position.winners) <= 1 && position.winners >> shape_.players == 0;
  }

  int mover(const Position& position) const { return position.mover; }
  bool places(const Position& position) const { return position.in_hand[position.mover] > 0; }
  uint64_t room(const Position& position) const { return board_.room(position.cubes); }

  // The slots from which the mover could shift a cube to another slot.
  uint64_t shiftable(const Position& position) const {
    const uint64_t targets = room(position);
    return board_.tops(position.cubes, position.mover) & ~(std::has_single_bit(targets) ? targets : 0);
  }

  Result result(const Position& position) const {
    if (position.winners != 0) return {Outcome::kRow, position.winners};
    if (room(position) == 0) return Result::draw(Outcome::kBoardFull);
    return position.shifts >= shape_.draw_after ? Result::draw(Outcome::kDrawAfter) : Result{};
  }

  void generate(const Position& position, MoveList& moves) const {
    for_each_move(position, [&](Move move) { moves.push(move); });
  }

  void apply(Position& position, Move move) const {
    assert(is_legal(*this, position, move));
    const int player = position.mover;
    if (places(position)) {
      --position.in_hand[player];
    } else {
      ++position.shifts;
      if (move.from != Move::kNowhere) board_.lift(position.cubes, player, move.from);
    }
    if (move.to != Move::kNowhere) {
      position.winners = static_cast<uint8_t>(uint32_t{board_.drop(position.cubes, player, move.to)} << player);
    }
    position.mover = static_cast<uint8_t>(seat_after(player, 1, shape_.players));
    assert(is_ok(position));
  }

  // A cube on a full slot has one target more than the others, so the shifts are numbered in two groups.
  Move random_move(const Position& position, uint32_t word) const {
    const uint64_t targets = room(position);
    int choices = count_bits(targets);
    if (places(position)) return Move::place(nth_bit(targets, below(word, choices)));

    const uint64_t tops = board_.tops(position.cubes, position.mover);
    uint64_t sources = tops & ~targets;
    const int from_full = count_bits(sources) * choices;
    const int total = from_full + count_bits(tops & targets) * (choices - 1);
    if (total == 0) return Move::pass();
    int index = below(word, total);
    if (index >= from_full) {
      index -= from_full;
      sources = tops & targets;
      --choices;
    }
    const int from = nth_bit(sources, index / choices);
    return Move::shift(from, nth_bit(targets & ~bit64(from), index % choices));
  }

  int action_of(const Position& /*unused*/, Move move) const {
    if (move.from != Move::kNowhere) return (move.from + 1) * slots_ + move.to;
    return move.to == Move::kNowhere ? pass_action() : move.to;
  }

  std::optional<Move> move_of(const Position& position, int action) const {
    assert(action >= 0 && action < num_actions());
    if (places(position)) {
      if (action >= slots_ || !has_bit(room(position), action)) return std::nullopt;
      return Move::place(action);
    }
    if (action < slots_) return std::nullopt;
    if (action == pass_action()) return shiftable(position) == 0 ? std::optional(Move::pass()) : std::nullopt;
    const Move move = Move::shift(action / slots_ - 1, action % slots_);
    const bool legal =
        move.from != move.to && has_bit(shiftable(position), move.from) && has_bit(room(position), move.to);
    return legal ? std::optional(move) : std::nullopt;
  }

  void for_each_action(const Position& position, const auto& visit) const {
    for_each_move(position, [&](Move move) { visit(action_of(position, move)); });
  }

  void write_mask(const Position& position, int8_t* out) const {
    const uint64_t targets = room(position);
    if (can_shift_) std::fill_n(out, num_actions(), 0);
    if (places(position)) {
      write_flags(targets, slots_, out);
      return;
    }
    const uint64_t sources = shiftable(position);
    for (const int from : Bits(sources)) {
      write_flags(targets & ~bit64(from), slots_, out + action_of(position, Move::shift(from, 0)));
    }
    out[pass_action()] = sources == 0 ? 1 : 0;
  }

  int draw_after() const { return shape_.draw_after; }
  int draw_counter(const Position& position) const { return position.shifts; }
  void clear_draw_counter(Position& position) const { position.shifts = 0; }
  uint64_t key(const Position& position) const { return mix(board_.key(position.cubes) + position.mover); }

  std::vector<int> observation_shape() const {
    const int planes = shape_.players + (can_shift_ ? 3 : 1);
    if (shape_.depth == 1) return {planes, shape_.height, shape_.width};
    return {planes, shape_.height, shape_.depth, shape_.width};
  }

  void observe(const Position& position, int player, int8_t* out) const {
    assert(player >= 0 && player < num_players());
    const int players = shape_.players;
    for (int steps = 0; steps < players; ++steps) {
      out = board_.write_plane(position.cubes, seat_after(player, steps, players), out);
    }
    out = write_constant(seats_between(player, position.mover, players), cells_, out);
    if (can_shift_) write_number(position.shifts, cells_, out);
  }

  template <Isa Set>
  bool play_kernel(const KernelJob<Position>& job) const;

  bool steps_in_lanes() const
    requires std::same_as<Board, PackedBoard>
  {
    return !can_shift_;
  }
  template <Isa Set>
  bool check_kernel(const BatchSlice<Position>& games) const;
  template <Isa Set>
  void step_kernel(const BatchSlice<Position>& games) const;

 private:
  int pass_action() const { return (slots_ + 1) * slots_; }

  void for_each_move(const Position& position, const auto& visit) const {
    assert(!result(position).over());
    const uint64_t targets = room(position);
    if (places(position)) {
      for (const int to : Bits(targets)) visit(Move::place(to));
      return;
    }
    const uint64_t sources = shiftable(position);
    for (const int from : Bits(sources)) {
      for (const int to : Bits(targets & ~bit64(from))) visit(Move::shift(from, to));
    }
    if (sources == 0) visit(Move::pass());
  }

  Shape shape_;
  Board board_;
  int slots_;
  int cells_;
  bool can_shift_;
};

using PackedRules = Rules<PackedBoard>;
using StackedRules = Rules<StackedBoard>;

// The same board with this player to move, unless they will never move again.
template <class Board>
std::optional<PositionOf<Rules<Board>>> with_mover(const Rules<Board>& rules, PositionOf<Rules<Board>> position,
                                                   int player) {
  position.mover = static_cast<uint8_t>(player);
  return rules.places(position) || rules.shape().can_shift() ? std::optional(position) : std::nullopt;
}

Move greedy_move(const PackedRules& rules, const PackedRules::Position& position, uint32_t word);
Move greedy_move(const StackedRules& rules, const StackedRules::Position& position, uint32_t word);
Move careful_move(const PackedRules& rules, const PackedRules::Position& position, uint32_t word);
Move careful_move(const StackedRules& rules, const StackedRules::Position& position, uint32_t word);

static_assert(PlaysInLanes<PackedRules> && PlaysInLanes<StackedRules> && StepsInLanes<PackedRules>);

}  // namespace playout::cubes
