// Capture lists, which the other moves' inline code calls out to.
#include <algorithm>

#include "games/checkers/paths.hpp"

namespace playout::checkers {

void add_captures(const Variant& variant, const Position& position, uint32_t pieces, MoveList& moves) {
  PathWalker(variant, position, [&](Move move, std::span<const Square> path) {
    if (path.size() > 1 && std::ranges::find(moves, move) != moves.end()) return;
    if (moves.full()) refuse_crowded_position();
    moves.push(move);
  }).walk(pieces);
}

void add_best_captures(const Variant& variant, const Position& position, uint32_t pieces, MoveList& moves) {
  assert(moves.empty() && pieces == capturers(variant, position));
  if (variant.priority == Priority::kKingFirst && (pieces & position.kings) != 0) pieces &= position.kings;
  add_captures(variant, position, pieces, moves);
  assert(pieces == 0 || !moves.empty());
  if (variant.priority != Priority::kMostPieces) return;

  int most = 0;
  for (const Move& move : moves) most = std::max(most, count_bits(move.captured));
  const Move* kept =
      std::remove_if(moves.begin(), moves.end(), [&](Move move) { return count_bits(move.captured) < most; });
  moves.shrink(static_cast<int>(kept - moves.begin()));
}

}  // namespace playout::checkers
