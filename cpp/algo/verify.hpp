// Checks a strategy by playing it against every reply. It trusts nothing but the rules, and ignores draw_after.
#pragma once

#include <functional>
#include <unordered_set>

#include "base/abandon.hpp"
#include "base/text.hpp"
#include "game/limits.hpp"
#include "game/solving.hpp"

namespace playout {

// A strategy's move. Its note comes back with the next question along that line of play; the first is 0.
struct Advice {
  int action;
  int note = 0;
};

[[noreturn]] inline void refuse_check(const Limits& limits) {
  throw LimitError(cat("the check needs more than the memory limit of ", limits.bytes >> 20, " MB; raise memory_mb"));
}

template <GameRules R>
class Verifier {
 public:
  using Position = PositionOf<R>;
  using Strategy = std::function<std::optional<Advice>(const Position&, int note)>;
  // Positions with one key must have one value.
  using KeyOf = std::function<uint64_t(const Position&)>;

  Verifier(const R& rules, int player, Strategy strategy, KeyOf key_of, const Limits& limits)
      : rules_(rules), player_(player), strategy_(std::move(strategy)), key_of_(std::move(key_of)), limits_(limits) {}

  // Whether every line ends in the player's win.
  bool wins(const Position& position, int note = 0, int ply = 0) {
    if (const Result result = rules_.result(position); result.over()) return has_bit(result.winners, player_);
    if (ply > kLongestLine) return false;
    if (rules_.mover(position) == player_) {
      const std::optional<Line> line = advised({position, note, ply});
      return line && wins(line->end, line->note, line->ply);
    }

    std::vector<Line> open;
    for (const Position& reply : successors(position)) {
      std::optional<Line> line = Line{reply, note, ply + 1};
      if (!rules_.result(reply).over() && rules_.mover(reply) == player_) {
        // Most replies to a threat ignore it, so one winning move serves for many.
        if (const std::optional<Position> next = play(reply, last_win_); next && is_won(*next)) continue;
        line = advised(*line);
        if (!line) return false;
        if (is_won(line->end)) continue;
      }
      open.push_back(*line);
    }
    const std::optional key = open.size() > 1 ? std::optional(key_of_(position)) : std::nullopt;
    if (key && seen_.contains(*key)) return true;
    if (!std::ranges::all_of(open, [&](const Line& line) { return wins(line.end, line.note, line.ply); })) return false;
    if (key) remember(*key);
    return true;
  }

  // Whether no line ends in the player's loss.
  bool holds(const Position& root) {
    for (std::vector open{root}; !open.empty();) {
      const Position position = open.back();
      open.pop_back();
      if (const Result result = rules_.result(position); result.over()) {
        if (has_bit(result.winners, 1 - player_)) return false;
      } else if (!remember(key_of_(position))) {
        continue;
      } else if (rules_.mover(position) != player_) {
        std::ranges::copy(successors(position), std::back_inserter(open));
      } else {
        const std::optional<Line> line = advised({position, 0, 0});
        if (!line) return false;
        open.push_back(line->end);
      }
    }
    return true;
  }

  // Nothing if the action is not legal.
  std::optional<Position> play(const Position& position, int action) const {
    const auto move = action >= 0 && action < rules_.num_actions() ? rules_.move_of(position, action) : std::nullopt;
    return move ? std::optional(uncounted_after(rules_, position, *move)) : std::nullopt;
  }

 private:
  static constexpr int kLongestLine = 600;
  static constexpr size_t kBytesAKey = 48;

  struct Line {
    Position end;
    int note;
    int ply;
  };

  bool is_won(const Position& position) const { return has_bit(rules_.result(position).winners, player_); }

  // The line with the strategy's move. Nothing if it has no legal one.
  std::optional<Line> advised(const Line& line) {
    const std::optional<Advice> advice = strategy_(line.end, line.note);
    const std::optional<Position> next = advice ? play(line.end, advice->action) : std::nullopt;
    if (!next) return std::nullopt;
    if (is_won(*next)) last_win_ = advice->action;
    return Line{*next, advice->note, line.ply + 1};
  }

  [[gnu::noinline]] std::vector<Position> successors(const Position& position) const {
    abandon_if_stopped(limits_.control);
    MoveListOf<R> moves;
    rules_.generate(position, moves);
    limits_.control.advance(moves.size());
    std::vector<Position> all(moves.size());
    std::ranges::transform(moves, all.begin(), [&](MoveOf<R> move) { return uncounted_after(rules_, position, move); });
    return all;
  }

  bool remember(uint64_t key) {
    if (seen_.size() * kBytesAKey > limits_.bytes / 2) refuse_check(limits_);
    return seen_.insert(key).second;
  }

  const R& rules_;
  int player_;
  Strategy strategy_;
  KeyOf key_of_;
  const Limits& limits_;
  std::unordered_set<uint64_t> seen_;
  int last_win_ = -1;
};

}  // namespace playout
