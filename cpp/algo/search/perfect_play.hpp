// Plays a small two-player game from its whole solution.
#pragma once

#include "algo/retrograde.hpp"
#include "algo/search/lines.hpp"

namespace playout {

template <GameRules R>
class PerfectPlay {
 public:
  using Position = PositionOf<R>;

  // About 50,000 positions, which take a few milliseconds.
  static constexpr size_t kMostBytes = size_t{2} << 20;

  explicit PerfectPlay(const R& rules) : rules_(rules), from_start_(solve(rules.start({}))) {}

  bool solved() const { return from_start_.has_value(); }

  // Nothing if the game is too large. It needs no budget, and what it has kept never changes its answer.
  std::optional<Found> search(const Position& root, Meter& meter) {
    if (!from_start_) return std::nullopt;
    if (!from_start_->find(uncounted(rules_, root))) {
      if (!from_elsewhere_ || !from_elsewhere_->find(uncounted(rules_, root))) from_elsewhere_ = solve(root);
      if (!from_elsewhere_) return std::nullopt;
    }
    meter.add_nodes(1);
    return with_alternatives(best_moves(root, meter.lines()),
                             [&](MoveOf<R> move) { return follow(root, move, meter); });
  }

 private:
  // The line is played with the draw counter, which may run out before a win is complete.
  Found follow(const Position& root, MoveOf<R> first, const Meter& meter) const {
    std::vector line{first};
    Position end = after(rules_, root, first);
    const int length = verdict_of(root, first).plies;
    while (std::ssize(line) < length && !rules_.result(end).over()) {
      line.push_back(best_moves(end, 1).front());
      rules_.apply(end, line.back());
    }
    const int value = Verdict::at_end(rules_.result(end), rules_.mover(root)).value;
    const Value certain = value == verdict_of(root, first).value ? Value::proven(value) : Value::estimate(value);
    return meter.found(rules_, root, line, certain, static_cast<int>(line.size()));
  }

  std::optional<Retrograde<R>> solve(const Position& root) const {
    Control control;
    return Retrograde<R>::solve(rules_, uncounted(rules_, root), {}, kMostBytes, control);
  }

  Verdict verdict_at(const Position& position) const {
    const Position plain = uncounted(rules_, position);
    const std::optional<Verdict> known = from_start_.value().find(plain);
    return known ? *known : from_elsewhere_.value().find(plain).value();
  }

  Verdict verdict_of(const Position& position, MoveOf<R> move) const {
    const Position next = uncounted_after(rules_, position, move);
    return verdict_at(next).before(rules_.mover(next) == rules_.mover(position));
  }

  double share_of_losing_moves(const Position& position) const {
    if (rules_.result(position).over()) return 0;
    MoveListOf<R> moves;
    rules_.generate(position, moves);
    const auto loses = [&](MoveOf<R> move) { return verdict_of(position, move).value < 0; };
    return static_cast<double>(std::ranges::count_if(moves, loses)) / moves.size();
  }

  // Among equal moves, first the one after which the opponent can most easily go wrong.
  std::vector<MoveOf<R>> best_moves(const Position& position, int count) const {
    MoveListOf<R> moves;
    rules_.generate(position, moves);
    return best_few(moves, count, [&](MoveOf<R> move) {
      const Verdict verdict = verdict_of(position, move);
      return std::tuple(verdict.value, -verdict.value * verdict.plies,
                        share_of_losing_moves(uncounted_after(rules_, position, move)));
    });
  }

  const R& rules_;
  std::optional<Retrograde<R>> from_start_;
  std::optional<Retrograde<R>> from_elsewhere_;  // for a position that play can't reach
};

}  // namespace playout
