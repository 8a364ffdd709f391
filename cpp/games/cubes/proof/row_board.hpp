// A two-player position that is changed in place, and keeps track of the rows that are nearly whole. Threats cost
// it only the rows through one cell, on a board of any size.
#pragma once

#include <optional>
#include <span>

#include "games/cubes/rules.hpp"

namespace playout::cubes {

inline constexpr int kMaxCells = kMaxSide * kMaxSide * kMaxSide;

class RowBoard {
 public:
  // Here a cell is 64 * level + slot. Without gravity there is one level.
  using Row = std::array<uint16_t, kMaxSide>;

  // A row's cubes.
  struct Count {
    int both;

    int of(int player) const { return both >> 4 * player & 15; }
  };

  struct Undo {
    Move move;
    std::array<size_t, 2> lists;
  };

  explicit RowBoard(const Shape& shape);

  // Unless it `counts_shifts`, the game is never drawn by draw_after.
  template <class Board>
  void set(const Rules<Board>& rules, const PositionOf<Rules<Board>>& position, bool counts_shifts) {
    clear(position.mover, counts_shifts ? shape_.draw_after - position.shifts : kEndless);
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      for (const int player : {0, 1}) {
        if (!rules.board().owns(position.cubes, player, cell)) continue;
        drop(player, cell % shape_.slots());
        --in_hand_[player];
      }
    }
  }

  const Shape& shape() const { return shape_; }
  int mover() const { return mover_; }
  bool places(int player) const { return in_hand_[player] > 0; }
  int in_hand(int player) const { return in_hand_[player]; }
  int rows() const { return static_cast<int>(rows_.size()); }
  uint64_t room() const { return room_; }
  uint64_t tops(int player) const { return tops_[player]; }
  bool is_drawn() const { return room_ == 0 || shifts_left_ <= 0; }
  // The player's cubes as a PackedBoard has them, if they fit a word.
  uint64_t packed(int player) const { return packed_[player]; }
  // Of the cubes alone.
  uint64_t hash() const { return hash_; }
  // What else sets the position apart.
  uint64_t turn() const { return 2 * (shifts_left_ > shape_.draw_after ? 0 : shifts_left_) + mover_; }

  int landing(int slot) const { return 64 * heights_[slot] + slot; }
  // How many cubes must come first. Negative if the cell is filled.
  int rise(int cell) const { return cell / 64 - heights_[cell % 64]; }
  bool owns(int player, int cell) const { return cubes_[cell] == 1 << 4 * player; }
  std::span<const uint16_t> cells_of(int row) const { return {rows_[row].data(), static_cast<size_t>(shape_.line)}; }
  const std::vector<uint16_t>& rows_through(int cell) const { return rows_through_[cell]; }
  // Every row in which the player lacks two cubes and can still get them, among some that are no longer so.
  const std::vector<uint16_t>& two_short(int player) const { return two_short_[player]; }

  Count count(int row) const {
    const Row& cells = rows_[row];
    const int sum = cubes_[cells[0]] + cubes_[cells[1]] + cubes_[cells[2]] + cubes_[cells[3]];
    return {shape_.line <= 4 ? sum : sum + cubes_[cells[4]] + cubes_[cells[5]] + cubes_[cells[6]] + cubes_[cells[7]]};
  }

  // The slots in which the player has a row's only gap, this many cubes up.
  uint64_t gaps(int player, int wanted_rise) const {
    uint64_t slots = 0;
    for (const Gap gap : one_short_[player]) slots |= is_open(player, gap, wanted_rise) ? bit64(gap.cell % 64) : 0;
    return slots;
  }

  // As if it were the player's turn.
  std::optional<Move> winning_move(int player) const {
    for (const Gap gap : one_short_[player]) {
      if (!is_open(player, gap, 0)) continue;
      if (places(player)) return Move::place(gap.cell % 64);
      const uint64_t spare = tops_[player] & ~tops_in(gap.row) & ~bit64(gap.cell % 64);
      if (spare != 0) return Move::shift(first_bit(spare), gap.cell % 64);
    }
    return std::nullopt;
  }

  // The slots whose top cubes lie in the row.
  uint64_t tops_in(int row) const {
    uint64_t slots = 0;
    for (const int cell : cells_of(row)) slots |= rise(cell) == -1 ? bit64(cell % 64) : 0;
    return slots;
  }

  // The legal moves from `sources` or to `targets`.
  void for_each_move(uint64_t sources, uint64_t targets, const auto& visit) const {
    if (places(mover_)) {
      for (const int to : Bits(room_ & targets)) visit(Move::place(to));
      return;
    }
    const uint64_t shiftable = tops_[mover_] & ~(std::has_single_bit(room_) ? room_ : 0);
    for (const int from : Bits(shiftable)) {
      for (const int to : Bits(room_ & ~bit64(from) & (has_bit(sources, from) ? room_ : targets)))
        visit(Move::shift(from, to));
    }
    if (shiftable == 0) visit(Move::pass());
  }

