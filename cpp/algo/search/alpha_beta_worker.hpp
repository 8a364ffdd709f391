// One thread of alpha-beta: principal-variation search, with quiescence beyond the horizon.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "algo/search/lines.hpp"
#include "algo/search/move_history.hpp"
#include "algo/search/scores.hpp"
#include "algo/search/transposition_table.hpp"
#include "game/history.hpp"

namespace playout {

struct AlphaBetaSettings {
  size_t hash_mb = 16;
  int threads = 1;
  // Without reductions the result is exactly that of minimax: nothing is pruned, extended, taken from a deeper
  // search, or called a draw for repeating.
  bool reductions = true;
  bool quiescence = true;
  bool evaluates = true;  // or scores every unfinished game 0
};

template <GameRules R, GuideFor<R> Guide>
class AlphaBetaWorker {
 public:
  using Position = PositionOf<R>;
  using Move = MoveOf<R>;

  static constexpr int kMaxPly = 126;
  using Line = FixedList<Move, kMaxPly + 1>;

  struct ScoredLine {
    Line line;
    int score = 0;
    int depth = 0;
    bool in_tables = false;
  };
  using Ranking = std::vector<ScoredLine>;  // the best first

  AlphaBetaWorker(const R& rules, const Guide& guide, const AlphaBetaSettings& settings, TranspositionTable& table)
      : rules_(rules), guide_(guide), settings_(settings), table_(table), frames_(new std::array<Frame, kMaxPly + 1>) {}

  // Deepens from `first_depth` until the meter runs out. `history` ends with the position to search.
  Ranking run(const History<Position>& history, int first_depth, Meter& meter) {
    assert(rules_.num_players() == 2 && !rules_.result(history.back()).over());
    meter_ = &meter;
    history_.clear();
    keys_.clear();
    const int reversible = std::min(rules_.draw_counter(history.back()) + 1, kRepetitionWindow);
    history.look_back([&](const Position& position, int /*action*/) {
      keys_.push_back(rules_.key(position));
      return std::ssize(keys_) < reversible;
    });
    std::ranges::reverse(keys_);
    root_index_ = static_cast<int>(keys_.size()) - 1;
    keys_.resize(keys_.size() + kMaxPly);

    const Position& root = history.back();
    const RankedMoves<R>& moves = frame(0).moves;
    bool complete = list_root(root, settings_.reductions ? Scope::kRoot : Scope::kAll);

    const std::optional<Probe> probe = guide_.look_up(root);
    Ranking best(1);
    best[0].line.push(moves[0].move);
    bool was_lost = false;
    for (int depth = first_depth; depth <= meter.deepest(); ++depth) {
      aspire(root, depth, best);
      if (is_lost(best[0]) && !complete && !meter.exhausted()) {
        complete = list_root(root, Scope::kAll);
        aspire(root, depth, best);
      }
      // One move's loss is the position's only once every other has been searched as deep.
      if (is_lost(best[0]) && meter.exhausted() && !was_lost) best[0].score = unproven_loss(0);
      if (meter.exhausted()) break;
      was_lost = is_lost(best[0]);
      const bool in_tables = probe && proves(*probe, root) && best[0].score == score_of(*probe, 0);
      if (in_tables) {
        for (ScoredLine& scored : best) {
          const std::optional<Probe> next = guide_.look_up(after(rules_, root, scored.line[0]));
          scored.in_tables = &scored == best.data() || (next && next->value == 0);
          follow_tables(root, scored.line);
        }
      }
      if (meter.listened_to()) meter.report(conclude(root, best, meter));
      const bool shortest_wins_known = std::ranges::all_of(best, [&](const ScoredLine& scored) {
        return is_decided(scored.score) && kWinScore - std::abs(scored.score) <= depth;
      });
      const bool no_choice = moves.size() == 1 && depth >= kDepthForOnlyMove && meter.budget().depth == 0;
      if (in_tables || shortest_wins_known || no_choice) break;
    }
    return best;
  }

  Found conclude(const Position& root, const Ranking& best, const Meter& meter) const {
    return with_alternatives(best, [&](const ScoredLine& scored) {
      const Value value = scored.in_tables && scored.score == 0 ? Value::proven(0) : value_of_score(scored.score);
      return meter.found(rules_, root, scored.line, value, scored.depth);
    });
  }

