// The greedy and careful policies. Both count their moves in the order of random_move, which lanes can follow.
#include "games/checkers/huffing.hpp"
#include "games/checkers/threats.hpp"

namespace playout::checkers {
namespace {

Move pick_move(const Rules& rules, const Position& position, Policy policy, uint32_t word) {
  MoveList moves;
  rules.generate(position, moves);
  return pick_move(rules, position, moves, policy, word);
}

// A quiet move fills one square, so it can't stop an opponent who has two to go to.
bool may_win(const Variant& variant, Position position) {
  if (capturers(variant, position) != 0) return true;
  position.side = ~position.side;
  return count_bits(step_targets(position)) < 2;
}

template <bool Fly>
Move careful_quiet_move(const Variant& variant, const Position& position, uint32_t word) {
  const Threats<uint32_t, Fly> threats(variant.men_capture_backwards, position.own(), position.enemy(), position.kings,
                                       -static_cast<uint32_t>(index_of(position.side)));
  const Targets all = quiet_targets(variant, position);
  Targets safe = all;
#pragma GCC unroll 4
  for (int direction = 0; direction < kDirections; ++direction) threats.keep_safe(direction, safe[direction]);
  return pick_quiet_move(position, (safe[0] | safe[1] | safe[2] | safe[3]) != 0 ? safe : all, word);
}

}  // namespace

Move pick_move(const Rules& rules, const Position& position, MoveList& moves, Policy policy, uint32_t word) {
  if (moves.size() == 1) return moves[0];
  sort_for_picking(moves);
  int preferred = 0;
  for (int index = 0; policy != Policy::kRandom && index < moves.size(); ++index) {
    const Position next = after(rules, position, moves[index]);
    if (policy == Policy::kGreedy ? !has_move(rules.variant(), next) : capturers(rules.variant(), next) == 0)
      std::swap(moves[preferred++], moves[index]);
  }
  return moves[below(word, preferred > 0 ? preferred : moves.size())];
}

Move greedy_move(const Rules& rules, const Position& position, uint32_t word) {
  const Variant& variant = rules.variant();
  if (!may_win(variant, position)) return pick_quiet_move(position, quiet_targets(variant, position), word);
  return pick_move(rules, position, Policy::kGreedy, word);
}

Move careful_move(const Rules& rules, const Position& position, uint32_t word) {
  const Variant& variant = rules.variant();
  if (capturers(variant, position) != 0) return pick_move(rules, position, Policy::kCareful, word);
  return variant.kings_fly && position.kings != 0 ? careful_quiet_move<true>(variant, position, word)
                                                  : careful_quiet_move<false>(variant, position, word);
}

HuffingRules::Move greedy_move(const HuffingRules& rules, const HuffingRules::Position& position, uint32_t word) {
  const Rules& strict = rules.strict();
  const Position& board = position.board;
  // An answer can lose, by leaving its player no move. Only a legal move can win.
  bool matters = position.pending() ? step_targets(board) == 0 : may_win(strict.variant(), board);
  if (matters && !position.pending())
    matters = !has_move(strict.variant(), after(strict, board, greedy_move(strict, board, word)));
  return matters ? playout::greedy_move(rules, position, word) : rules.random_move(position, word);
}

HuffingRules::Move careful_move(const HuffingRules& rules, const HuffingRules::Position& position, uint32_t word) {
  if (!position.pending()) return {careful_move(rules.strict(), position.board, word), HuffingRules::Kind::kLegal};
  const int square = nth_bit(position.huffable, below(word, count_bits(position.huffable)));
  return HuffingRules::Move::answer(HuffingRules::Kind::kHuff, square_of_bit(square));
}

}  // namespace playout::checkers
