// What a search may spend, and what it reports.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <limits>
#include <vector>

#include "base/control.hpp"
#include "game/rules.hpp"

namespace playout {

inline constexpr int kMaxSearchDepth = 100;

// Zero leaves a measure unlimited. The search ends with the first that runs out.
struct Budget {
  double seconds = 0;
  uint64_t nodes = 0;
  int depth = 0;

  // Keeps to both.
  Budget within(const Budget& other) const {
    const auto lesser = [](auto a, auto b) { return a > 0 && b > 0 ? std::min(a, b) : std::max(a, b); };
    return {lesser(seconds, other.seconds), lesser(nodes, other.nodes), lesser(depth, other.depth)};
  }
};

// From -1 to 1, for the mover. Only a proof reaches either end, or is printed as 1.00.
struct Value {
  double number = 0;
  bool is_proven = false;

  static Value proven(double number) { return {number, true}; }
  static Value estimate(double number) { return {std::clamp(number, -0.99, 0.99), false}; }
};

// A move that is not the chosen one.
struct Alternative {
  double value = 0;
  std::vector<int> line;
  int depth = 0;
  bool proven = false;
};

struct Found {
  double value = 0;       // from -1 to 1, for the mover
  std::vector<int> line;  // the actions expected from here, the chosen one first
  int depth = 0;
  uint64_t nodes = 0;
  double seconds = 0;
  bool proven = false;                         // the value is certain, draw_after and all
  std::vector<Alternative> alternatives = {};  // the next best first, if more than one line was asked for
};

// Counts one thread's nodes against a budget.
class Meter {
 public:
  using Clock = std::chrono::steady_clock;
  using Listener = std::function<void(const Found&)>;
  // Called before each look at the stop flag, so that a search on the caller's own thread can be stopped.
  using Poll = std::function<void()>;

  Meter(const Budget& budget, const Control& control, Listener listener = {}, int lines = 1, Poll poll = {})
      : budget_(budget),
        control_(&control),
        listener_(std::move(listener)),
        lines_(lines),
        poll_(std::move(poll)),
        started_(Clock::now()) {
    assert(lines >= 1);
  }

  const Budget& budget() const { return budget_; }
  // How many of the best moves are wanted.
  int lines() const { return lines_; }
  uint64_t nodes() const { return nodes_; }
  double seconds() const { return std::chrono::duration<double>(Clock::now() - started_).count(); }
  bool exhausted() const { return exhausted_; }
  int deepest() const { return budget_.depth > 0 ? budget_.depth : kMaxSearchDepth; }

  // Counts a node, unless the budget has run out. The clock is read once in `interval` nodes.
  bool spend(uint64_t interval) {
    if (nodes_ >= next_check_ && !renew(interval)) return false;
    ++nodes_;
    return true;
  }

  // Counts nodes that have been searched already. False once the budget has run out.
  bool charge(uint64_t nodes) {
    nodes_ += nodes;
    return renew(0);
  }

  // The same clock and count, with a share of the budget that is left, for a method that must leave the rest to
  // another.
  Meter part(double share, uint64_t most_nodes = 0) const {
    assert(share > 0 && share <= 1);
    uint64_t nodes = budget_.nodes > 0 ? static_cast<uint64_t>(static_cast<double>(nodes_left()) * share) : most_nodes;
    if (most_nodes > 0) nodes = std::min(nodes, most_nodes);
    const double until = budget_.seconds - (1 - share) * std::max(budget_.seconds - seconds(), 0.0);
    const bool counts = budget_.nodes > 0 || most_nodes > 0;
    Meter less({until, counts ? std::max<uint64_t>(nodes_ + nodes, 1) : 0, 0}, *control_, listener_, lines_, poll_);
    less.started_ = started_;
    less.nodes_ = nodes_;
    less.refuted_ = refuted_;
    less.first_reported_depth_ = first_reported_depth_;
    return less;
  }

  // For a search of its own, which also keeps to `cap`, and reports nothing.
  Meter silent_within(const Budget& cap, int lines) const { return {budget_.within(cap), *control_, {}, lines, poll_}; }

  // Root actions that are proven to lose. Alpha-beta tries them only if there are no others.
  const std::vector<int>& refuted() const { return refuted_; }
  void refute(int action) { refuted_.push_back(action); }

  // Takes over from a part, whose search reached `depth`. Shallower results are no news.
  void resume_from(const Meter& earlier, int depth) {
    nodes_ = earlier.nodes_;
    first_reported_depth_ = std::max(first_reported_depth_, depth);
  }

  // The same clock for a thread that helps until `control` stops it.
  Meter for_helper(const Control& control) const {
    Meter helper({budget_.seconds, nodes_left(), 0}, control, {}, lines_);
    helper.started_ = started_;
    return helper;
  }
  // Keeps one thread's share of the nodes that are left.
  void share_nodes(uint64_t threads) {
    if (nodes_left() > 0) budget_.nodes = nodes_ + (nodes_left() + threads - 1) / threads;
  }
  void add_nodes(uint64_t nodes) { nodes_ += nodes; }

  // `moves` is a line of play from `position`.
  template <GameRules R>
  Found found(const R& rules, PositionOf<R> position, const auto& moves, Value value, int depth) const {
    assert(!moves.empty() && value.number >= -1 && value.number <= 1);
    Found result{value.number, {}, depth, nodes_, seconds(), value.is_proven};
    for (const MoveOf<R>& move : moves) {
      assert(is_legal(rules, position, move));
      result.line.push_back(rules.action_of(position, move));
      rules.apply(position, move);
    }
    return result;
  }

  // An earlier result, with the nodes and seconds of the whole search.
  Found with_all_effort(Found found) const {
    found.nodes = nodes_;
    found.seconds = seconds();
    return found;
  }

  bool listened_to() const { return static_cast<bool>(listener_); }
  void report(const Found& found) const {
    if (listener_ && found.depth >= first_reported_depth_) listener_(found);
  }

 private:
  uint64_t nodes_left() const { return budget_.nodes - std::min(budget_.nodes, nodes_); }

  bool renew(uint64_t interval) {
    if (poll_ && !exhausted_) poll_();
    exhausted_ = exhausted_ || control_->stopped() || (budget_.nodes > 0 && nodes_ >= budget_.nodes) ||
                 (budget_.seconds > 0 && seconds() >= budget_.seconds);
    if (!exhausted_)
      next_check_ =
          std::min(nodes_ + interval, budget_.nodes > 0 ? budget_.nodes : std::numeric_limits<uint64_t>::max());
    return !exhausted_;
  }

  Budget budget_;
  const Control* control_;
  Listener listener_;
  int lines_;
  Poll poll_;
  std::vector<int> refuted_;
  Clock::time_point started_;
  uint64_t nodes_ = 0;
  uint64_t next_check_ = 1;  // the first node is always granted, so that every search has an answer
  int first_reported_depth_ = 0;
  bool exhausted_ = false;
};

}  // namespace playout