 private:
  using Entry = TranspositionTable::Entry;

  static constexpr int kRepetitionWindow = 100;  // plies
  static constexpr int kShortestCycle = 4;
  static constexpr int kSortedMoves = 64;  // later ones are tried as they come
  static constexpr int kDepthForOnlyMove = 8;
  static constexpr int kNodesPerCheck = 128;
  static constexpr int kThreatPlies = 5;  // how far beyond the horizon unforced moves are tried
  static constexpr int kTableMoveBonus = 1 << 24;
  static constexpr int kNoMove = -1;

  // A position within the horizon.
  struct Node {
    const Position& position;
    typename Guide::Insight insight;
    uint64_t key;
    int ply;
  };

  struct TableMove {
    int code;
    bool skipped = false;
    int extension = 0;
  };

  struct Best {
    int score = -kWinScore;
    int index = 0;  // in the frame's moves
  };

  struct Frame {
    RankedMoves<R> moves;
    Line line;
  };

  Frame& frame(int ply) { return (*frames_)[ply]; }
  int margin() const { return settings_.reductions ? guide_.margin() : 0; }

  int evaluate(const Position& position, const auto& insight) {
    const int score = settings_.evaluates ? guide_.evaluate(position, insight) : 0;
    assert(std::abs(score) <= kMaxEvaluation);
    return score;
  }

  static bool is_lost(const ScoredLine& scored) { return is_decided(scored.score) && scored.score < 0; }

  bool list_root(const Position& root, Scope scope) {
    RankedMoves<R>& moves = frame(0).moves;
    const bool complete = select_at_root(guide_, root, scope, meter_->lines(), moves);
    const auto is_open = [&](const Ranked<Move>& one) {
      return std::ranges::count(meter_->refuted(), rules_.action_of(root, one.move)) == 0;
    };
    if (!meter_->refuted().empty() && std::ranges::any_of(moves, is_open)) {
      moves.shrink(static_cast<int>(std::stable_partition(moves.begin(), moves.end(), is_open) - moves.begin()));
    }
    for (int index = 0; index < moves.size() && index < kSortedMoves; ++index) bring_best_to(moves, index);
    return complete;
  }

  void extend_line(int ply, Move move) {
    Line& line = frame(ply).line;
    line.clear();
    line.push(move);
    for (const Move& later : frame(ply + 1).line) line.push(later);
  }

  // A table's win is certain only if it is over before the draw counter can run out.
  bool proves(Probe probe, const Position& position) const {
    return probe.value == 0 ||
           (probe.has_distance() && rules_.draw_counter(position) + probe.plies <= rules_.draw_after());
  }
  static int score_of(Probe proof, int ply) { return proof.value * (kWinScore - ply - proof.plies); }

  // Continues a won or lost line for as long as the tables know the way.
  void follow_tables(Position position, Line& line) const {
    for (const Move& move : line) rules_.apply(position, move);
    for (auto now = guide_.look_up(position);
         now && now->value != 0 && proves(*now, position) && !line.full() && !rules_.result(position).over();
         now = guide_.look_up(position)) {
      MoveListOf<R> moves;
      rules_.generate(position, moves);
      const Move* keeping = std::ranges::find_if(moves, [&](Move move) {
        const std::optional<Probe> later = guide_.look_up(after(rules_, position, move));
        return later && later->value == -now->value && later->plies == now->plies - 1;
      });
      if (keeping == moves.end()) return;
      line.push(*keeping);
      rules_.apply(position, *keeping);
    }
  }

  // Aspiration windows: the score is expected near the last one, and the window widens on the side where it is not.
  void aspire(const Position& root, int depth, Ranking& best) {
    constexpr int kShallowest = 4;
    constexpr int kWidest = 400;
    const int last = best[0].score;
    const bool narrows = margin() > 0 && depth >= kShallowest && meter_->lines() == 1 && is_evaluation(last);
    int width = margin() + std::abs(last) / 8;
    int alpha = narrows ? last - width : -kWinScore;
    int beta = narrows ? last + width : kWinScore;
    while (true) {
      const int score = search_root(root, depth, alpha, beta, best);
      if (meter_->exhausted() || (score > alpha && score < beta)) return;
      width *= 2;
      const bool opens = width > kWidest || !is_evaluation(score);
      if (score <= alpha) alpha = opens ? -kWinScore : score - width;
      if (score >= beta) beta = opens ? kWinScore : score + width;
    }
  }

