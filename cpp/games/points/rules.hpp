// Games on up to 32 points joined by edges: tic-tac-toe, Tapatan, Pong Hau K'i and Einsperren.
#pragma once

#include <array>
#include <vector>

#include "base/fixed_list.hpp"
#include "game/notation.hpp"
#include "game/planes.hpp"
#include "game/rules.hpp"

namespace playout::points {

inline constexpr int kMaxPoints = 32;

// Points are numbered in reading order: the top row first, from the left.
struct Figure {
  std::vector<Coordinates> points;
  std::array<uint32_t, kMaxPoints> neighbours{};
  std::array<uint32_t, 2> start{};
  int cubes_to_place = 0;  // for each player
  bool slides = true;
  bool rows_win = false;  // only on the 3x3 grid
  int draw_after = 0;
};

inline constexpr std::array<uint32_t, 8> kRows = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};

inline constexpr auto kHoldsRow = [] {
  std::array<bool, 512> table{};
  for (uint32_t cubes = 0; cubes < 512; ++cubes) {
    for (const uint32_t row : kRows) table[cubes] = table[cubes] || (cubes & row) == row;
  }
  return table;
}();

struct Position {
  std::array<uint32_t, 2> cubes{};
  uint16_t slides = 0;
  uint8_t mover = 0;

  bool operator==(const Position&) const = default;
};

struct Move {
  static constexpr uint8_t kHand = 0xff;

  uint8_t from;
  uint8_t to;

  static constexpr Move place(int to) { return {kHand, static_cast<uint8_t>(to)}; }
  static constexpr Move slide(int from, int to) { return {static_cast<uint8_t>(from), static_cast<uint8_t>(to)}; }
  bool operator==(const Move&) const = default;
};

class Rules {
 public:
  using Position = points::Position;
  using Move = points::Move;
  // A slide joins one of k cubes to one of at most 32 - k free points.
  using MoveList = FixedList<Move, kMaxPoints * kMaxPoints / 4>;

  explicit Rules(Figure figure)
      : figure_(std::move(figure)),
        size_(static_cast<int>(figure_.points.size())),
        first_slide_(figure_.cubes_to_place > 0 ? size_ : 0) {}

  const Figure& figure() const { return figure_; }
  int size() const { return size_; }
  int num_players() const { return 2; }
  int num_actions() const { return first_slide_ + (figure_.slides ? size_ * size_ : 0); }

  Position start(Dice /*unused*/) const { return {.cubes = figure_.start}; }
  int mover(const Position& position) const { return position.mover; }

  // For asserts: each player has as many cubes as the game allows, each on a point of its own.
  bool is_ok(const Position& position) const {
    for (const int player : {0, 1}) {
      const int placed = count_bits(position.cubes[player]) - count_bits(figure_.start[player]);
      if (placed < 0 || placed > figure_.cubes_to_place || position.cubes[player] > low_bits(size_)) return false;
    }
    return (position.cubes[0] & position.cubes[1]) == 0 && position.mover < 2 && position.slides <= figure_.draw_after;
  }

  uint32_t vacant(const Position& position) const {
    return static_cast<uint32_t>(low_bits(size_)) & ~(position.cubes[0] | position.cubes[1]);
  }
  int in_hand(const Position& position, int player) const {
    return std::max(figure_.cubes_to_place - count_bits(position.cubes[player]), 0);
  }
  bool places(const Position& position) const { return in_hand(position, position.mover) > 0; }
  // The points next to this player's cubes.
  uint32_t reach(const Position& position, int player) const {
    uint32_t reached = 0;
    for (const int from : Bits(position.cubes[player])) reached |= figure_.neighbours[from];
    return reached;
  }

  Result result(const Position& position) const {
    if (figure_.rows_win) {
      const int winners = (kHoldsRow[position.cubes[0]] ? 1 : 0) | (kHoldsRow[position.cubes[1]] ? 2 : 0);
      if (winners != 0) return {Outcome::kRow, static_cast<uint8_t>(winners)};
    }
    if (!figure_.slides) return vacant(position) == 0 ? Result::draw(Outcome::kBoardFull) : Result{};
    if (!places(position) && !can_slide(position)) return Result::win(Outcome::kNoMove, 1 - position.mover);
    return position.slides >= figure_.draw_after ? Result::draw(Outcome::kDrawAfter) : Result{};
  }

  void generate(const Position& position, MoveList& moves) const {
    for_each_move(position, [&](Move move) { moves.push(move); });
  }

