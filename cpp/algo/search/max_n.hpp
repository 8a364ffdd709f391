// Iterative-deepening max^n for three or more players with nothing hidden: each player picks, among the few
// moves that the guide ranks highest, the one that is best for themselves. The others are taken to lapse now
// and then, since otherwise the searcher would leave them every block.
#pragma once

#include <memory>

#include "algo/search/lines.hpp"
#include "game/guide.hpp"

namespace playout {

// Besides being a guide, `Guide` has chances(position, insight), each player's chance of winning, and
// threatener(position, insight), who wins next unless the mover prevents it.
template <GameRules R, GuideFor<R> Guide>
class MaxN {
 public:
  using Position = PositionOf<R>;
  using Chances = std::array<double, kMaxPlayers>;

  MaxN(const R& rules, Guide guide)
      : rules_(rules), guide_(std::move(guide)), frames_(new std::array<Frame, kMaxSearchDepth + kForcedPlies + 1>) {}

  Found search(const Position& root, uint64_t /*seed*/, Meter& meter) {
    const int players = rules_.num_players();
    meter_ = &meter;
    searcher_ = rules_.mover(root);
    RankedMoves<R>& moves = (*frames_)[0].moves;
    select_at_root(guide_, root, Scope::kRoot, meter.lines(), moves);
    keep_highest(moves, std::max(kRootMoves, meter.lines()));
    Found found = meter.found(rules_, root, std::array{moves[0].move}, {}, 0);
    for (int depth = 1; depth <= meter.deepest(); ++depth) {
      reached_horizon_ = false;
      std::vector<RootLine> lines;
      for (const auto& [move, rank] : moves) {
        const double chance = visit(after(rules_, root, move), 1, depth - 1)[searcher_];
        lines.push_back({chance, extend_line(0, move)});
      }
      if (meter.exhausted()) break;
      found = with_alternatives(best_few(lines, meter.lines(), &RootLine::chance), [&](const RootLine& best) {
        const Value value = Value::estimate((best.chance * players - 1) / (players - 1));
        return meter.found(rules_, root, best.line, value_of_move(rules_, root, best.line[0], value), depth);
      });
      meter.report(found);
      if (!reached_horizon_ || moves.size() == 1) break;
    }
    return meter.with_all_effort(found);
  }

 private:
  static constexpr int kNodesPerCheck = 32;
  static constexpr int kRootMoves = 12;
  static constexpr int kInnerMoves = 3;
  static constexpr int kForcedPlies = 8;     // how far beyond the horizon forced moves are followed
  static constexpr double kDiscount = 0.99;  // so that a win is taken now, and a loss put off
  static constexpr double kLapse = 0.4;      // how often another player misses a threat, or plays any fair move

  using Line = FixedList<MoveOf<R>, kMaxSearchDepth + kForcedPlies + 1>;

  struct Frame {
    RankedMoves<R> moves;
    Line line;
  };

  struct RootLine {
    double chance;
    Line line;
  };

  static void keep_highest(RankedMoves<R>& moves, int most) {
    assert(!moves.empty());
    const int kept = std::min(moves.size(), most);
    for (int index = 0; index < kept; ++index) bring_best_to(moves, index);
    moves.shrink(kept);
  }

  // Puts the move that has just been searched at `ply` before its line.
  const Line& extend_line(int ply, MoveOf<R> move) {
    Line& line = (*frames_)[ply].line;
    line.clear();
    line.push(move);
    for (const MoveOf<R>& later : (*frames_)[ply + 1].line) line.push(later);
    return line;
  }

  Chances visit(const Position& position, int ply, int depth) {
    (*frames_)[ply].line.clear();
    Chances chances{};
    if (!meter_->spend(kNodesPerCheck)) return chances;
    if (const Result result = rules_.result(position); result.over()) {
      const auto sharers = static_cast<uint32_t>(result.winners != 0 ? result.winners : low_bits(rules_.num_players()));
      for (const int player : Bits(sharers)) chances[player] = 1.0 / count_bits(sharers);
      return chances;
    }
    const auto insight = guide_.inspect(position);
    if (depth > 0 || (insight.unsettled && depth > -kForcedPlies)) return expand(position, insight, ply, depth);
    reached_horizon_ = true;
    return guide_.chances(position, insight);
  }

  Chances expand(const Position& position, const auto& insight, int ply, int depth) {
    const int mover = rules_.mover(position);
    Chances best{};
    best[mover] = -1;
    Chances mean{};
    RankedMoves<R>& moves = (*frames_)[ply].moves;
    moves.clear();
    guide_.select(position, insight, Scope::kPromising, moves);
    keep_highest(moves, kInnerMoves);
    for (const auto& [move, rank] : moves) {
      const Chances chances = visit(after(rules_, position, move), ply + 1, depth - 1);
      for (int player = 0; player < kMaxPlayers; ++player) mean[player] += chances[player] / moves.size();
      if (chances[mover] <= best[mover]) continue;
      best = chances;
      extend_line(ply, move);
    }
    // Counting on its own threats being missed would cost the searcher against good players.
    const std::optional<int> threatener = guide_.threatener(position, insight);
    if (mover != searcher_ && threatener != searcher_) {
      for (int player = 0; player < kMaxPlayers; ++player) {
        const double after_lapse = threatener ? static_cast<double>(player == *threatener) : mean[player];
        best[player] += kLapse * (after_lapse - best[player]);
      }
    }
    for (double& chance : best) chance = kDiscount * chance + (1 - kDiscount) / rules_.num_players();
    return best;
  }

  const R& rules_;
  Guide guide_;
  std::unique_ptr<std::array<Frame, kMaxSearchDepth + kForcedPlies + 1>> frames_;
  Meter* meter_ = nullptr;
  int searcher_ = 0;
  bool reached_horizon_ = false;
};

}  // namespace playout
