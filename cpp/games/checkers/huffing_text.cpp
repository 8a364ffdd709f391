// Text for huffing. A FEN ending in `:Oc3-d4` is the board before that offence, which awaits its answer;
// one ending in `:C` is a board after `correct`.
#include <algorithm>

#include "games/checkers/notation.hpp"

namespace playout::checkers {
namespace {

using Kind = HuffingRules::Kind;
using HuffingPosition = HuffingRules::Position;
using HuffingMove = HuffingRules::Move;

HuffingMove parse_answer(const HuffingRules& rules, const HuffingPosition& position, const std::string& typed) {
  if (typed == "correct") return HuffingMove::answer(Kind::kCorrect);
  if (typed == "accept") return HuffingMove::answer(Kind::kAccept);
  if (typed == "huff") throw NotationError("name the piece to remove, as in huff c3");
  const Square square = parse_square(typed.substr(4));
  if (!has_bit(position.huffable, square)) {
    throw IllegalMoveError(
        cat("no piece that missed a capture stands on ", square_name(rules.strict().variant(), square)));
  }
  return HuffingMove::answer(Kind::kHuff, square);
}

}  // namespace

std::string move_text(const HuffingRules& rules, const HuffingPosition& position, HuffingMove move) {
  if (move.kind == Kind::kCorrect) return "correct";
  if (move.kind == Kind::kAccept) return "accept";
  if (move.kind == Kind::kHuff) return "huff " + square_name(rules.strict().variant(), move.on_board.from);
  return move_text(rules.strict(), position.board, move.on_board);
}

HuffingMove parse_move(const HuffingRules& rules, const HuffingPosition& position, std::string_view text) {
  const std::string typed = compact(text);
  const bool answers = typed == "correct" || typed == "accept" || typed.starts_with("huff");
  if (answers != position.pending()) {
    throw IllegalMoveError(answers ? "there is no missed capture to answer"
                                   : "a missed capture must be answered first: correct, accept, or huff and a square");
  }
  if (answers) return parse_answer(rules, position, typed);

  HuffingRules::MoveList moves;
  rules.generate(position, moves);
  MoveList allowed;
  for (const HuffingMove& move : moves) allowed.push(move.on_board);
  return *std::ranges::find(moves, choose_move(rules.strict(), position.board, allowed, text), &HuffingMove::on_board);
}

std::string position_text(const HuffingRules& rules, const HuffingPosition& position) {
  if (!position.pending()) return position_text(rules.strict(), position.board) + (position.corrected ? ":C" : "");
  const HuffingPosition before{position.before, {}};
  HuffingRules::MoveList moves;
  rules.generate(before, moves);
  const HuffingMove* offence =
      std::ranges::find(moves, position, [&](HuffingMove move) { return after(rules, before, move); });
  return cat(position_text(rules.strict(), position.before), ":O", move_text(rules, before, *offence));
}

HuffingPosition parse_position(const HuffingRules& rules, std::string_view text, Dice dice) {
  Strings fields = fen_fields(text);
  const std::string last = fields.back();
  const bool offended = last.starts_with('o');
  if (offended || last == "c") fields.pop_back();
  const HuffingPosition position{parse_position(rules.strict(), join(fields, ":"), dice), {}, 0, last == "c"};
  if (!offended && !position.corrected) return position;

  if (rules.result(position).over() || capturers(rules.strict().variant(), position.board) == 0) {
    throw NotationError("no capture is owed, so none can have been missed");
  }
  if (!offended) return position;
  try {
    const HuffingMove move = parse_move(rules, position, last.substr(1));
    if (move.kind != Kind::kOffence) throw NotationError("it misses no capture");
    return after(rules, position, move);
  } catch (const Error& error) {
    throw NotationError(cat(quote(last.substr(1)), " is not an offence: ", error.what()));
  }
}

View view_of(const HuffingRules& rules, const HuffingPosition& position, std::optional<int> viewer) {
  const Variant& variant = rules.strict().variant();
  Strings huffable;
  for (const Square square : in_text_order(variant, position.huffable))
    huffable.push_back(square_name(variant, square));
  View view = view_of(rules.strict(), position.board, viewer);
  view.fields["huffable"] = huffable;
  view.fields["corrected"] = position.corrected;
  return view;
}

}  // namespace playout::checkers
