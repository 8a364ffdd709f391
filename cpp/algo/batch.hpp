// Many games stepped together, written straight into the caller's arrays.
#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "base/parallel.hpp"
#include "game/policy.hpp"

namespace playout {

// Some games of a batch, by index.
using GameIndices = std::span<const int64_t>;

// The games in progress, or those that the last step ended.
enum class Moment : uint8_t { kNow, kFinal };

// Each game's legal actions in ascending order, one game after another.
struct ActionLists {
  std::vector<int16_t> actions;
  std::vector<size_t> counts;

  // `width` is at least every count. The rest of a row is -1.
  void write_padded(size_t width, int16_t* out) const {
    std::fill_n(out, counts.size() * width, int16_t{-1});
    const int16_t* next = actions.data();
    for (const size_t count : counts) {
      std::copy_n(next, count, out);
      next += count;
      out += width;
    }
  }
};

template <GameRules R>
class BatchOf {
 public:
  using Position = PositionOf<R>;

  BatchOf(const R& rules, size_t size, uint64_t seed, int threads)
      : rules_(rules), seed_(seed), threads_(threads), positions_(size), finals_(size), moves_(size), restarts_(size) {
    const std::vector<int> shape = rules.observation_shape();
    observation_size_ = std::accumulate(shape.begin(), shape.end(), size_t{1}, std::multiplies());
    for (size_t index = 0; index < size; ++index) positions_[index] = fresh(index);
  }

  const R& rules() const { return rules_; }
  std::span<Position> positions() { return positions_; }
  // Meaningful where the last step ended a game.
  std::span<Position> finals() { return finals_; }
  std::vector<uint64_t>& restarts() { return restarts_; }

  void restart(size_t index) {
    assert(index < positions_.size());
    ++restarts_[index];
    positions_[index] = fresh(index);
  }

  void show(BatchViews views) const {
    in_parallel([&](size_t begin, size_t end) {
      for (size_t index = begin; index < end; ++index) show_one(rules_, index, views);
    });
  }

  // Returns the index of the first illegal action, in which case nothing has changed. A step of chosen games may
  // leave the views null.
  std::optional<size_t> step(BatchActions input, BatchViews views, StepViews outcome) {
    assert(views.players != nullptr || input.chosen != nullptr);
    const auto for_kernel = [&](size_t begin, size_t end) {
      return BatchSlice<Position>{
          begin,  begin + share_of_kernel(input, end - begin), input.actions, positions_.data(), finals_.data(), views,
          outcome};
    };
    std::atomic<bool> all_legal{true};
    in_parallel([&](size_t begin, size_t end) {
      const BatchSlice<Position> games = for_kernel(begin, end);
      if constexpr (StepsInLanes<R>) {
        const auto check = [&]<Isa Set> {
          if (!rules_.template check_kernel<Set>(games)) all_legal = false;
        };
        if (games.end > begin) run_vectorized(isa_, check);
      }
      if (decode(input, games.end, end)) all_legal = false;
    });
    if (!all_legal) return decode(input, 0, positions_.size());

    in_parallel([&](size_t begin, size_t end) {
      const size_t players = rules_.num_players();
      std::fill(outcome.returns + begin * players, outcome.returns + end * players, 0.0F);
      std::fill(outcome.done + begin, outcome.done + end, false);
      std::fill(outcome.truncated + begin, outcome.truncated + end, false);
      const BatchSlice<Position> games = for_kernel(begin, end);
      if constexpr (StepsInLanes<R>) {
        if (games.end > begin) run_vectorized(isa_, [&]<Isa Set> { rules_.template step_kernel<Set>(games); });
      }
      advance(input, games.end, end, views, outcome);
    });
    return std::nullopt;
  }

  // `round` tells one call's choices from the next's.
  void random_actions(uint64_t round, int64_t* actions) const {
    const Dice dice = game_dice(seed_, Purpose::kMoves, round);
    in_parallel([&](size_t begin, size_t end) {
      for (size_t index = begin; index < end; ++index) {
        const Position& position = positions_[index];
        actions[index] =
            rules_.action_of(position, rules_.random_move(position, dice.roll(static_cast<uint32_t>(index))));
      }
    });
  }

  // What a bot of this policy plays in each of `games`, if it is given that game's seed.
  void policy_actions(Policy policy, GameIndices games, const uint64_t* seeds, int64_t* actions) const {
    in_parallel(games.size(), [&](size_t begin, size_t end) {
      for (size_t row = begin; row < end; ++row) {
        const Position& position = positions_[games[row]];
        actions[row] = rules_.action_of(position, policy_move(rules_, position, policy, Random(seeds[row]).word()));
      }
    });
  }

