#include "games/checkers/rules.hpp"

#include <algorithm>
#include <tuple>

namespace playout::checkers {

void sort_by_action(Colour side, MoveList& moves) {
  std::ranges::sort(moves, {}, [side](Move move) {
    uint32_t captured = 0;
    for (const Square square : Squares(move.captured)) captured |= bit32(number_for(side, square));
    return std::tuple(ends_of(side, move), captured, move.ends_as_king);
  });
}

// Single captures are counted in the order of quiet moves, which is the order that lanes can follow.
Move Rules::random_capture(Position position, uint32_t pieces, uint32_t word) const {
  MoveList moves;
  add_best_captures(variant_, position, pieces, moves);
  const auto single = [](Move move) { return std::has_single_bit(move.captured); };
  if (moves.size() > 1 && std::ranges::all_of(moves, single)) {
    std::ranges::sort(moves, {}, [](Move move) { return direction_between(move.from, move.to) * 32 + move.to; });
  }
  return moves[below(word, moves.size())];
}

}  // namespace playout::checkers
