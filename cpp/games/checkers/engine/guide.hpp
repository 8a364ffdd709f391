// What search knows about checkers.
#pragma once

#include <memory>

#include "game/guide.hpp"
#include "games/checkers/engine/evaluation.hpp"
#include "games/checkers/huffing.hpp"
#include "games/checkers/tables/tables.hpp"

namespace playout::checkers {

class Guide : public PlainGuide<Rules> {
 public:
  struct Insight {
    bool unsettled;
    uint32_t capturers;
  };

  // Without an evaluation, it counts material.
  Guide(const Rules& rules, std::optional<Evaluation> evaluation, std::shared_ptr<const Tables> tables = {})
      : PlainGuide(rules), evaluation_(std::move(evaluation)), tables_(std::move(tables)) {}

  Insight inspect(const Position& position) const {
    const uint32_t pieces = capturers(rules().variant(), position);
    return {pieces != 0, pieces};
  }

  int evaluate(const Position& position, Insight /*unused*/) {
    if (!evaluation_) return material(rules().variant(), position);
    const int score = (*evaluation_)(position);
    // A lead fades as the draw comes nearer, which makes the leader get on with it.
    if (position.draw_counter == 0) return score;
    const int percent = 100 * position.draw_counter / rules().draw_after();
    return score - score * (3 * percent * percent / 4) / (100 * 100);
  }

  bool select(const Position& position, Insight insight, Scope scope, RankedMoves<Rules>& moves) const {
    MoveList legal;
    if (insight.unsettled) {
      add_best_captures(rules().variant(), position, insight.capturers, legal);
    } else if (scope != Scope::kForcing) {
      add_quiet_moves(rules().variant(), position, legal);
    }
    for (const Move& move : legal) {
      const bool crowns = move.ends_as_king && !has_bit(position.kings, move.from);
      moves.push({move, 2048 * (count_bits(move.captured) + count_bits(move.captured & position.kings)) +
                            (crowns ? 1024 : 0)});
    }
    return !legal.empty();
  }

  int code(Move move) const { return move.from * 32 + move.to; }
  int margin() const { return 12; }

  // It grows with the logarithms of both the depth and the move's place.
  int reduction(int index, int depth, bool pv_node) const {
    const int in_256ths = 128 + log2_in_16ths(depth) * log2_in_16ths(index + 1) / 3;
    return std::clamp(in_256ths / 256 - (pv_node ? 1 : 0), 0, depth - 1);
  }

  std::optional<Probe> look_up(const Position& position) const {
    if (!tables_) return std::nullopt;
    if (const auto verdict = tables_->probe(position)) return Probe{verdict->value, verdict->plies};
    if (const auto value = tables_->probe_wdl(position)) return Probe{*value};
    return std::nullopt;
  }

 private:
  // Straight between the powers of two.
  static int log2_in_16ths(unsigned number) {
    const int whole = std::bit_width(number) - 1;
    return 16 * (whole - 1) + static_cast<int>(16 * number >> whole);
  }

  std::optional<Evaluation> evaluation_;
  std::shared_ptr<const Tables> tables_;
};

// An offence can always be corrected, so it is never better than the best legal move, and is left out.
class HuffingGuide : public PlainGuide<HuffingRules> {
 public:
  using Position = HuffingRules::Position;
  using Insight = Guide::Insight;

  HuffingGuide(const HuffingRules& rules, Guide strict) : PlainGuide(rules), strict_(std::move(strict)) {}

  Insight inspect(const Position& position) const {
    return position.pending() ? Insight{true, 0} : strict_.inspect(position.board);
  }
  int evaluate(const Position& position, Insight insight) { return strict_.evaluate(position.board, insight); }

  bool select(const Position& position, Insight insight, Scope scope, RankedMoves<HuffingRules>& moves) const {
    if (position.pending() || scope == Scope::kAll) {
      add_every_move(position, moves, [](auto) { return 0; });
      return true;
    }
    RankedMoves<Rules> legal;
    const bool complete = strict_.select(position.board, insight, scope, legal);
    for (const auto& [move, rank] : legal) moves.push({{move, HuffingRules::Kind::kLegal}, rank});
    return complete;
  }

  int code(HuffingRules::Move move) const { return static_cast<int>(move.kind) * 1024 + strict_.code(move.on_board); }
  int margin() const { return strict_.margin(); }
  int reduction(int index, int depth, bool pv_node) const { return strict_.reduction(index, depth, pv_node); }
  std::optional<Probe> look_up(const Position& position) const {
    return position.pending() ? std::nullopt : strict_.look_up(position.board);
  }

 private:
  Guide strict_;
};

static_assert(GuideFor<Guide, Rules> && GuideFor<HuffingGuide, HuffingRules>);

}  // namespace playout::checkers