  // Returns the best score. Alpha rises to the score of the last line that is wanted, so every line's score is exact.
  // An unfinished iteration counts once it has as many lines as the one before.
  int search_root(const Position& root, int depth, int alpha, int beta, Ranking& best) {
    RankedMoves<R>& moves = frame(0).moves;
    Ranking ranking;
    int highest = -kWinScore;
    for (int index = 0; index < moves.size() && highest < beta; ++index) {
      const int score = try_move(root, moves[index].move, 0, depth - 1, 0, alpha, beta, index < meter_->lines());
      if (meter_->exhausted()) break;
      highest = std::max(highest, score);
      if (score <= alpha) continue;
      extend_line(0, moves[index].move);
      if (std::ssize(ranking) == meter_->lines()) ranking.pop_back();
      const auto place = std::ranges::upper_bound(ranking, score, std::greater(), &ScoredLine::score);
      std::rotate(moves.begin() + (place - ranking.begin()), moves.begin() + index, moves.begin() + index + 1);
      ranking.insert(place, {frame(0).line, score, depth});
      if (std::ssize(ranking) == meter_->lines()) alpha = ranking.back().score;
    }
    if (ranking.size() >= best.size()) best = std::move(ranking);
    return highest;
  }

  // The score of `next` for whoever moves in `position`, who may be moving again.
  int negamax(const Position& position, const Position& next, int ply, int depth, int alpha, int beta) {
    if (rules_.mover(next) == rules_.mover(position)) return search(next, ply + 1, depth, alpha, beta);
    return -search(next, ply + 1, depth, -beta, -alpha);
  }

  // Principal-variation search: a later move gets the full window and depth only once it beats alpha without them.
  int try_move(const Position& position, Move move, int ply, int depth, int reduction, int alpha, int beta,
               bool first) {
    const Position next = after(rules_, position, move);
    if (!first) {
      int score = negamax(position, next, ply, depth - reduction, alpha, alpha + 1);
      if (score > alpha && reduction > 0) score = negamax(position, next, ply, depth, alpha, alpha + 1);
      if (score <= alpha || score >= beta) return score;
    }
    return negamax(position, next, ply, depth, alpha, beta);
  }

  int search(const Position& position, int ply, int depth, int alpha, int beta) {
    assert(-kWinScore <= alpha && alpha < beta && beta <= kWinScore);
    assert(ply > 0 && ply <= kMaxPly && depth <= kMaxSearchDepth);
    frame(ply).line.clear();
    if (!meter_->spend(kNodesPerCheck)) return 0;
    const uint64_t key = depth > 0 ? rules_.key(position) : 0;
    if (depth > 0) table_.prefetch(key);
    if (const Result result = rules_.result(position); result.over()) {
      if (result.winners == 0) return 0;
      return has_bit(result.winners, rules_.mover(position)) ? kWinScore - ply : ply - kWinScore;
    }
    if (const std::optional<Probe> probe = guide_.look_up(position)) {
      if (proves(*probe, position)) return score_of(*probe, ply);
      // The estimate outweighs any evaluation. Against other estimates, or with the draw in sight, the search goes on.
      const bool outweighs = probe->value > 0 ? beta <= kMaxEvaluation : alpha >= -kMaxEvaluation;
      const bool draw_in_sight = rules_.draw_counter(position) + depth >= rules_.draw_after();
      if (depth <= 0 || ply == kMaxPly || (outweighs && !draw_in_sight)) {
        return estimate_of(*probe, [&] { return evaluate(position, guide_.inspect(position)); });
      }
    }
    if (depth <= 0 || ply == kMaxPly) return quiesce(position, ply, depth, alpha, beta);

    keys_[root_index_ + ply] = key;
    if (settings_.reductions && repeats(position, ply)) return 0;
    if (alpha >= kWinScore - ply - 1) return alpha;  // mate distance pruning: a shorter win is known
    return search_inner(position, key, ply, depth, alpha, beta);
  }

