#include "games/cubes/engine/guide.hpp"

#include "base/math.hpp"

namespace playout::cubes {
namespace {

constexpr int kFewMoves = 40;  // with no more than these, none is left out
constexpr int kFatal = 1 << 16;

// The `most` highest ranks of these slots, in order, and of equals the lowest slot.
template <class Slots>
Slots best_of(uint64_t slots, const std::array<int, 64>& ranks, int most) {
  Slots best;
  for (const int slot : Bits(slots)) {
    if (best.size() < most) {
      best.push({});
    } else if (ranks[slot] <= best[most - 1].rank) {
      continue;
    }
    int place = best.size() - 1;
    for (; place > 0 && best[place - 1].rank < ranks[slot]; --place) best[place] = best[place - 1];
    best[place] = {slot, ranks[slot]};
  }
  return best;
}

// Pairs each source with each target but itself.
void add_shifts(const auto& sources, const auto& targets, auto& moves) {
  for (const auto& source : sources) {
    for (const auto& target : targets) {
      if (source.slot != target.slot) moves.push({Move::shift(source.slot, target.slot), source.rank + target.rank});
    }
  }
}

}  // namespace

template <class Board>
Guide<Board>::Guide(const Rules<Board>& game)
    : PlainGuide<Rules<Board>>(game), surveyor_(game), evaluation_(game.shape()), rank_of_cell_(game.shape().cells()) {
  for (const std::vector<int>& row : every_row(game.shape())) {
    for (const int cell : row) rank_of_cell_[cell] += 16;
  }
  for (int cell = 0; int& rank : rank_of_cell_) rank /= 1 + cell++ / game.shape().slots() / 2;
}

// A player who shifts needs a free cube that the row can spare.
template <class Board>
std::optional<Move> Guide<Board>::winning_move(const Position& position, int player, int slot, int first_source) const {
  if (position.in_hand[player] > 0) return Move::place(slot);
  const Board& board = rules().board();
  for (const int from : Bits(board.tops(position.cubes, player) & ~bit64(slot) & ~low_bits(first_source))) {
    auto cubes = position.cubes;
    board.lift(cubes, player, from);
    if (board.drop(cubes, player, slot)) return Move::shift(from, slot);
  }
  return std::nullopt;
}

template <class Board>
auto Guide<Board>::inspect(const Position& position) const -> Insight {
  Insight insight{false, std::nullopt, 0, 0, surveyor_.survey(position.cubes)};
  for (const int slot : Bits(insight.prospects[position.mover].wins)) {
    if (!insight.win) insight.win = winning_move(position, position.mover, slot);
  }
  for (const int slot : Bits(insight.win ? 0 : insight.prospects[next_player(position)].wins)) {
    const std::optional<Move> threat = winning_move(position, next_player(position), slot);
    if (threat) insight.dangers |= bit64(slot);
    if (threat && threat->from != Move::kNowhere &&
        !winning_move(position, next_player(position), slot, threat->from + 1))
      insight.needed |= bit64(threat->from);
  }
  insight.unsettled = insight.win || insight.dangers != 0;
  return insight;
}

template <class Board>
int Guide<Board>::evaluate(const Position& position, const Insight& insight) {
  const int score = evaluation_.score(Summary(rules(), position, insight.prospects), position.mover);
  return std::clamp(score, -kMaxEvaluation, kMaxEvaluation);
}

template <class Board>
std::array<double, kMaxPlayers> Guide<Board>::chances(const Position& position, const Insight& insight) {
  const Summary summary(rules(), position, insight.prospects);
  std::array<double, kMaxPlayers> shares{};
  double total = 0;
  for (int player = 0; player < rules().num_players(); ++player)
    total += shares[player] = logistic(2.0 * evaluation_.score(summary, player) / kScoreScale);
  for (double& share : shares) share /= total;
  return shares;
}

// Ranks each slot by the rows that a cube there would add to, and by those that it would block.
template <class Board>
auto Guide<Board>::best_targets(const Position& position, const Insight& insight, uint64_t slots, int most) const
    -> Slots {
  std::array<int, 64> ranks;  // NOLINT(cppcoreguidelines-pro-type-member-init): only those of `slots` are read
  for (const int slot : Bits(slots)) ranks[slot] = rank_of_cell_[rules().board().landing(position.cubes, slot)];
  const auto add = [&](uint64_t among, int points) {
    for (const int slot : Bits(among & slots)) ranks[slot] += points;
  };
  for (int player = 0; player < rules().num_players(); ++player) {
    const Prospects& prospects = insight.prospects[player];
    const int hundred = player == position.mover ? 300 : 200 / (rules().num_players() - 1);
    add(prospects.wins, 20 * hundred);
    add(prospects.forks, 12 * hundred);
    add(prospects.threatens, 7 * hundred);
    add(prospects.builds_twice, 4 * hundred);
    add(prospects.builds, 3 * hundred);
  }
  add(insight.dangers, kFatal / 2);
  add(insight.prospects[position.mover].underlies, -1500);
  add(insight.prospects[next_player(position)].underlies, -kFatal / 4);
  return best_of<Slots>(slots, ranks, most);
}

// Ranks each cube by the rows that need it, and by those that it blocks.
template <class Board>
auto Guide<Board>::best_sources(const Position& position, const Insight& insight, uint64_t slots, int most) const
    -> Slots {
  std::array<int, 64> ranks{};
  const auto charge = [&](uint64_t among, int points) {
    for (const int slot : Bits(among & slots)) ranks[slot] -= points;
  };
  const Prospects& own = insight.prospects[position.mover];
  charge(own.busy[0], 2700);
  charge(own.busy[1], 900);
  charge(own.busy[2], 250);
  for (int player = 0; player < rules().num_players(); ++player) {
    charge(insight.prospects[player].pins[0], player == next_player(position) ? kFatal : kFatal / 8);
    charge(insight.prospects[player].pins[1], 800);
  }
  return best_of<Slots>(slots, ranks, most);
}

template <class Board>
void Guide<Board>::select_threats(const Position& position, const Insight& insight, Moves& moves) const {
  const Prospects& own = insight.prospects[position.mover];
  // A threat that leaves nothing to follow it up with only uses up a row.
  const uint64_t promising = own.forks | (own.threatens & (own.underlies | own.builds_twice));
  const Slots targets =
      best_targets(position, insight, promising & ~insight.prospects[next_player(position)].underlies, 3);
  if (rules().places(position)) {
    for (const Slot& target : targets) moves.push({Move::place(target.slot), target.rank});
  } else if (!targets.empty()) {
    add_shifts(best_sources(position, insight, rules().shiftable(position), 1), targets, moves);
  }
}

template <class Board>
bool Guide<Board>::select_shifts(const Position& position, const Insight& insight, Scope scope, Moves& moves) const {
  const uint64_t sources = rules().shiftable(position);
  const uint64_t room = rules().room(position);
  const bool root = scope == Scope::kRoot;
  const bool all =
      scope == Scope::kAll || (scope != Scope::kForcing && count_bits(sources) * count_bits(room) <= kFewMoves);
  if (all) {
    add_shifts(best_sources(position, insight, sources, 64), best_targets(position, insight, room, 64), moves);
  } else if (insight.dangers != 0) {
    // Block the cell, cover the only cube that could go there, or take away the one that the cell rests on.
    add_shifts(best_sources(position, insight, sources & ~insight.dangers, root ? 12 : 2),
               best_targets(position, insight, room & (insight.dangers | insight.needed), 3), moves);
    add_shifts(best_sources(position, insight, sources & insight.dangers, 2),
               best_targets(position, insight, room, root ? 12 : 2), moves);
  } else {
    add_shifts(best_sources(position, insight, sources, root ? 4 : 2),
               best_targets(position, insight, room, root ? 16 : 7), moves);
  }
  if (!moves.empty()) return all;
  this->add_every_move(position, moves, [](Move) { return 0; });
  return true;
}

template <class Board>
bool Guide<Board>::select(const Position& position, const Insight& insight, Scope scope, Moves& moves) const {
  if (insight.win && scope != Scope::kAll) {
    moves.push({*insight.win, 0});
    return true;
  }
  if (scope == Scope::kForcing && !insight.unsettled) {
    select_threats(position, insight, moves);
    return false;
  }
  if (!rules().places(position)) return select_shifts(position, insight, scope, moves);

  const bool defends = insight.dangers != 0 && scope != Scope::kAll;
  const uint64_t slots = rules().room(position) & (defends ? insight.dangers | insight.needed : ~uint64_t{0});
  for (const Slot& target : best_targets(position, insight, slots, scope == Scope::kPromising ? 16 : 64)) {
    moves.push({Move::place(target.slot), target.rank});
  }
  return moves.size() == count_bits(slots);
}

template class Guide<PackedBoard>;
template class Guide<StackedBoard>;

}  // namespace playout::cubes
