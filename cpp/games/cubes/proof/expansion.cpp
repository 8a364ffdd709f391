// The weights and budgets were tuned to the nodes that random Qubic openings take.
#include "games/cubes/proof/expansion.hpp"

#include <algorithm>

namespace playout::cubes {
namespace {

constexpr uint32_t kDefenceNumber = 4;

// What a cube on this cell does for the mover's rows and against the opponent's.
int worth_of(const RowBoard& board, int cell) {
  // By the cubes that a row lacks. A row that lacks three gains most, since it then holds a threat in reserve.
  constexpr std::array<int, kMaxSide + 1> kOwn = {0, 0, 64, 96, 32, 16, 16, 16, 16};
  constexpr std::array<int, kMaxSide + 1> kBlocked = {0, 0, 96, 32};
  int sum = 0;
  for (const int row : board.rows_through(cell)) {
    const int own = board.count(row).of(board.mover()) - (board.rise(cell) < 0 ? 1 : 0);
    const int enemy = board.count(row).of(board.mover() ^ 1);
    int unsupported = 0;
    for (const int other : board.cells_of(row)) unsupported += std::max(board.rise(other), 0);
    const int worth = enemy == 0 ? kOwn[board.shape().line - own] : own == 0 ? kBlocked[board.shape().line - enemy] : 0;
    sum += worth / (1 + unsupported);
  }
  return sum / 16;
}

std::vector<std::pair<int, Move>> best_moves(const RowBoard& board) {
  constexpr size_t kMost = 64;
  std::array<int, 256> gain{};  // with room for kNowhere
  std::array<int, 256> loss{};
  for (const int slot : Bits(board.room())) gain[slot] = worth_of(board, board.landing(slot));
  for (const int slot : Bits(board.places(board.mover()) ? 0 : board.tops(board.mover()))) {
    loss[slot] = worth_of(board, board.landing(slot) - 64);
  }
  std::vector<std::pair<int, Move>> moves;
  board.for_each_move(kEverySlot, kEverySlot,
                      [&](Move move) { moves.emplace_back(gain[move.to] - loss[move.from], move); });
  std::ranges::stable_sort(moves, std::greater(), &std::pair<int, Move>::first);
  moves.resize(std::min(moves.size(), kMost));
  return moves;
}

Expansion defences(RowBoard& board, Move threat, uint32_t number) {
  Expansion expansion;
  for_every_defence(board, threat, [&](Move move) {
    expansion.branches.push_back({move, 0, number});
    return true;
  });
  return expansion;
}

// The relevance zone: where the mover, who places, must play to upset the sequence that follows a null move. That is
// one of its slots, or a row that the move and the sequence's blocks could turn into a threat.
uint64_t zone_of(const RowBoard& board, const Sequence& sequence) {
  const int defender = board.mover();
  if (board.shape().can_shift() && std::min(board.in_hand(0), board.in_hand(1)) <= sequence.threats) return kEverySlot;
  uint64_t zone = sequence.slots;
  for (int row = 0; row < board.rows(); ++row) {
    if (board.count(row).of(defender ^ 1) > 0) continue;
    int cubes = board.count(row).of(defender);
    uint64_t empty = 0;
    for (const int cell : board.cells_of(row)) {
      if (board.rise(cell) < 0) continue;
      empty |= bit64(cell % 64);
      cubes += has_bit(sequence.blocks, cell % 64) ? 1 : 0;
    }
    zone |= cubes >= board.shape().line - 2 ? empty : 0;
  }
  return zone;
}

}  // namespace

Expansion expand_attack(RowBoard& board, ThreatSearch& threats) {
  constexpr uint64_t kSequenceNodes = 1000;
  constexpr uint16_t kIdleThreat = 500;  // it leads to no sequence, and its one answer makes it look cheap
  constexpr uint32_t kInTheOpening = 2000;
  const int attacker = board.mover();
  if (board.is_drawn()) return {false};
  if (threats.find(board, kSequenceNodes)) return {true};
  if (const auto danger = board.winning_move(attacker ^ 1)) return defences(board, *danger, 1);

  // Until there are cubes enough for a threat, every move leaves much to prove, so it pays to keep to the first.
  const uint32_t scale = board.shape().cubes - board.in_hand(attacker) < board.shape().line - 2 ? kInTheOpening : 1;
  const auto moves = best_moves(board);
  Expansion expansion;
  for (uint32_t rank = 0; const auto& [worth, move] : moves) {
    const bool threatens = board.after(move, [&] { return board.winning_move(attacker).has_value(); });
    const uint32_t behind = 10 * (moves.front().first - worth) + 3 * rank++;
    expansion.branches.push_back({move, threatens ? kIdleThreat : uint16_t{0}, 1 + scale * behind});
  }
  return expansion;
}

Expansion expand_defence(RowBoard& board, ThreatSearch& threats) {
  constexpr uint64_t kNullMoveNodes = 600;
  constexpr uint64_t kReplyNodes = 200;
  constexpr uint32_t kUnthreatenedNumber = 7;
  if (board.is_drawn() || board.winning_move(board.mover())) return {false};
  if (const auto threat = board.winning_move(board.mover() ^ 1)) return defences(board, *threat, kDefenceNumber);
  if (threats.find(board, kReplyNodes)) return {false};

  const auto sequence = board.after(Move::pass(), [&] { return threats.find(board, kNullMoveNodes); });
  Expansion expansion;
  board.for_each_move(kEverySlot, sequence ? zone_of(board, *sequence) : kEverySlot, [&](Move move) {
    if (sequence && board.after(move, [&] { return threats.find(board, kReplyNodes).has_value(); })) return;
    expansion.branches.push_back({move, 0, sequence ? kDefenceNumber : kUnthreatenedNumber});
  });
  return expansion;
}

}  // namespace playout::cubes
