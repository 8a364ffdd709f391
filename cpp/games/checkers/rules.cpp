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

// Finds the move's ends a bit at a time, since sorting would mispredict a branch for every move.
Move nth_numbered_move(Colour side, MoveList& moves, int n) {
  if (!has_multiple_capture(moves)) return moves[n];
  constexpr int kChunk = 16;
  constexpr int16_t kNoEnds = kFirstSpareAction;
  std::array<int16_t, MoveList::kCapacity + kChunk> ends;
  for (int index = 0; index < moves.size(); ++index) ends[index] = static_cast<int16_t>(ends_of(side, moves[index]));
  std::fill_n(&ends[moves.size()], kChunk, kNoEnds);
  const auto count_below = [&](int16_t limit) {
    int16_t count = 0;
    for (int at = 0; at < moves.size(); at += kChunk) {
      for (int index = 0; index < kChunk; ++index) count += ends[at + index] < limit;
    }
    return count;
  };
  int found = 0;
  for (int bit = kNoEnds / 2; bit > 0; bit /= 2) found += count_below(found + bit) <= n ? bit : 0;
  n -= count_below(found);
  int kept = 0;
  for (int index = 0; index < moves.size(); ++index) {
    moves[kept] = moves[index];
    kept += ends[index] == found;
  }
  moves.shrink(kept);
  if (kept > 1) sort_by_action(side, moves);
  return moves[n];
}

// Single captures are counted in the order of quiet moves, which is the order that lanes can follow.
void sort_for_picking(MoveList& moves) {
  const auto single = [](Move move) { return std::has_single_bit(move.captured); };
  if (moves.size() > 1 && std::ranges::all_of(moves, single)) {
    std::ranges::sort(moves, {}, [](Move move) { return direction_between(move.from, move.to) * 32 + move.to; });
  }
}

Move Rules::random_capture(Position position, uint32_t pieces, uint32_t word) const {
  MoveList moves;
  add_best_captures(variant_, position, pieces, moves);
  sort_for_picking(moves);
  return moves[below(word, moves.size())];
}

}  // namespace playout::checkers
