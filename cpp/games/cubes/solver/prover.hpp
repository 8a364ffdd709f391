// The null-window search: does the mover score at least a target?
#pragma once

#include <array>
#include <exception>
#include <functional>

#include "games/cubes/solver/follow_up.hpp"

namespace playout::cubes {

// The score of a mover who wins with this move, or whose opponent wins with the next.
constexpr int score_of_win(int empties) { return (empties + 1) / 2; }
constexpr int score_of_loss(int empties) { return -(empties / 2); }

template <class Grid>
Node child_of(const Grid& grid, const Node& node, int place) {
  assert(has_bit(grid.playable(node.filled), place));
  const uint64_t filled = node.filled | bit64(place);
  const uint64_t threats = grid.threats(node.own | bit64(place), place, node.threats);
  return {node.enemy(), filled, node.dangers & ~filled, threats & ~filled};
}

// The moves after which the opponent can't win at once.
template <class Grid>
uint64_t safe_moves(const Grid& grid, const Node& node) {
  const uint64_t playable = grid.playable(node.filled);
  const uint64_t forced = playable & node.dangers;
  if ((forced & (forced - 1)) != 0) return 0;
  return (forced != 0 ? forced : playable) & ~grid.beneath(node.dangers);
}

// How early to try the move that leads to `child`.
template <class Grid>
int urgency(const Grid& grid, const Node& node, const Node& child, int place, int empties) {
  // A threat is worth nothing above one of the enemy's, and most on a level that its owner gets as the board fills.
  // One that can be blocked at once is spent. The weights were fitted to the nodes of random Connect Four openings.
  const uint64_t own_levels = empties % 2 == 0 ? ~grid.top_parity() : grid.top_parity();
  const uint64_t threats = child.dangers & grid.up_to(child.threats);
  const int spent = (grid.playable(child.filled) & threats) != 0 ? 1 : 0;
  const int answers = count_bits(safe_moves(grid, child));
  return 14 * count_bits(threats) + 2 * count_bits(threats & own_levels) - 18 * spent - 3 * answers +
         grid.promise(node, place);
}

inline constexpr uint64_t kNodesBetweenChecks = 256;

// Unwinds a search. The table keeps only what was proven before.
struct Halted : std::exception {};

// One serves one thread.
template <class Grid>
class Prover {
 public:
  using Table = typename Grid::Table;

  // Provers that differ in `variation` order their moves differently, and so help each other through the table.
  Prover(const Grid& grid, Table& table, int variation, std::function<bool()> should_halt)
      : grid_(grid), table_(table), variation_(variation), should_halt_(std::move(should_halt)) {}

  // A score that the mover at least reaches, if it is `target` or more, or else at most reaches. The mover must
  // not be able to win at once.
  int bound(const Node& node, int empties, int target) {
    assert(empties > 0 && (node.own & ~node.filled) == 0);
    assert((grid_.playable(node.filled) & node.threats) == 0);
    const uint64_t moves = safe_moves(grid_, node);
    if (moves == 0) return score_of_loss(empties);
    if (empties <= 2) return 0;
    if (const int least = score_of_loss(empties - 2); least >= target) return least;
    if (const int most = score_of_win(empties - 2); most < target) return most;
    if ((moves & (moves - 1)) != 0) return branch(node, moves, empties, target);

    // A forced move is not worth a place in the table.
    const Node child = child_of(grid_, node, first_bit(moves));
    const int score = -follow_up_ceiling(grid_, child, empties - 1);
    return score >= target ? score : -bound(child, empties - 1, 1 - target);
  }

 private:
  static constexpr int kEmptiesForTableCutoffs = 12;

  struct Choice {
    Node child;
    typename Table::Key key;
  };

  [[gnu::flatten, gnu::noinline]] int branch(const Node& node, uint64_t moves, int empties, int target) {
    const typename Table::Key key = grid_.key(node.own, node.filled);
    const Bounds known = table_.find(key);
    if (known.least >= target) return known.least;
    if (known.most < target) return known.most;
    const uint64_t nodes_before = nodes_;
    if (++nodes_ % kNodesBetweenChecks == 0 && should_halt_()) throw Halted();

    const int score = best_of(node, moves, empties, target);
    Bounds learned{.work = std::min<int>(static_cast<int>(std::bit_width(nodes_ - nodes_before)) / 2, 15)};
    (score >= target ? learned.least : learned.most) = score;
    table_.store(key, known & learned);
    return score;
  }

  int best_of(const Node& node, uint64_t moves, int empties, int target) {
    std::array<Choice, Grid::kMostMoves> choices;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::array<int, Grid::kMostMoves> order;       // NOLINT(cppcoreguidelines-pro-type-member-init)
    int count = 0;
    for (const int place : Bits(moves)) {
      const Node child = child_of(grid_, node, place);
      if (safe_moves(grid_, child) == 0) return score_of_win(empties - 2);
      if (const int score = -follow_up_ceiling(grid_, child, empties - 1); score >= target) return score;
      choices[count] = {child, grid_.key(child.own, child.filled)};
      table_.prefetch(choices[count].key);
      int rank = urgency(grid_, node, child, place, empties);
      if (variation_ != 0) rank += static_cast<int>(mix(child.filled + variation_) >> 61);
      order[count] = rank * 64 + count;
      ++count;
    }

    // Enhanced transposition cutoff: an answer that the table holds for any move beats a search of the first.
    for (int i = 0; i < count && empties >= kEmptiesForTableCutoffs; ++i) {
      if (const int score = -table_.find(choices[i].key).most; score >= target) return score;
    }
    int best = -Bounds::kWidest;
    for (; count > 0; --count) {
      int first = 0;
      for (int i = 1; i < count; ++i) first = order[i] > order[first] ? i : first;
      const int score = -bound(choices[order[first] & 63].child, empties - 1, 1 - target);
      if (score >= target) return score;
      best = std::max(best, score);
      order[first] = order[count - 1];
    }
    return best;
  }

  const Grid& grid_;
  Table& table_;
  int variation_;
  std::function<bool()> should_halt_;
  uint64_t nodes_ = 0;
};

}  // namespace playout::cubes
