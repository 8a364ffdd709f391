#include "games/cubes/proof/threat_search.hpp"

namespace playout::cubes {
namespace {

struct SlotThreats : Threats {
  uint64_t busy = 0;  // the tops that the threats need
};

SlotThreats threats_of(const RowBoard& board, int last_slot) {
  const int attacker = board.mover();
  const RowBoard::Count wanted{(board.shape().line - 2) << 4 * attacker};
  SlotThreats threats;
  for (const int row : board.two_short(attacker)) {
    if (board.count(row).both != wanted.both) continue;
    std::array<int, kMaxSide> gaps{};
    int found = 0;
    bool depends = last_slot < 0;
    for (const int cell : board.cells_of(row)) {
      gaps[found] = cell;
      found += board.owns(attacker, cell) ? 0 : 1;
      depends |= cell % 64 == last_slot;
    }
    const bool upright = gaps[1] == gaps[0] + 64;
    if (board.rise(gaps[0]) != 0 || board.rise(gaps[1]) != (upright ? 1 : 0)) continue;
    threats.add(bit64(gaps[0] % 64) | bit64(gaps[1] % 64), depends);
    if (!board.places(attacker)) threats.busy |= board.tops_in(row);
  }
  if (board.shape().gravity) threats.add(board.gaps(attacker, 1), true);
  return threats;
}

}  // namespace

ThreatSearch::ThreatSearch(const Shape& shape) {
  if (PackedThreats::suits(shape)) packed_.emplace(shape);
}

// Independent threats can come in any order and number, which would swamp the search. So a threat must build on the
// one before, but for a number of leaps that grows with each round.
std::optional<Sequence> ThreatSearch::find(RowBoard& board, uint64_t nodes, int most_threats) {
  if (board.is_drawn()) return std::nullopt;
  if (const auto move = board.winning_move(board.mover())) return Sequence{*move, 0, bit64(move->to)};
  if (hunt_.interrupted) return std::nullopt;
  hunt_.most_threats = most_threats;
  hunt_.last_node = hunt_.nodes + nodes;
  hunt_.wanted_a_leap = true;
  for (int leaps = 0; hunt_.wanted_a_leap && hunt_.nodes < hunt_.last_node; leaps = 9 * leaps + 1) {
    ++hunt_.round;
    hunt_.wanted_a_leap = false;
    if (const auto found = packed_ ? packed_->find(board, leaps, hunt_) : attack(board, 0, leaps, -1)) return found;
  }
  return std::nullopt;
}

// The attacker has no win at once.
std::optional<Sequence> ThreatSearch::attack(RowBoard& board, int ply, int leaps, int last_slot) {
  const int attacker = board.mover();
  const uint64_t hash = board.hash() + ply;
  if (board.is_drawn() || !hunt_.enter(hash, ply)) return std::nullopt;
  SlotThreats threats = threats_of(board, last_slot);
  if (const auto danger = board.winning_move(attacker ^ 1)) threats.dependent = threats.all &= bit64(danger->to);
  return hunt_.try_each(threats, hash, ply, leaps, [&](int to, int leaps_left) -> std::optional<Sequence> {
    const auto follow = [&](Move move) {
      return board.after(move, [&] { return defend(board, move, ply, leaps_left); });
    };
    if (board.places(attacker)) return follow(Move::place(to));
    // A player who shifts tries one cube that no threat needs, if there is any.
    const uint64_t tops = board.tops(attacker) & ~bit64(to);
    const uint64_t spare = tops & ~threats.busy;
    for (const int from : Bits(spare != 0 ? spare & -spare : tops)) {
      if (const auto found = follow(Move::shift(from, to))) return found;
    }
    return std::nullopt;
  });
}

// After the attacker's move. Nothing if a defence holds.
std::optional<Sequence> ThreatSearch::defend(RowBoard& board, Move move, int ply, int leaps) {
  const int attacker = board.mover() ^ 1;
  const auto threat = board.winning_move(attacker);
  if (!threat || board.is_drawn() || board.winning_move(board.mover())) return std::nullopt;
  Sequence sequence{move, 1, bit64(move.to) | board.gaps(attacker, 0)};
  const bool wins = for_every_defence(board, *threat, [&](Move block) {
    const std::optional<Sequence> later = attack(board, ply + 1, leaps, move.to);
    if (later) sequence.add(*later, bit64(block.to));
    return later.has_value();
  });
  return wins ? std::optional(sequence) : std::nullopt;
}

}  // namespace playout::cubes