  bool repeats(const Position& position, int ply) const {
    const int now = root_index_ + ply;
    const int earliest = std::max(now - std::min(rules_.draw_counter(position), kRepetitionWindow), 0);
    for (int then = now - kShortestCycle; then >= earliest; then -= 2) {
      if (keys_[then] == keys_[now]) return true;
    }
    return false;
  }

  int quiesce(const Position& position, int ply, int depth, int alpha, int beta) {
    const auto insight = guide_.inspect(position);
    if (!settings_.quiescence || ply == kMaxPly) return evaluate(position, insight);
    int best = -kWinScore;
    if (!insight.unsettled) {
      best = evaluate(position, insight);  // stand pat
      if (best >= beta || depth <= -kThreatPlies) return best;
    }
    RankedMoves<R>& moves = frame(ply).moves;
    moves.clear();
    if (!guide_.select(position, insight, Scope::kForcing, moves)) best = std::max(best, unproven_loss(ply));
    for (int index = 0; index < moves.size() && best < beta; ++index) {
      bring_best_to(moves, index);
      const int raised_alpha = std::max(alpha, best);
      const int score =
          negamax(position, after(rules_, position, moves[index].move), ply, depth - 1, raised_alpha, beta);
      if (score > raised_alpha && beta > alpha + 1) extend_line(ply, moves[index].move);
      best = std::max(best, score);
    }
    return best;
  }

  bool table_cutoff(const Entry& entry, const Position& position, int ply, int depth, int alpha, int beta) const {
    const int known_depth = entry.depth;
    const int counter = rules_.draw_counter(position);
    const int known_counter = entry.draw_counter;
    if (known_depth < depth || (!settings_.reductions && known_depth != depth)) return false;
    // The draw counter matters only once the search can see it run out.
    const int sight = is_decided(entry.score) ? kWinScore - std::abs(static_cast<int>(entry.score)) : known_depth;
    const bool draw_in_sight = std::max(counter, known_counter) + std::max(sight, known_depth) >= rules_.draw_after();
    if (counter != known_counter && (draw_in_sight || !settings_.reductions)) return false;
    const int score = shift_win(entry.score, -ply);
    return ((entry.bound & TranspositionTable::kLower) != 0 && score >= beta) ||
           ((entry.bound & TranspositionTable::kUpper) != 0 && score <= alpha);
  }

  // ProbCut: a position that a shallow search finds far above beta will hardly fall below it in a deep one.
  // Razoring is the same for one far below alpha.
  std::optional<int> cut_by_shallow_search(const Node& node, int depth, int alpha, int beta) {
    constexpr int kSpareMargins = 2;  // besides one for each ply
    constexpr int kShallowPercent = 35;
    const int standing = evaluate(node.position, node.insight);
    const int gap = margin() * (depth + kSpareMargins);
    const bool is_above = standing >= beta;
    if (!is_above && standing >= alpha - gap / 2) return std::nullopt;
    const int shift = is_above ? gap : -gap;
    const int shallow = depth * kShallowPercent / 100;
    const int score =
        shallow == 0 ? standing : search_inner(node.position, node.key, node.ply, shallow, alpha + shift, beta + shift);
    if ((score >= beta + shift) != is_above) return std::nullopt;
    return is_evaluation(score) ? score - shift : score;
  }

  static bool may_be_singular(const Entry& entry, int ply, int depth) {
    constexpr int kShallowest = 6;
    constexpr int kStalest = 3;  // plies
    return depth >= kShallowest && static_cast<int>(entry.depth) >= depth - kStalest && ply < kMaxPly / 2 &&
           (entry.bound & TranspositionTable::kLower) != 0 && is_evaluation(entry.score);
  }

