#include "games/checkers/huffing.hpp"

namespace playout::checkers {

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

  const Variant& variant = strict_.variant();
  checkers::MoveList owed;
  checkers::MoveList possible;
  add_legal_captures(variant, board, owed);
  if (!position.corrected) {
    add_quiet_moves(variant, board, possible);
    add_captures(variant, board, capturers(variant, board), possible);
  }
  number_moves(board.side, position.corrected ? owed : possible, [&](int action, checkers::Move move) {
    const bool legal = owed.empty() || std::ranges::find(owed, move) != owed.end();
    found.push({action, {move, legal ? Kind::kLegal : Kind::kOffence}});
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
      checkers::MoveList owed;
      add_legal_captures(strict_.variant(), position.board, owed);
      for (const checkers::Move& capture : owed) {
        next.huffable |= bit32(capture.from == move.on_board.from ? move.on_board.to : capture.from);
      }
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

auto HuffingRules::random_move(const Position& position, uint32_t word) const -> Move {
  const auto all = choices(position);
  return all[below(word, all.size())].move;
}

int HuffingRules::action_of(const Position& position, Move move) const {
  const auto all = choices(position);
  return std::ranges::find(all, move, &Choice::move)->action;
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
