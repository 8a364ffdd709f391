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
      const std::optional<Advice> advice = strategy_(position, note);
      const std::optional<Position> next = advice ? play(position, advice->action) : std::nullopt;
      return next && wins(*next, advice->note, ply + 1);
    }

    // Most replies to a threat ignore it, so one winning move serves for many.
    std::vector<Position> replies = successors(position);
    std::erase_if(replies, [&](const Position& reply) { return wins_at_once(reply, note); });
    const std::optional key = replies.size() > 1 ? std::optional(key_of_(position)) : std::nullopt;
    if (key && seen_.contains(*key)) return true;
    if (!std::ranges::all_of(replies, [&](const Position& reply) { return wins(reply, note, ply + 1); })) return false;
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
        const std::optional<Advice> advice = strategy_(position, 0);
        const std::optional<Position> next = advice ? play(position, advice->action) : std::nullopt;
        if (!next) return false;
        open.push_back(*next);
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

  bool wins_at_once(const Position& position, int note) {
    if (rules_.result(position).over() || rules_.mover(position) != player_) return false;
    const auto wins_by = [&](int action) {
      const std::optional<Position> next = play(position, action);
      return next && has_bit(rules_.result(*next).winners, player_);
    };
    if (wins_by(last_win_)) return true;
    const std::optional<Advice> advice = strategy_(position, note);
    if (!advice || !wins_by(advice->action)) return false;
    last_win_ = advice->action;
    return true;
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
    if (seen_.size() * kBytesAKey > limits_.bytes / 2) {
      throw LimitError(
          cat("the check needs more than the memory limit of ", limits_.bytes >> 20, " MB; raise memory_mb"));
    }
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
