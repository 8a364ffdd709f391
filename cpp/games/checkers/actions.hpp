// Action numbers. A move is `from * 32 + to`, with squares numbered from the mover's side. Where several
// moves share their ends, the first in action order takes that number and the others take spare ones.
#pragma once

#include <algorithm>
#include <optional>

#include "games/checkers/moves.hpp"

namespace playout::checkers {

inline constexpr int kFirstSpareAction = 32 * 32;
inline constexpr int kSpareActions = 128;
inline constexpr int kMoveActions = kFirstSpareAction + kSpareActions;

inline int ends_of(Colour side, Move move) { return number_for(side, move.from) * 32 + number_for(side, move.to); }

void sort_by_action(Colour side, MoveList& moves);

// Only a multiple capture can share its ends with another move.
inline bool has_multiple_capture(const MoveList& moves) {
  return std::ranges::any_of(moves, [](Move move) { return count_bits(move.captured) > 1; });
}

// The move that number_moves would visit after `n` others. May reorder and shorten the list.
Move nth_numbered_move(Colour side, MoveList& moves, int n);

// Calls visit(action, move) for each of a position's moves, and may reorder them.
void number_moves(Colour side, MoveList& moves, const auto& visit) {
  if (!has_multiple_capture(moves)) {
    for (const Move& move : moves) visit(ends_of(side, move), move);
    return;
  }
  sort_by_action(side, moves);
  int previous = -1;
  int spare = kFirstSpareAction;
  for (const Move& move : moves) {
    const int ends = ends_of(side, move);
    if (ends == previous && spare == kMoveActions) refuse_crowded_position();
    visit(ends == previous ? spare++ : ends, move);
    previous = ends;
  }
}

inline int action_among(Colour side, MoveList& moves, Move wanted) {
  const auto is_rival = [&](Move move) { return move.from == wanted.from && move.to == wanted.to && move != wanted; };
  if (std::ranges::none_of(moves, is_rival)) return ends_of(side, wanted);
  int found = -1;
  number_moves(side, moves, [&](int action, Move move) { found = move == wanted ? action : found; });
  assert(found >= 0);
  return found;
}

inline std::optional<Move> move_among(Colour side, MoveList& moves, int wanted) {
  std::optional<Move> found;
  number_moves(side, moves, [&](int action, Move move) {
    if (action == wanted) found = move;
  });
  return found;
}

}  // namespace playout::checkers
