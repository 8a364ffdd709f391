// Finds threat sequences: each of the attacker's moves threatens to win at once, and every defence is tried. So what
// it finds is a win, though it may miss one.
#pragma once

#include "games/cubes/proof/packed_threats.hpp"

namespace playout::cubes {

// Whether holds(move) for each move after which the opponent can't win at once, as they now could by `threat`. It is
// asked with the move on the board. The mover must have no win. Only a cube on either end of the threat can stop it,
// or one that is taken from beneath its target.
bool for_every_defence(RowBoard& board, Move threat, const auto& holds) {
  const int attacker = board.mover() ^ 1;
  const uint64_t ends = bit64(threat.to) | (threat.from == Move::kNowhere ? 0 : bit64(threat.from));
  bool all = true;
  board.for_each_move(bit64(threat.to), ends, [&](Move move) {
    all = all && board.after(move, [&] { return (!board.is_drawn() && board.winning_move(attacker)) || holds(move); });
  });
  return all;
}

class ThreatSearch {
 public:
  explicit ThreatSearch(const Shape& shape);

  // For the mover. It gives up after about `nodes`.
  std::optional<Sequence> find(RowBoard& board, uint64_t nodes, int most_threats = kMostThreats);
  // Once `may_go_on` says no, it finds only wins at once, until this is called again.
  void ask(std::function<bool()> may_go_on) {
    hunt_.may_go_on = std::move(may_go_on);
    hunt_.interrupted = false;
  }
  bool interrupted() const { return hunt_.interrupted; }
  // In all calls so far.
  uint64_t nodes() const { return hunt_.nodes; }

 private:
  std::optional<Sequence> attack(RowBoard& board, int ply, int leaps, int last_slot);
  std::optional<Sequence> defend(RowBoard& board, Move move, int ply, int leaps);

  Hunt hunt_;
  std::optional<PackedThreats> packed_;
};

}  // namespace playout::cubes
