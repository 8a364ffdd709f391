// One thread of alpha-beta: principal-variation search, with quiescence beyond the horizon.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "algo/search/lines.hpp"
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
  };
  using Ranking = std::vector<ScoredLine>;  // the best first

  AlphaBetaWorker(const R& rules, const Guide& guide, const AlphaBetaSettings& settings, TranspositionTable& table)
      : rules_(rules), guide_(guide), settings_(settings), table_(table), frames_(new std::array<Frame, kMaxPly + 1>) {}

  void forget() {}

  // Deepens from `first_depth` until the meter runs out. `history` ends with the position to search.
  Ranking run(const History<Position>& history, int first_depth, Meter& meter) {
    assert(rules_.num_players() == 2 && !rules_.result(history.back()).over());
    meter_ = &meter;
    history_.fill(0);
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
    RankedMoves<R>& moves = frame(0).moves;
    select_at_root(guide_, root, settings_.reductions ? Scope::kRoot : Scope::kAll, meter.lines(), moves);
    for (int index = 0; index < moves.size() && index < kSortedMoves; ++index) bring_best_to(moves, index);

    const std::optional<Probe> probe = guide_.look_up(root);
    Ranking best(1);
    best[0].line.push(moves[0].move);
    for (int depth = first_depth; depth <= meter.deepest(); ++depth) {
      search_root(root, depth, best);
      if (meter.exhausted()) break;
      const bool in_tables = probe && proves(*probe, root) && best[0].score == score_of(*probe, 0);
      if (in_tables) {
        for (ScoredLine& scored : best) follow_tables(root, scored.line);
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
      return meter.found(rules_, root, scored.line, value_of_score(scored.score), scored.depth);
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

  struct Frame {
    RankedMoves<R> moves;
    Line line;
  };

  Frame& frame(int ply) { return (*frames_)[ply]; }
  std::int16_t& history_of(const Position& position, Move move) {
    assert(guide_.code(move) >= 0 && guide_.code(move) < kMoveCodes);
    return history_[rules_.mover(position) * kMoveCodes + guide_.code(move)];
  }

  int evaluate(const Position& position, const auto& insight) {
    const int score = settings_.evaluates ? guide_.evaluate(position, insight) : 0;
    assert(std::abs(score) <= kMaxEvaluation);
    return score;
  }

  void extend_line(int ply, Move move) {
    Line& line = frame(ply).line;
    line.clear();
    line.push(move);
    for (const Move& later : frame(ply + 1).line) line.push(later);
  }

  // A table's win is certain only if it is over before the draw counter can run out.
  bool proves(Probe probe, const Position& position) const {
    return probe.value == 0 || (probe.plies && rules_.draw_counter(position) + *probe.plies <= rules_.draw_after());
  }
  static int score_of(Probe proof, int ply) { return proof.value * (kWinScore - ply - proof.plies.value_or(0)); }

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
        return later && later->value == -now->value && later->plies == *now->plies - 1;
      });
      if (keeping == moves.end()) return;
      line.push(*keeping);
      rules_.apply(position, *keeping);
    }
  }

  // Alpha is the score of the last line that is wanted, so every line's score is exact. An unfinished iteration
  // counts once it has as many lines as the one before.
  void search_root(const Position& root, int depth, Ranking& best) {
    RankedMoves<R>& moves = frame(0).moves;
    Ranking ranking;
    for (int index = 0; index < moves.size(); ++index) {
      const bool has_room = std::ssize(ranking) < meter_->lines();
      const int alpha = has_room ? -kWinScore : ranking.back().score;
      const int score = try_move(root, moves[index].move, 0, depth - 1, 0, alpha, kWinScore, has_room);
      if (meter_->exhausted()) break;
      if (score <= alpha) continue;
      extend_line(0, moves[index].move);
      if (!has_room) ranking.pop_back();
      const auto place = std::ranges::upper_bound(ranking, score, std::greater(), &ScoredLine::score);
      std::rotate(moves.begin() + (place - ranking.begin()), moves.begin() + index, moves.begin() + index + 1);
      ranking.insert(place, {frame(0).line, score, depth});
    }
    if (ranking.size() >= best.size()) best = std::move(ranking);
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
    guide_.select(position, insight, Scope::kForcing, moves);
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
  std::optional<int> prob_cut(const Position& position, const auto& insight, uint64_t key, int ply, int depth,
                              int beta) {
    constexpr int kSpareMargins = 2;  // besides one for each ply
    constexpr int kShallowPercent = 40;
    const int margin = guide_.margin();
    if (margin == 0 || !settings_.reductions || insight.unsettled || !is_evaluation(beta)) return std::nullopt;
    const int static_score = evaluate(position, insight);
    if (static_score < beta) return std::nullopt;
    const int raised_beta = beta + margin * (depth + kSpareMargins);
    const int shallow = depth * kShallowPercent / 100;
    const int score =
        shallow == 0 ? static_score : search_inner(position, key, ply, shallow, raised_beta - 1, raised_beta);
    if (score < raised_beta) return std::nullopt;
    return is_decided(score) ? score : score - (raised_beta - beta);
  }

  // Late move reductions: the plies by which the move at `index` is searched less deeply at first.
  static int late_move_reduction(int index, int depth, bool pv_node) {
    constexpr int kShallowest = 2;
    constexpr int kUnreducedInPv = 3;  // elsewhere only the first move is
    constexpr int kFirstReducedTwice = 4;
    constexpr int kShallowestReducedTwice = 4;
    if (depth < kShallowest || index < (pv_node ? kUnreducedInPv : 1)) return 0;
    return !pv_node && index >= kFirstReducedTwice && depth >= kShallowestReducedTwice ? 2 : 1;
  }

  int search_inner(const Position& position, uint64_t key, int ply, int depth, int alpha, int beta) {
    const bool pv_node = beta > alpha + 1;
    const std::optional<Entry> known = table_.find(key);
    if (known && !pv_node && table_cutoff(*known, position, ply, depth, alpha, beta))
      return shift_win(known->score, -ply);

    const auto insight = guide_.inspect(position);
    if (!pv_node) {
      if (const auto score = prob_cut(position, insight, key, ply, depth, beta)) return *score;
    }
    RankedMoves<R>& moves = frame(ply).moves;
    moves.clear();
    guide_.select(position, insight, settings_.reductions ? Scope::kPromising : Scope::kAll, moves);
    assert(!moves.empty());
    const int table_move = known ? static_cast<int>(known->move) : -1;
    for (auto& [move, rank] : moves)
      rank += guide_.code(move) == table_move ? kTableMoveBonus : history_of(position, move);

    const bool one_reply_extension = settings_.reductions && moves.size() == 1 && insight.unsettled;
    const int next_depth = one_reply_extension ? depth : depth - 1;
    const bool reduces = settings_.reductions && !insight.unsettled && guide_.reduces();
    int best = -kWinScore;
    int best_index = 0;
    for (int index = 0; index < moves.size() && best < beta; ++index) {
      if (index < kSortedMoves) bring_best_to(moves, index);
      const int reduction = reduces ? late_move_reduction(index, depth, pv_node) : 0;
      const int raised_alpha = std::max(alpha, best);
      const int score =
          try_move(position, moves[index].move, ply, next_depth, reduction, raised_alpha, beta, index == 0);
      if (meter_->exhausted()) return 0;
      if (score > raised_alpha) {
        best_index = index;
        if (pv_node) extend_line(ply, moves[index].move);
      }
      best = std::max(best, score);
    }

    assert(std::abs(shift_win(best, ply)) <= kWinScore);
    if (best > alpha && moves.size() > 1) update_history(position, moves, best_index, depth);
    const int bound = (best > alpha ? TranspositionTable::kLower : 0) | (best < beta ? TranspositionTable::kUpper : 0);
    table_.store(key, {shift_win(best, ply), static_cast<uint64_t>(guide_.code(moves[best_index].move)),
                       static_cast<uint64_t>(depth), static_cast<uint64_t>(bound),
                       static_cast<uint64_t>(rules_.draw_counter(position)), 0});
    return best;
  }

  // The history heuristic, with gravity: the best move's merit rises, and that of the moves tried before it falls.
  void update_history(const Position& position, const RankedMoves<R>& moves, int best_index, int depth) {
    constexpr int kHistoryLimit = 1 << 10;
    constexpr int kBonusPerPly = 16;
    constexpr int kLargestBonus = kHistoryLimit / 8;
    const int bonus = std::min(kBonusPerPly * depth, kLargestBonus);
    for (int index = 0; index <= best_index; ++index) {
      std::int16_t& merit = history_of(position, moves[index].move);
      merit = static_cast<std::int16_t>(merit + (index == best_index ? bonus : -bonus) - merit * bonus / kHistoryLimit);
      assert(std::abs(merit) <= kHistoryLimit);
    }
  }

  const R& rules_;
  Guide guide_;
  AlphaBetaSettings settings_;
  TranspositionTable& table_;
  Meter* meter_ = nullptr;
  // On the heap, since a cube game's move lists would overflow a small stack.
  std::unique_ptr<std::array<Frame, kMaxPly + 1>> frames_;
  std::array<std::int16_t, size_t{2} * kMoveCodes> history_{};
  std::vector<uint64_t> keys_;  // of the game so far, and then of the line being searched
  int root_index_ = 0;
};

}  // namespace playout