  // One row for each of `games`, as that row's viewer sees it.
  void observe(Moment moment, GameIndices games, const int64_t* viewers, int8_t* out) const {
    in_parallel(games.size(), [&](size_t begin, size_t end) {
      for (size_t row = begin; row < end; ++row) {
        const Position& position = (moment == Moment::kNow ? positions_ : finals_)[games[row]];
        rules_.observe(position, static_cast<int>(viewers[row]), out + row * observation_size_);
      }
    });
  }

  ActionLists legal_actions() const {
    ActionLists lists;
    lists.counts.reserve(positions_.size());
    for (const Position& position : positions_) {
      const auto first = std::ssize(lists.actions);
      rules_.for_each_action(position, [&](int action) { lists.actions.push_back(static_cast<int16_t>(action)); });
      const std::span added(lists.actions.begin() + first, lists.actions.end());
      if (!std::ranges::is_sorted(added)) std::ranges::sort(added);
      lists.counts.push_back(added.size());
    }
    return lists;
  }

 private:
  Position fresh(size_t index) const {
    return rules_.start(game_dice(seed_, Purpose::kDeals, restarts_[index] << 32 | index));
  }

  void in_parallel(const auto& work) const { in_parallel(positions_.size(), work); }

  void in_parallel(size_t size, const auto& work) const {
    // Starting a thread costs about as much as writing this many bytes.
    constexpr size_t kBytesWorthAThread = size_t{1} << 18;
    const size_t bytes = size * (observation_size_ + rules_.num_actions());
    const size_t parts = std::clamp<size_t>(bytes / kBytesWorthAThread, 1, threads_);
    Control control;
    run_on_threads(static_cast<int>(parts), control,
                   [&](int part) { work(size * part / parts, size * (part + 1) / parts); });
  }

  // How many of `count` games the vector kernel takes. The last few always go one by one.
  size_t share_of_kernel([[maybe_unused]] BatchActions input, [[maybe_unused]] size_t count) const {
    if constexpr (StepsInLanes<R>) {
      constexpr size_t kAlignment = BatchSlice<Position>::kAlignment;
      const bool applies = isa_ != Isa::kScalar && input.chosen == nullptr && rules_.steps_in_lanes();
      if (applies && count >= kAlignment) return (count / kAlignment - 1) * kAlignment;
    }
    return 0;
  }

  std::optional<size_t> decode(BatchActions input, size_t begin, size_t end) {
    const R rules = rules_;
    const auto limit = static_cast<uint64_t>(rules.num_actions());
    for (size_t index = begin; index < end; ++index) {
      if (!input.moves(index)) continue;
      const auto action = static_cast<uint64_t>(input.actions[index]);
      if (action >= limit) return index;
      const auto move = rules.move_of(positions_[index], static_cast<int>(action));
      if (!move) return index;
      moves_[index] = *move;
    }
    return std::nullopt;
  }

  // Works on a copy of the rules: a store through int8_t* could alias the original, and force it to be reread.
  [[gnu::flatten]] void advance(BatchActions input, size_t begin, size_t end, BatchViews views, StepViews outcome) {
    const R rules = rules_;
    const size_t players = rules.num_players();
    for (size_t index = begin; index < end; ++index) {
      if (input.moves(index)) rules.apply(positions_[index], moves_[index]);
      if (const Result result = rules.result(positions_[index]); result.over()) {
        for (size_t player = 0; player < players; ++player) {
          outcome.returns[index * players + player] =
              static_cast<float>(result.payoff(static_cast<int>(player), rules.num_players()));
        }
        outcome.done[index] = true;
        outcome.truncated[index] = result.outcome == Outcome::kDrawAfter;
        finals_[index] = positions_[index];
        restart(index);
      }
      if (views.players != nullptr) show_one(rules, index, views);
    }
  }

  void show_one(const R& rules, size_t index, BatchViews views) const {
    const Position& position = positions_[index];
    assert(!rules.result(position).over());
    const int player = rules.mover(position);
    views.players[index] = static_cast<int8_t>(player);
    rules.observe(position, player, views.observations + index * observation_size_);
    write_legal_mask(rules, position, views.masks + index * rules.num_actions());
  }

  const R& rules_;
  uint64_t seed_;
  size_t threads_;
  Isa isa_ = active_isa();
  size_t observation_size_ = 0;
  std::vector<Position> positions_;
  std::vector<Position> finals_;
  std::vector<MoveOf<R>> moves_;
  std::vector<uint64_t> restarts_;
};

}  // namespace playout