  // The move must not win. A pass may also stand for a null move.
  Undo play(Move move) {
    const Undo undo{move, {one_short_[mover_].size(), two_short_[mover_].size()}};
    if (move.from != Move::kNowhere) lift(mover_, move.from);
    if (move.to != Move::kNowhere) drop(mover_, move.to);
    --(is_placing(move) ? in_hand_[mover_] : shifts_left_);
    mover_ ^= 1;
    return undo;
  }

  void take_back(const Undo& undo) {
    mover_ ^= 1;
    const Move move = undo.move;
    ++(is_placing(move) ? in_hand_[mover_] : shifts_left_);
    if (move.to != Move::kNowhere) lift(mover_, move.to);
    if (move.from != Move::kNowhere) put(mover_, move.from);
    one_short_[mover_].resize(undo.lists[0]);
    two_short_[mover_].resize(undo.lists[1]);
  }

  // What `work` gives after the move. If it throws, the board must be set anew.
  auto after(Move move, const auto& work) {
    const Undo undo = play(move);
    const auto result = work();
    take_back(undo);
    return result;
  }

  static uint64_t hash_of(int player, int cell) { return kHashes[2 * cell + player]; }

 private:
  struct Gap {
    uint16_t row;
    uint16_t cell;
  };

  static constexpr int kEndless = 1 << 30;
  static constexpr int kNoCell = kMaxCells;  // pads a row
  static const std::array<uint64_t, size_t{2} * kMaxCells> kHashes;

  static bool is_placing(Move move) { return move.from == Move::kNowhere && move.to != Move::kNowhere; }

  bool is_open(int player, Gap gap, int wanted_rise) const {
    return rise(gap.cell) == wanted_rise && count(gap.row).of(player) == shape_.line - 1;
  }

  void clear(int mover, int shifts_left);

  int put(int player, int slot) {
    assert(has_bit(room_, slot));
    const int cell = landing(slot);
    cubes_[cell] = static_cast<uint8_t>(1 << 4 * player);
    hash_ ^= hash_of(player, cell);
    packed_[player] ^= std::rotl(bit64(slot), heights_[slot] * slots_);
    tops_[player] |= bit64(slot);
    tops_[player ^ 1] &= ~bit64(slot);
    room_ ^= ++heights_[slot] == levels_ ? bit64(slot) : 0;
    return cell;
  }

  // A blocked row stays listed where cubes can shift, since it may open again.
  void drop(int player, int slot) {
    for (const uint16_t row : rows_through_[put(player, slot)]) {
      const Count cubes = count(row);
      const int lacking = shape_.line - cubes.of(player);
      if (lacking > 2 || (!can_shift_ && cubes.of(player ^ 1) > 0)) continue;
      if (lacking == 2) two_short_[player].push_back(row);
      if (lacking != 1) continue;
      int gap = 0;
      for (const int cell : cells_of(row)) gap = owns(player, cell) ? gap : cell;
      one_short_[player].push_back({row, static_cast<uint16_t>(gap)});
    }
  }

  void lift(int player, int slot) {
    assert(has_bit(tops_[player], slot));
    --heights_[slot];
    const int cell = landing(slot);
    cubes_[cell] = 0;
    hash_ ^= hash_of(player, cell);
    packed_[player] ^= std::rotl(bit64(slot), heights_[slot] * slots_);
    tops_[player] ^= bit64(slot);
    if (cell >= 64) tops_[owns(0, cell - 64) ? 0 : 1] |= bit64(slot);
    room_ |= bit64(slot);
  }

  Shape shape_;
  int slots_;
  int levels_;
  bool can_shift_;
  std::vector<Row> rows_;
  std::vector<std::vector<uint16_t>> rows_through_;

  std::array<uint8_t, kMaxCells + 1> cubes_{};  // 1 or 16, so that a row's sum counts both players'
  std::array<int, 64> heights_{};
  std::array<uint64_t, 2> tops_{};
  std::array<uint64_t, 2> packed_{};
  std::array<int, 2> in_hand_{};
  uint64_t room_ = 0;
  uint64_t hash_ = 0;
  int mover_ = 0;
  int shifts_left_ = 0;
  // These only grow along a line of play, so an entry is checked again before it is trusted.
  std::array<std::vector<Gap>, 2> one_short_;
  std::array<std::vector<uint16_t>, 2> two_short_;
};

}  // namespace playout::cubes
