#include "games/cubes/solver/forward.hpp"

#include <atomic>
#include <optional>

#include "base/parallel.hpp"
#include "games/cubes/solver/any_grid.hpp"
#include "games/cubes/solver/flat_grid.hpp"
#include "games/cubes/solver/prover.hpp"

namespace playout::cubes {
namespace {

using Position = PackedRules::Position;

Verdict verdict_of_score(int score, int empties) {
  if (score == 0) return {};
  return score > 0 ? Verdict{1, 2 * (score_of_win(empties) - score) + 1}
                   : Verdict{-1, 2 * (score - score_of_loss(empties)) + 2};
}

int score_of_verdict(Verdict verdict, int empties) { return verdict.value * score_of_win(empties - verdict.plies + 1); }

// A target far from 0 asks for a quick win or loss, so its search is shallow. Those come first, with a horizon
// that doubles, and the dear ones near 0 only if the score lies there.
int next_target(int least, int most, int widest) {
  const auto towards_zero = [&](int far, int near) {
    return std::max((far + std::max(near, 0) + 1) / 2, far - std::max(widest - far, 1));
  };
  if (most >= -least) return std::max(towards_zero(most, least), least + 1);
  return std::min(1 - towards_zero(-least, -most), most);
}

template <class Grid>
class GridSolver final : public ForwardSolver {
 public:
  GridSolver(const PackedRules& rules, Watch watch) : rules_(rules), grid_(rules.shape()), watch_(std::move(watch)) {}

  Verdict solve(const Position& position, const Limits& limits) override {
    const Node root = begin_at(position);
    const int empties = empties_of(root);
    if ((grid_.playable(root.filled) & root.threats) != 0) return {1, 1};

    int least = score_of_loss(empties);
    int most = score_of_win(empties);
    while (least < most) {
      const int target = next_target(least, most, score_of_win(empties));
      const int score = bound(root, target, limits);
      (score >= target ? least : most) = score;
    }
    return verdict_of_score(least, empties);
  }

  std::pair<int, Move> solve_weakly(const Position& position, const Limits& limits) override {
    const Node root = begin_at(position);
    const bool wins = (grid_.playable(root.filled) & root.threats) != 0 || bound(root, 1, limits) >= 1;
    const int value = wins ? 1 : bound(root, 0, limits) >= 0 ? 0 : -1;
    return {value, move_that_scores(position, root, value < 0 ? score_of_loss(empties_of(root)) : value, limits)};
  }

  Move best_move(const Position& position, Verdict verdict, const Limits& limits) override {
    const Node root = begin_at(position);
    return move_that_scores(position, root, score_of_verdict(verdict, empties_of(root)), limits);
  }

 private:
  using Table = typename Grid::Table;

  static constexpr size_t kGrowth = 8;

  Move move_that_scores(const Position& position, const Node& root, int score, const Limits& limits) {
    const int empties = empties_of(root);
    std::vector<std::array<int, 3>> candidates;
    for (const int slot : Bits(rules_.room(position))) {
      const int place = grid_.place_of(rules_.board().landing(position.cubes, slot));
      if (has_bit(root.threats, place)) return Move::place(slot);
      candidates.push_back({-urgency(grid_, root, child_of(grid_, root, place), place, empties), slot, place});
    }
    std::ranges::sort(candidates);
    const uint64_t safe = safe_moves(grid_, root);
    for (const auto [rank, slot, place] : candidates) {
      if (safe == 0 || empties == 1) return Move::place(slot);
      if (has_bit(safe, place) && bound(child_of(grid_, root, place), 1 - score, limits) <= -score) {
        return Move::place(slot);
      }
    }
    throw std::logic_error("no move keeps the verdict");
  }

  // The nodes after which the table should grow. Most entries are cheap to lose, and fresh memory is not free.
  uint64_t patience() const { return 4 * table_.capacity(); }

  int empties_of(const Node& node) const { return count_bits(grid_.cells() & ~node.filled); }

  Node begin_at(const Position& position) {
    std::array<uint64_t, 2> cubes{};
    std::array<uint64_t, 2> threats{};
    for (const int side : {0, 1}) {
      for (const int cell : Bits(position.cubes.owned[position.mover ^ side])) {
        cubes[side] |= bit64(grid_.place_of(cell));
        threats[side] = grid_.threats(cubes[side], grid_.place_of(cell), threats[side]);
      }
    }
    const uint64_t filled = cubes[0] | cubes[1];
    const Node root{cubes[0], filled, threats[0] & ~filled, threats[1] & ~filled};
    grid_.begin_at(root);
    return root;
  }

  // The table starts small, so that easy positions stay cheap, and grows as searches fill it.
  int bound(const Node& node, int target, const Limits& limits) {
    if (table_.bytes() > std::max(limits.bytes, kSmallestTable)) {
      table_ = Table(kSmallestTable);
      nodes_ = 0;
    }
    while (true) {
      // Both tables exist while one is copied into the other.
      const size_t room = std::max(limits.bytes, table_.bytes()) - table_.bytes();
      const size_t larger = std::min(table_.bytes() * kGrowth, std::bit_floor(room));
      const bool can_grow = larger > table_.bytes();
      if (can_grow && nodes_ >= patience()) {
        Table grown(larger);
        grown.copy_from(table_, limits.control);
        table_ = std::move(grown);
      } else if (const auto score = race(node, target, can_grow ? patience() : UINT64_MAX, limits)) {
        return *score;
      }
      abandon_if_stopped(limits.control);
    }
  }

  // Every thread searches the same node, and the first to finish answers. Nothing if they were halted.
  std::optional<int> race(const Node& node, int target, uint64_t last_node, const Limits& limits) {
    const bool still_easy = table_.bytes() == kSmallestTable && last_node != UINT64_MAX;
    std::atomic<bool> done = false;
    std::optional<int> answer;
    run_on_threads(still_easy ? 1 : limits.threads, limits.control, [&](int worker) {
      Prover<Grid> prover(grid_, table_, worker, [&] {
        limits.control.advance(kNodesBetweenChecks);
        if (watch_ && worker == 0 && watch_(kNodesBetweenChecks)) limits.control.stop();
        return (nodes_ += kNodesBetweenChecks) >= last_node || done || limits.control.stopped();
      });
      try {
        const int score = prover.bound(node, empties_of(node), target);
        if (!done.exchange(true)) answer = score;
      } catch (const Halted&) {  // NOLINT(bugprone-empty-catch)
      }
    });
    return answer;
  }

  PackedRules rules_;
  Grid grid_;
  Watch watch_;
  Table table_{kSmallestTable};
  std::atomic<uint64_t> nodes_ = 0;
};

}  // namespace

std::unique_ptr<ForwardSolver> ForwardSolver::make(const PackedRules& rules, Watch watch) {
  if (FlatGrid::suits(rules.shape())) return std::make_unique<GridSolver<FlatGrid>>(rules, std::move(watch));
  return std::make_unique<GridSolver<AnyGrid>>(rules, std::move(watch));
}

}  // namespace playout::cubes
