// Move generation.
#pragma once

#include <optional>

#include "base/errors.hpp"
#include "base/fixed_list.hpp"
#include "base/random.hpp"
#include "games/checkers/board.hpp"
#include "games/checkers/variant.hpp"

namespace playout::checkers {

using MoveList = FixedList<Move, 384>;

[[noreturn]] inline void refuse_crowded_position() {
  throw LimitError("this position has more moves than the checkers action space holds; the limit is fixed");
}

// The mover's pieces that can make a first hop.
inline uint32_t capturers(const Variant& variant, const Position& position) {
  const uint32_t vacant = position.vacant();
  const uint32_t kings = position.own() & position.kings;
  uint32_t found = 0;
#pragma GCC unroll 4
  for (int direction = 0; direction < kDirections; ++direction) {
    const int back = opposite(direction);
    const uint32_t before_victims = step(step(vacant, back) & position.enemy(), back);
    const bool men_too = variant.men_capture_backwards || is_forward(direction, position.side);
    found |= before_victims & (men_too ? position.own() : kings);
    if (variant.kings_fly && kings != 0) found |= step(slide(before_victims & vacant, vacant, back), back) & kings;
  }
  return found;
}

// Appends the distinct finished captures of these pieces, whatever their priority.
void add_captures(const Variant& variant, const Position& position, uint32_t pieces, MoveList& moves);

// Fills an empty list with those captures of `pieces` that the variant ranks highest.
void add_best_captures(const Variant& variant, const Position& position, uint32_t pieces, MoveList& moves);

inline void add_legal_captures(const Variant& variant, const Position& position, MoveList& moves) {
  if (const uint32_t pieces = capturers(variant, position)) add_best_captures(variant, position, pieces, moves);
}

// Where the quiet moves, which capture nothing, end. A vacant square is the target of at most one move from each
// direction.
inline uint32_t quiet_targets(const Variant& variant, const Position& position, int direction) {
  const uint32_t kings = position.own() & position.kings;
  const uint32_t near = step(is_forward(direction, position.side) ? position.own() : kings, direction);
  const uint32_t far = variant.kings_fly && kings != 0 ? slide(kings, position.vacant(), direction) : 0;
  return (near | far) & position.vacant();
}

inline Move quiet_move_to(const Position& position, int direction, Square to) {
  int from = (to - kRotation[direction]) & 31;  // a loop over a byte would cost more instructions
  while (has_bit(position.vacant(), from)) from = (from - kRotation[direction]) & 31;
  assert(has_bit(position.own(), from));
  return {0, static_cast<Square>(from), to, ((position.kings >> from | kCrowningRow[position.side] >> to) & 1) != 0};
}

// Appends them by direction and then by target. There are at most 4 * 31.
inline void add_quiet_moves(const Variant& variant, const Position& position, MoveList& moves) {
#pragma GCC unroll 4
  for (int direction = 0; direction < kDirections; ++direction) {
    for (const Square to : Squares(quiet_targets(variant, position, direction)))
      moves.push(quiet_move_to(position, direction, to));
  }
}

inline std::optional<Move> quiet_move_between(const Variant& variant, const Position& position, Square from,
                                              Square to) {
  const int direction = direction_between(from, to);
  if (!has_bit(quiet_targets(variant, position, direction), to)) return std::nullopt;
  const Move move = quiet_move_to(position, direction, to);
  return move.from == from ? std::optional(move) : std::nullopt;
}

using Targets = std::array<uint32_t, kDirections>;

inline Targets quiet_targets(const Variant& variant, const Position& position) {
  return {quiet_targets(variant, position, kUpRight), quiet_targets(variant, position, kUpLeft),
          quiet_targets(variant, position, kDownRight), quiet_targets(variant, position, kDownLeft)};
}

// The move that `word` picks from the list of quiet moves to these targets, without making the list. There must be one.
inline Move pick_quiet_move(const Position& position, const Targets& targets, uint32_t word) {
  const uint64_t up = uint64_t{targets[kUpLeft]} << 32 | targets[kUpRight];
  const uint64_t down = uint64_t{targets[kDownLeft]} << 32 | targets[kDownRight];
  assert((up | down) != 0);
  const int ups = count_bits(up);
  const int index = below(word, ups + count_bits(down));
  const int goes_down = -static_cast<int>(index >= ups);  // a mask, since a branch would be a coin toss
  const int place = nth_bit(up ^ ((up ^ down) & static_cast<uint64_t>(int64_t{goes_down})), index - (ups & goes_down));
  return quiet_move_to(position, (kDownRight & goes_down) + place / 32, square_of_bit(place));
}

// Puts a position's legal moves in the order in which a random word counts them.
void sort_for_picking(MoveList& moves);

// Where the mover can go by one step. A flying king that can go further can go there too.
inline uint32_t step_targets(const Position& position) {
  const uint32_t kings = position.own() & position.kings;
  uint32_t targets = 0;
#pragma GCC unroll 4
  for (int direction = 0; direction < kDirections; ++direction) {
    targets |= step(is_forward(direction, position.side) ? position.own() : kings, direction);
  }
  return targets & position.vacant();
}

inline bool has_move(const Variant& variant, const Position& position) {
  return step_targets(position) != 0 || capturers(variant, position) != 0;
}

// Whether the move's parts fit the board, for assertions. It may still break a rule.
inline bool fits_board(const Position& position, Move move) {
  const bool must_be_king = has_bit(position.kings, move.from) || has_bit(kCrowningRow[position.side], move.to);
  const bool lands = has_bit(position.vacant(), move.to) || (move.to == move.from && move.captured != 0);
  return has_bit(position.own(), move.from) && lands && (move.captured & ~position.enemy()) == 0 &&
         (move.captured == 0 ? move.ends_as_king == must_be_king : move.ends_as_king || !must_be_king);
}

inline void make_move(Position& position, Move move) {
  assert(position.is_ok());
  assert(fits_board(position, move));
  const uint32_t from = bit32(move.from);
  const uint32_t to = bit32(move.to);
  const bool reversible = move.captured == 0 && (position.kings & from) != 0;
  const uint32_t own = (position.own() ^ from) | to;
  const uint32_t enemy = position.enemy() ^ move.captured;
  // Written whole, since indexing by the side would keep the position out of registers.
  position = {{position.side == kWhite ? std::array{own, enemy} : std::array{enemy, own}},
              (position.kings & ~(from | move.captured)) | (move.ends_as_king ? to : 0),
              static_cast<uint16_t>(reversible ? position.draw_counter + 1 : 0),
              ~position.side};
  assert(position.is_ok());
}

}  // namespace playout::checkers