  int search_inner(const Position& position, uint64_t key, int ply, int depth, int alpha, int beta) {
    const bool pv_node = beta > alpha + 1;
    const std::optional<Entry> known = table_.find(key);
    if (known && !pv_node && table_cutoff(*known, position, ply, depth, alpha, beta))
      return shift_win(known->score, -ply);

    const Node node{position, guide_.inspect(position), key, ply};
    // Nothing is pruned by the evaluation once a win is at stake.
    const bool trusts_evaluation =
        margin() > 0 && !node.insight.unsettled && is_evaluation(alpha) && is_evaluation(beta);
    if (trusts_evaluation && !pv_node) {
      if (const auto score = cut_by_shallow_search(node, depth, alpha, beta)) return *score;
    }

    TableMove table_move{known ? static_cast<int>(known->move) : kNoMove};
    // Singular extension: the table's move gains a ply if all others fall well short of it. Multi-cut: if another
    // reaches beta too, that will do.
    if (trusts_evaluation && known && may_be_singular(*known, ply, depth)) {
      const int score = known->score;
      const int near = score - margin() - std::abs(score) / 16;
      const Best others = search_moves(node, (depth - 1) / 2, near - 1, near, {table_move.code, /*skipped=*/true});
      if (others.score >= near && near >= beta) return near;
      table_move.extension = others.score < near ? 1 : 0;
    }

    const Best best = search_moves(node, depth, alpha, beta, table_move);
    if (meter_->exhausted()) return 0;
    assert(std::abs(shift_win(best.score, ply)) <= kWinScore);
    const RankedMoves<R>& moves = frame(ply).moves;
    for (int index = 0; index <= best.index && best.score > alpha && moves.size() > 1; ++index) {
      history_.update(rules_.mover(position), guide_.code(moves[index].move), depth, index == best.index);
    }
    const int bound =
        (best.score > alpha ? TranspositionTable::kLower : 0) | (best.score < beta ? TranspositionTable::kUpper : 0);
    table_.store(key, {shift_win(best.score, ply), static_cast<uint64_t>(guide_.code(moves[best.index].move)),
                       static_cast<uint64_t>(depth), static_cast<uint64_t>(bound),
                       static_cast<uint64_t>(rules_.draw_counter(position)), 0});
    return best.score;
  }

  Best search_moves(const Node& node, int depth, int alpha, int beta, TableMove table_move) {
    const auto& [position, insight, key, ply] = node;
    RankedMoves<R>& moves = frame(ply).moves;
    moves.clear();
    const bool complete =
        guide_.select(position, insight, settings_.reductions ? Scope::kPromising : Scope::kAll, moves);
    assert(!moves.empty());
    for (auto& [move, rank] : moves) {
      const int code = guide_.code(move);
      rank += code == table_move.code ? kTableMoveBonus : history_.merit(rules_.mover(position), code);
    }

    const bool pv_node = beta > alpha + 1;
    const bool one_reply_extension = settings_.reductions && moves.size() == 1 && insight.unsettled;
    const int next_depth = one_reply_extension ? depth : depth - 1;
    const bool reduces = settings_.reductions && !insight.unsettled;
    Best best;
    for (int index = 0; index < moves.size() && best.score < beta && !meter_->exhausted(); ++index) {
      if (index < kSortedMoves) bring_best_to(moves, index);
      if (index == 0 && table_move.skipped) continue;
      const int reduction = reduces && index > 0 ? guide_.reduction(index, depth, pv_node) : 0;
      const int raised_alpha = std::max(alpha, best.score);
      const int score = try_move(position, moves[index].move, ply, next_depth + (index == 0 ? table_move.extension : 0),
                                 reduction, raised_alpha, beta, index == 0);
      if (score > raised_alpha) {
        best.index = index;
        if (pv_node) extend_line(ply, moves[index].move);
      }
      best.score = std::max(best.score, score);
    }
    if (!complete) best.score = std::max(best.score, unproven_loss(ply));
    return best;
  }

  const R& rules_;
  Guide guide_;
  AlphaBetaSettings settings_;
  TranspositionTable& table_;
  Meter* meter_ = nullptr;
  // On the heap, since a cube game's move lists would overflow a small stack.
  std::unique_ptr<std::array<Frame, kMaxPly + 1>> frames_;
  MoveHistory history_;
  std::vector<uint64_t> keys_;  // of the game so far, and then of the line being searched
  int root_index_ = 0;
};

}  // namespace playout
