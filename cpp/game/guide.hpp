// What a search may know about a game beyond its rules.
#pragma once

#include <optional>

#include "base/fixed_list.hpp"
#include "game/rules.hpp"

namespace playout {

// Scores are for the player to move. tanh(score / kScoreScale) estimates their return.
inline constexpr int kScoreScale = 256;
inline constexpr int kMaxEvaluation = 8000;
inline constexpr int kMoveCodes = 1 << 13;

enum class Scope : uint8_t {
  kAll,        // every legal move
  kRoot,       // all that could matter; at least one
  kPromising,  // the likely best; at least one
  kForcing,    // what is worth playing beyond the horizon; at least one if the position is unsettled
};

// What an endgame table says of a position. It knows nothing of the draw counter.
struct Probe {
  static constexpr int kNoDistance = -1;

  int value;                // 1, 0 or -1 for the player to move
  int plies = kNoDistance;  // to the end of the game

  bool has_distance() const { return plies != kNoDistance; }
};

template <class Move>
struct Ranked {
  Move move;
  int rank;  // the higher, the sooner it is tried
};

template <class R>
using RankedMoves = FixedList<Ranked<MoveOf<R>>, MoveListOf<R>::kCapacity>;

// Swaps the highest rank from `index` on to `index`. Most nodes try few moves, so this beats sorting.
void bring_best_to(auto& moves, int index) {
  int best = index;
  for (int other = index + 1; other < moves.size(); ++other) best = moves[other].rank > moves[best].rank ? other : best;
  std::swap(moves[index], moves[best]);
}

// `inspect` does once the work that evaluating a position and choosing its moves have in common. Each thread has a copy
// of the guide, so `evaluate` may keep state, but its score depends on the position alone.
template <class G, class R>
concept GuideFor = GameRules<R> && requires(G& guide, PositionOf<R> position, MoveOf<R> move, RankedMoves<R> moves) {
  // True where the evaluation can't be trusted, because a forced move is due.
  { guide.inspect(position).unsettled } -> std::convertible_to<bool>;
  { guide.evaluate(position, guide.inspect(position)) } -> std::same_as<int>;
  // True if no move that it leaves out could save a position in which all the others lose.
  { guide.select(position, guide.inspect(position), Scope::kAll, moves) } -> std::same_as<bool>;
  // Below kMoveCodes. Similar moves may share one.
  { guide.code(move) } -> std::same_as<int>;
  // What a ply of search rarely changes the score by. 0 where there is no such bound, which turns off all that
  // relies on one: aspiration windows, ProbCut, razoring and singular extensions.
  { guide.margin() } -> std::same_as<int>;
  // Late move reductions: the plies by which the move at an index from 1 on is searched less deeply at first.
  { guide.reduction(/*index=*/1, /*depth=*/1, /*pv_node=*/true) } -> std::same_as<int>;
  { guide.look_up(position) } -> std::same_as<std::optional<Probe>>;
};

// Knows nothing but the rules. A game's own guide derives from it, and replaces what it knows better.
template <GameRules R>
class PlainGuide {
 public:
  struct Insight {
    bool unsettled = false;
  };

  explicit PlainGuide(const R& rules) : rules_(rules) {}

  const R& rules() const { return rules_; }
  Insight inspect(const PositionOf<R>& /*unused*/) const { return {}; }
  int evaluate(const PositionOf<R>& /*unused*/, Insight /*unused*/) const { return 0; }
  int margin() const { return 0; }
  int reduction(int /*index*/, int /*depth*/, bool /*pv_node*/) const { return 0; }
  std::optional<Probe> look_up(const PositionOf<R>& /*unused*/) const { return std::nullopt; }

  int code(MoveOf<R> move) const {
    if constexpr (requires { move.from + move.to; }) {
      return ((move.from + 1) % 128 * 64 + move.to % 64) % kMoveCodes;
    } else {
      return 0;
    }
  }

  bool select(const PositionOf<R>& position, Insight /*unused*/, Scope scope, RankedMoves<R>& moves) const {
    if (scope != Scope::kForcing) add_every_move(position, moves, [](MoveOf<R>) { return 0; });
    return scope != Scope::kForcing;
  }

 protected:
  void add_every_move(const PositionOf<R>& position, RankedMoves<R>& moves, const auto& rank) const {
    MoveListOf<R> legal;
    rules_.generate(position, legal);
    for (const MoveOf<R>& move : legal) moves.push({move, rank(move)});
  }

 private:
  const R& rules_;
};

}  // namespace playout
