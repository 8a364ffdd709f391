#include "games/checkers/huffing.hpp"

namespace playout::checkers {
namespace {

// The pieces that have a legal capture.
uint32_t owing_pieces(const Variant& variant, const Position& board) {
  const uint32_t pieces = capturers(variant, board);
  if (variant.priority == Priority::kKingFirst && (pieces & board.kings) != 0) return pieces & board.kings;
  if (variant.priority != Priority::kMostPieces || (pieces & (pieces - 1)) == 0) return pieces;
  MoveList owed;
  add_best_captures(variant, board, pieces, owed);
  uint32_t owing = 0;
  for (const Move& capture : owed) owing |= bit32(capture.from);
  return owing;
}

// Moves of a higher rank make the others offences.
int rank_of(const Variant& variant, const Position& board, Move move) {
  if (variant.priority == Priority::kMostPieces) return count_bits(move.captured);
  if (move.captured == 0) return 0;
  return variant.priority == Priority::kKingFirst && has_bit(board.kings, move.from) ? 2 : 1;
}

int highest_rank(const Variant& variant, const Position& board, const MoveList& moves) {
  int highest = 0;
  for (const Move& move : moves) highest = std::max(highest, rank_of(variant, board, move));
  return highest;
}

}  // namespace

void HuffingRules::add_possible_moves(const Position& position, checkers::MoveList& moves) const {
  const Variant& variant = strict_.variant();
  if (position.corrected) return add_legal_captures(variant, position.board, moves);
  add_quiet_moves(variant, position.board, moves);
  add_captures(variant, position.board, capturers(variant, position.board), moves);
}

auto HuffingRules::choices(const Position& position) const -> FixedList<Choice, MoveList::kCapacity> {
  FixedList<Choice, MoveList::kCapacity> found;
  const checkers::Position& board = position.board;
  if (position.pending()) {
    for (const Square square : Squares(position.huffable)) {
      found.push({kFirstHuff + number_for(board.side, square), Move::answer(Kind::kHuff, square)});
    }
    found.push({kCorrect, Move::answer(Kind::kCorrect)});
    found.push({kAccept, Move::answer(Kind::kAccept)});
    return found;
  }

  checkers::MoveList possible;
  add_possible_moves(position, possible);
  const int owed = highest_rank(strict_.variant(), board, possible);
  number_moves(board.side, possible, [&](int action, checkers::Move move) {
    found.push({action, {move, rank_of(strict_.variant(), board, move) == owed ? Kind::kLegal : Kind::kOffence}});
  });
  return found;
}

void HuffingRules::generate(const Position& position, MoveList& moves) const {
  for (const Choice& choice : choices(position)) moves.push(choice.move);
}

void HuffingRules::apply(Position& position, Move move) const {
  assert(position.is_ok());
  assert(position.pending() == (move.kind != Kind::kLegal && move.kind != Kind::kOffence));
  Position next{position.board, {}};
  switch (move.kind) {
    case Kind::kOffence: {
      const uint32_t owing = owing_pieces(strict_.variant(), position.board);
      next.huffable = owing;
      if (has_bit(owing, move.on_board.from))
        next.huffable = (owing ^ bit32(move.on_board.from)) | bit32(move.on_board.to);
      next.before = position.board;
      make_move(next.board, move.on_board);
      break;
    }
    case Kind::kLegal:
      make_move(next.board, move.on_board);
      break;
    case Kind::kHuff:
      assert(has_bit(position.huffable, move.on_board.from));
      next.board.pieces[~next.board.side] ^= bit32(move.on_board.from);
      next.board.kings &= ~bit32(move.on_board.from);
      next.board.draw_counter = 0;
      break;
    case Kind::kCorrect:
      next.board = position.before;
      next.corrected = true;
      break;
    case Kind::kAccept:
      break;
  }
  assert(next.is_ok());
  position = next;
}

// Counts the moves in the order of `choices`.
auto HuffingRules::random_move(const Position& position, uint32_t word) const -> Move {
  const checkers::Position& board = position.board;
  const Variant& variant = strict_.variant();
  if (position.pending()) {
    const int huffs = count_bits(position.huffable);
    const int index = below(word, huffs + 2);
    if (index >= huffs) return Move::answer(index == huffs ? Kind::kCorrect : Kind::kAccept);
    return Move::answer(Kind::kHuff, square_of_bit(nth_bit(position.huffable, index)));
  }
  if (capturers(variant, board) == 0)
    return {pick_quiet_move(board, quiet_targets(variant, board), word), Kind::kLegal};

  checkers::MoveList possible;
  add_possible_moves(position, possible);
  const int owed = highest_rank(variant, board, possible);
  const checkers::Move move = nth_numbered_move(board.side, possible, below(word, possible.size()));
  return {move, rank_of(variant, board, move) == owed ? Kind::kLegal : Kind::kOffence};
}

int HuffingRules::action_of(const Position& position, Move move) const {
  const Colour side = position.board.side;
  if (move.kind == Kind::kHuff) return kFirstHuff + number_for(side, move.on_board.from);
  if (position.pending()) return move.kind == Kind::kCorrect ? kCorrect : kAccept;
  if (move.on_board.captured == 0) return ends_of(side, move.on_board);
  checkers::MoveList possible;
  add_possible_moves(position, possible);
  return action_among(side, possible, move.on_board);
}

auto HuffingRules::move_of(const Position& position, int action) const -> std::optional<Move> {
  const auto all = choices(position);
  const Choice* found = std::ranges::find(all, action, &Choice::action);
  return found == all.end() ? std::nullopt : std::optional(found->move);
}

void HuffingRules::observe(const Position& position, int player, int8_t* out) const {
  constexpr int kStrictBytes = Rules::kPlanes * 64;
  const Colour colour = strict_.colour_of(player);
  strict_.observe(position.board, player, out);
  out = write_constant(position.corrected ? 1 : 0, 64, out + kStrictBytes);
  out = write_squares(position.huffable, colour, out);
  out = write_pieces(position.before, colour, out);
  write_number(position.before.draw_counter, 64, out);
}

}  // namespace playout::checkers