  void apply(Position& position, Move move) const {
    assert(is_legal(*this, position, move));
    position.cubes[position.mover] |= bit32(move.to);
    if (move.from != Move::kHand) {
      position.cubes[position.mover] ^= bit32(move.from);
      ++position.slides;
    }
    position.mover ^= 1;
    assert(is_ok(position));
  }

  Move random_move(const Position& position, uint32_t word) const {
    if (places(position)) {
      const uint32_t targets = vacant(position);
      return Move::place(nth_bit(targets, below(word, count_bits(targets))));
    }
    MoveList moves;
    generate(position, moves);
    return moves[below(word, moves.size())];
  }

  int action_of(const Position& /*unused*/, Move move) const {
    return move.from == Move::kHand ? move.to : first_slide_ + move.from * size_ + move.to;
  }

  std::optional<Move> move_of(const Position& position, int action) const {
    assert(action >= 0 && action < num_actions());
    if (places(position)) {
      if (action >= size_ || !has_bit(vacant(position), action)) return std::nullopt;
      return Move::place(action);
    }
    if (action < first_slide_) return std::nullopt;
    const Move move = Move::slide((action - first_slide_) / size_, (action - first_slide_) % size_);
    const bool legal = has_bit(position.cubes[position.mover], move.from) &&
                       has_bit(figure_.neighbours[move.from] & vacant(position), move.to);
    return legal ? std::optional(move) : std::nullopt;
  }

  void for_each_action(const Position& position, const auto& visit) const {
    for_each_move(position, [&](Move move) { visit(action_of(position, move)); });
  }

  void write_mask(const Position& position, int8_t* out) const {
    const bool placing = places(position);
    out = write_flags(placing ? vacant(position) : 0, first_slide_, out);
    if (!figure_.slides) return;
    const uint32_t movers = placing ? 0 : position.cubes[position.mover];
    for (int from = 0; from < size_; ++from) {
      out = write_flags(has_bit(movers, from) ? figure_.neighbours[from] & vacant(position) : 0, size_, out);
    }
  }

  int draw_after() const { return figure_.draw_after; }
  int draw_counter(const Position& position) const { return position.slides; }
  void clear_draw_counter(Position& position) const { position.slides = 0; }
  uint64_t key(const Position& position) const {
    return mix(uint64_t{position.cubes[1]} << 32 | position.cubes[0], position.mover);
  }

  std::vector<int> observation_shape() const {
    const int planes = figure_.slides ? 5 : 3;
    return figure_.rows_win ? std::vector{planes, 3, 3} : std::vector{planes, size_};
  }

  void observe(const Position& position, int player, int8_t* out) const {
    assert(player >= 0 && player < num_players());
    const int size = size_;
    out = write_flags(position.cubes[player], size, out);
    out = write_flags(position.cubes[1 - player], size, out);
    out = write_constant(position.mover ^ player, size, out);
    if (figure_.slides) write_number(position.slides, size, out);
  }

  template <Isa Set>
  bool play_kernel(const KernelJob<Position>& job) const;

  bool steps_in_lanes() const { return !figure_.slides; }
  template <Isa Set>
  bool check_kernel(const BatchSlice<Position>& games) const;
  template <Isa Set>
  void step_kernel(const BatchSlice<Position>& games) const;

 private:
  bool can_slide(const Position& position) const { return (reach(position, position.mover) & vacant(position)) != 0; }

  void for_each_move(const Position& position, const auto& visit) const {
    assert(!result(position).over());
    const uint32_t targets = vacant(position);
    if (places(position)) {
      for (const int to : Bits(targets)) visit(Move::place(to));
      return;
    }
    for (const int from : Bits(position.cubes[position.mover])) {
      for (const int to : Bits(figure_.neighbours[from] & targets)) visit(Move::slide(from, to));
    }
  }

  Figure figure_;
  int size_;
  int first_slide_;
};

// The same board with this player to move, unless they will never move again.
inline std::optional<Position> with_mover(const Rules& rules, Position position, int player) {
  position.mover = static_cast<uint8_t>(player);
  return rules.places(position) || rules.figure().slides ? std::optional(position) : std::nullopt;
}

Move greedy_move(const Rules& rules, const Position& position, uint32_t word);
Move careful_move(const Rules& rules, const Position& position, uint32_t word);

static_assert(PlaysInLanes<Rules> && StepsInLanes<Rules>);

}  // namespace playout::points
