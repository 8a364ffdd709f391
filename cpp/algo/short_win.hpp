// Proves quick wins and losses in two-player games that are too large to solve whole.
#pragma once

#include "base/abandon.hpp"
#include "game/solving.hpp"
#include "game/verdict.hpp"

namespace playout {

template <GameRules R>
class ShortWins {
 public:
  ShortWins(const R& rules, const Control& control) : rules_(rules), control_(control) {}

  // Looks one ply deeper at a time. Nothing if no win shows within about `moves` moves tried.
  std::optional<Verdict> find(const PositionOf<R>& position, int64_t moves) {
    const int mover = rules_.mover(position);
    moves_left_ = moves;
    for (int plies = 1; plies <= kDeepest; ++plies) {
      for (const int winner : {mover, 1 - mover}) {
        if (wins_within(position, winner, plies)) return Verdict{winner == mover ? 1 : -1, plies};
      }
      if (moves_left_ < 0) break;
    }
    return std::nullopt;
  }

  // Whether the move to `child` keeps the verdict that `find` gave for a position of `mover`.
  bool keeps(const PositionOf<R>& child, int mover, Verdict verdict) {
    moves_left_ = INT64_MAX;
    if (verdict.value > 0) return wins_within(child, mover, verdict.plies - 1);
    return verdict.plies < 2 || !wins_within(child, 1 - mover, verdict.plies - 2);
  }

 private:
  static constexpr int kDeepest = 24;  // each frame holds a move list

  // Once the moves have run out, it is false for whatever is still unproven.
  bool wins_within(const PositionOf<R>& position, int winner, int plies) {
    assert(plies >= 0 && plies <= kDeepest);
    if (const Result result = rules_.result(position); result.over()) return has_bit(result.winners, winner);
    if (plies == 0 || moves_left_ < 0) return false;
    abandon_if_stopped(control_);
    MoveListOf<R> moves;
    rules_.generate(position, moves);
    const bool chooses = rules_.mover(position) == winner;
    // What settled this ply last time usually settles it again.
    std::optional<MoveOf<R>>& killer = killers_[plies];
    if (auto* known = std::find(moves.begin(), moves.end(), killer); known != moves.end()) std::swap(*known, moves[0]);
    for (const auto& move : moves) {
      --moves_left_;
      if (wins_within(uncounted_after(rules_, position, move), winner, plies - 1) != chooses) continue;
      killer = move;
      return chooses;
    }
    return !chooses;
  }

  const R& rules_;
  const Control& control_;
  int64_t moves_left_ = 0;
  std::array<std::optional<MoveOf<R>>, kDeepest + 1> killers_{};
};

}  // namespace playout
