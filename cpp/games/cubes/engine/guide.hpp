// What search knows about the cube games: wins and blocks are forced, threats are followed past the horizon,
// and of hundreds of shifts only the most spare cubes go to the most wanted slots.
#pragma once

#include "game/guide.hpp"
#include "games/cubes/engine/evaluation.hpp"

namespace playout::cubes {

template <class Board>
class Guide : public PlainGuide<Rules<Board>> {
 public:
  using Position = PositionOf<Rules<Board>>;
  using Moves = RankedMoves<Rules<Board>>;

  struct Insight {
    bool unsettled = false;
    std::optional<Move> win;
    uint64_t dangers = 0;  // the slots on which the next player could win
    uint64_t needed = 0;   // those of a cube without which they could not
    EveryonesProspects prospects;
  };

  explicit Guide(const Rules<Board>& game);

  Insight inspect(const Position& position) const;
  int evaluate(const Position& position, const Insight& insight);
  std::array<double, kMaxPlayers> chances(const Position& position, const Insight& insight);
  bool select(const Position& position, const Insight& insight, Scope scope, Moves& moves) const;
  std::optional<int> threatener(const Position& position, const Insight& insight) const {
    return insight.dangers != 0 ? std::optional(next_player(position)) : std::nullopt;
  }

  int margin() const { return 20; }
  int reduction(int index, int depth, bool pv_node) const {
    constexpr int kShallowest = 2;
    constexpr int kUnreducedInPv = 3;  // elsewhere only the first move is
    constexpr int kFirstReducedTwice = 4;
    constexpr int kShallowestReducedTwice = 4;
    if (depth < kShallowest || index < (pv_node ? kUnreducedInPv : 1)) return 0;
    return !pv_node && index >= kFirstReducedTwice && depth >= kShallowestReducedTwice ? 2 : 1;
  }

 private:
  using PlainGuide<Rules<Board>>::rules;

  struct Slot {
    int slot;
    int rank;
  };
  using Slots = FixedList<Slot, 64>;

  int next_player(const Position& position) const { return seat_after(position.mover, 1, rules().num_players()); }
  std::optional<Move> winning_move(const Position& position, int player, int slot, int first_source = 0) const;
  Slots best_targets(const Position& position, const Insight& insight, uint64_t slots, int most) const;
  Slots best_sources(const Position& position, const Insight& insight, uint64_t slots, int most) const;
  void select_threats(const Position& position, const Insight& insight, Moves& moves) const;
  bool select_shifts(const Position& position, const Insight& insight, Scope scope, Moves& moves) const;

  Surveyor<Board> surveyor_;
  Evaluation evaluation_;
  std::vector<int> rank_of_cell_;  // by the rows through it, and less for height
};

extern template class Guide<PackedBoard>;
extern template class Guide<StackedBoard>;

static_assert(GuideFor<Guide<PackedBoard>, PackedRules> && GuideFor<Guide<StackedBoard>, StackedRules>);

}  // namespace playout::cubes
