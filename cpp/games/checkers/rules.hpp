// Checkers in which a missed capture is simply refused.
#pragma once

#include "game/planes.hpp"
#include "game/policy.hpp"
#include "game/rules.hpp"
#include "games/checkers/actions.hpp"
#include "games/checkers/moves.hpp"

namespace playout::checkers {

// For each colour, each byte of a set of squares and its value: those squares as cells of the colour's plane.
inline constexpr auto kCellsOfSquares = [] {
  ByColour<std::array<std::array<uint64_t, 256>, 4>> cells{};
  for (const Colour colour : {kWhite, kBlack}) {
    for (const Square square : kSquareOfNumber) {
      const int number = number_for(colour, square);
      const uint64_t cell = bit64(2 * number + number / 4 % 2);
      std::array<uint64_t, 256>& by_value = cells[colour][square / 8];
      for (int value = 0; value < 256; ++value) by_value[value] |= (value >> square % 8 & 1) * cell;
    }
  }
  return cells;
}();

// An 8x8 plane as seen from this colour's side, nearest rank first. A loop over the pieces would be mispredicted.
inline int8_t* write_squares(uint32_t squares, Colour colour, int8_t* out) {
  if (squares == 0) return write_constant(0, 64, out);
  const auto& cells = kCellsOfSquares[colour];
  return write_flags(cells[0][squares & 0xff] | cells[1][squares >> 8 & 0xff] | cells[2][squares >> 16 & 0xff] |
                         cells[3][squares >> 24],
                     64, out);
}

// Four planes: this colour's men and kings, then the other's.
inline int8_t* write_pieces(const Position& position, Colour colour, int8_t* out) {
  for (const uint32_t pieces : {position.pieces[colour], position.pieces[~colour]}) {
    out = write_squares(pieces & ~position.kings, colour, out);
    out = write_squares(pieces & position.kings, colour, out);
  }
  return out;
}

class Rules {
 public:
  using Position = checkers::Position;
  using Move = checkers::Move;
  using MoveList = checkers::MoveList;

  static constexpr int kPlanes = 7;

  Rules(const Variant& variant, Colour first, int draw_after)
      : variant_(variant), first_(first), draw_after_(draw_after) {}

  const Variant& variant() const { return variant_; }
  int draw_after() const { return draw_after_; }
  Colour colour_of(int player) const {
    assert(player == 0 || player == 1);
    return static_cast<Colour>(player ^ index_of(first_));
  }
  int player_of(Colour colour) const { return index_of(colour) ^ index_of(first_); }
  int num_players() const { return 2; }
  int num_actions() const { return kMoveActions; }

  Position start(Dice /*unused*/) const { return {.pieces = kStartingSquares, .side = first_}; }
  int mover(const Position& position) const { return player_of(position.side); }

  Result result(const Position& position) const {
    if (!has_move(variant_, position)) return Result::win(Outcome::kNoMove, player_of(~position.side));
    return position.draw_counter >= draw_after_ ? Result::draw(Outcome::kDrawAfter) : Result{};
  }

  void generate(const Position& position, MoveList& moves) const {
    assert(position.is_ok() && moves.empty());
    add_legal_captures(variant_, position, moves);
    if (moves.empty()) add_quiet_moves(variant_, position, moves);
  }

  void apply(Position& position, Move move) const { make_move(position, move); }

  Move random_move(const Position& position, uint32_t word) const {
    const uint32_t pieces = capturers(variant_, position);
    if (pieces != 0) return random_capture(position, pieces, word);
    return pick_quiet_move(position, quiet_targets(variant_, position), word);
  }

  int action_of(const Position& position, Move move) const {
    if (move.captured == 0) return ends_of(position.side, move);
    MoveList moves;
    generate(position, moves);
    return action_among(position.side, moves, move);
  }

  std::optional<Move> move_of(const Position& position, int action) const {
    assert(action >= 0 && action < kMoveActions);
    MoveList moves;
    add_legal_captures(variant_, position, moves);
    if (moves.empty() && action < kFirstSpareAction) {
      return quiet_move_between(variant_, position, square_for(position.side, action / 32),
                                square_for(position.side, action % 32));
    }
    return move_among(position.side, moves, action);
  }

  void for_each_action(const Position& position, const auto& visit) const {
    MoveList moves;
    generate(position, moves);
    number_moves(position.side, moves, [&](int action, Move /*unused*/) { visit(action); });
  }

  int draw_counter(const Position& position) const { return position.draw_counter; }
  void clear_draw_counter(Position& position) const { position.draw_counter = 0; }
  uint64_t key(const Position& position) const {
    return mix(uint64_t{position.pieces[kBlack]} << 32 | position.pieces[kWhite],
               static_cast<uint64_t>(position.side) << 32 | position.kings);
  }

  std::vector<int> observation_shape() const { return {kPlanes, 8, 8}; }

  void observe(const Position& position, int player, int8_t* out) const {
    out = write_pieces(position, colour_of(player), out);
    out = write_constant(mover(position) ^ player, 64, out);
    write_number(position.draw_counter, 64, out);
  }

  template <Isa Set>
  bool play_kernel(const KernelJob<Position>& job) const;

  // Lanes count the last plies of a perft, where no draw can cut a line short.
  std::optional<uint64_t> count_in_lanes(Isa isa, const Position& position, int depth, const Control& control) const {
    constexpr int kShallowest = 3;
    constexpr int kDeepest = 7;
    std::optional<uint64_t> leaves;
    if (depth >= kShallowest && depth <= kDeepest && position.draw_counter + depth <= draw_after_) {
      run_vectorized(isa, [&]<Isa Set> { leaves = count_kernel<Set>(position, depth, control); });
    }
    return leaves;
  }

 private:
  Move random_capture(Position position, uint32_t pieces, uint32_t word) const;

  template <Isa Set>
  uint64_t count_kernel(const Position& position, int depth, const Control& control) const;

  Variant variant_;
  Colour first_;
  int draw_after_;
};

// What policy_move would pick from this list of the legal moves, which it reorders.
Move pick_move(const Rules& rules, const Position& position, MoveList& moves, Policy policy, uint32_t word);
// A move after which the opponent has none; else any.
Move greedy_move(const Rules& rules, const Position& position, uint32_t word);
// A move after which the opponent has no capture; else any.
Move careful_move(const Rules& rules, const Position& position, uint32_t word);

static_assert(PlaysInLanes<Rules> && CountsInLanes<Rules>);

}  // namespace playout::checkers
