// The greedy and careful policies. Both count their moves in the order of random_move, which lanes can follow.
#include "games/checkers/huffing.hpp"

namespace playout::checkers {
namespace {

// One of the moves that leave a position that `is_good`; else any.
Move preferred_move(const Rules& rules, const Position& position, uint32_t word, const auto& is_good) {
  MoveList moves;
  rules.generate(position, moves);
  if (std::ranges::all_of(moves, [](Move move) { return std::has_single_bit(move.captured); })) {
    std::ranges::sort(moves, {}, [](Move move) { return direction_between(move.from, move.to) * 32 + move.to; });
  }
  int good = 0;
  for (const Move move : moves) {
    if (is_good(after(rules, position, move))) moves[good++] = move;
  }
  return moves[below(word, good > 0 ? good : moves.size())];
}

}  // namespace

Move greedy_move(const Rules& rules, const Position& position, uint32_t word) {
  return preferred_move(rules, position, word, [&](const Position& next) { return !has_move(rules.variant(), next); });
}

Move careful_move(const Rules& rules, const Position& position, uint32_t word) {
  return preferred_move(rules, position, word,
                        [&](const Position& next) { return capturers(rules.variant(), next) == 0; });
}

HuffingRules::Move careful_move(const HuffingRules& rules, const HuffingRules::Position& position, uint32_t word) {
  if (!position.pending()) return {careful_move(rules.strict(), position.board, word), HuffingRules::Kind::kLegal};
  const int square = nth_bit(position.huffable, below(word, count_bits(position.huffable)));
  return HuffingRules::Move::answer(HuffingRules::Kind::kHuff, square_of_bit(square));
}

}  // namespace playout::checkers
