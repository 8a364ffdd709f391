// What the algorithms need from a game. Rules are immutable; a position is a small plain value.
#pragma once

#include <algorithm>
#include <concepts>
#include <optional>
#include <type_traits>
#include <vector>

#include "base/control.hpp"
#include "base/cpu.hpp"
#include "base/random.hpp"
#include "game/result.hpp"
#include "game/stepping.hpp"
#include "game/tally.hpp"

namespace playout {

template <class R>
using PositionOf = typename R::Position;
template <class R>
using MoveOf = typename R::Move;
template <class R>
using MoveListOf = typename R::MoveList;

// Whatever concerns moves may be asked only of a position that is not over. It then has a legal move.
template <class R>
concept GameRules = std::is_trivially_copyable_v<PositionOf<R>> && std::equality_comparable<PositionOf<R>> &&
                    std::equality_comparable<MoveOf<R>> &&
                    requires(const R& rules, PositionOf<R> position, MoveOf<R> move, MoveListOf<R> moves, int number,
                             Dice dice, int8_t* out) {
                      { rules.num_players() } -> std::same_as<int>;
                      { rules.num_actions() } -> std::same_as<int>;
                      { rules.start(dice) } -> std::same_as<PositionOf<R>>;

                      // Whose turn it is or, in a finished game, would have been.
                      { rules.mover(position) } -> std::same_as<int>;
                      { rules.result(position) } -> std::same_as<Result>;
                      // Fills an empty list.
                      rules.generate(position, moves);
                      rules.apply(position, move);
                      // Turns one random word into a uniformly random legal move.
                      { rules.random_move(position, uint32_t{}) } -> std::same_as<MoveOf<R>>;

                      { rules.action_of(position, move) } -> std::same_as<int>;
                      // Nothing if that action, which is below num_actions(), is not legal.
                      { rules.move_of(position, number) } -> std::same_as<std::optional<MoveOf<R>>>;
                      // Visits each legal action once, in any order.
                      rules.for_each_action(position, [](int) {});

                      // The plies that count towards draw_after. The key leaves them out. Both are 0 where there is no
                      // such draw. No position from before a counter of 0 can come again.
                      { rules.draw_counter(position) } -> std::same_as<int>;
                      { rules.draw_after() } -> std::same_as<int>;
                      rules.clear_draw_counter(position);
                      { rules.key(position) } -> std::same_as<uint64_t>;

                      { rules.observation_shape() } -> std::same_as<std::vector<int>>;
                      // Writes every byte of one player's observation.
                      rules.observe(position, number, out);
                    };

// A game in which players know different things.
template <class R>
concept HidesInformation = GameRules<R> && requires(const R& rules, PositionOf<R> position, int player, Dice dice) {
  // A position that `player` can't tell from this one. It depends only on what they know.
  { rules.resample(position, player, dice) } -> std::same_as<PositionOf<R>>;
  // (earlier, real, sampled): what `earlier` would have been, had play led to `sampled` and not to `real`.
  // Nothing if a deal lies between them.
  { rules.rewrite_past(position, position, position) } -> std::same_as<std::optional<PositionOf<R>>>;
};

template <class R>
concept ScoresPoints = GameRules<R> && requires(const R& rules, PositionOf<R> position, int player) {
  { rules.points(position, player) } -> std::same_as<int>;
};

template <class Position>
struct KernelJob;

// A game that can play many games side by side, exactly as policy_move would.
template <class R>
concept PlaysInLanes = GameRules<R> && requires(const R& rules, const KernelJob<PositionOf<R>>& job) {
  // False, with nothing done, where lanes would be no faster.
  { rules.template play_kernel<Isa::kAvx2>(job) } -> std::same_as<bool>;
};

// A game that can step a batch with vector instructions, under the options for which `steps_in_lanes` holds.
// Its start must be the same every time.
template <class R>
concept StepsInLanes = GameRules<R> && requires(const R& rules, BatchSlice<PositionOf<R>> games) {
  { rules.steps_in_lanes() } -> std::same_as<bool>;
  // True if every action is legal.
  { rules.template check_kernel<Isa::kAvx2>(games) } -> std::same_as<bool>;
  rules.template step_kernel<Isa::kAvx2>(games);
};

// A game that has a faster way to some perft counts.
template <class R>
concept CountsInLanes =
    GameRules<R> && requires(const R& rules, Isa isa, PositionOf<R> position, int depth, const Control& control) {
      { rules.count_in_lanes(isa, position, depth, control) } -> std::same_as<std::optional<uint64_t>>;
    };

// For asserts: the rules take every move on trust.
template <class R>
bool is_legal(const R& rules, const PositionOf<R>& position, MoveOf<R> move) {
  return !rules.result(position).over() && rules.move_of(position, rules.action_of(position, move)) == move;
}

template <GameRules R>
PositionOf<R> after(const R& rules, PositionOf<R> position, MoveOf<R> move) {
  rules.apply(position, move);
  return position;
}

// The position as `player` might imagine it: itself, where nothing is hidden.
template <GameRules R>
PositionOf<R> imagine(const R& rules, const PositionOf<R>& position, int player, Dice dice) {
  if constexpr (HidesInformation<R>) {
    return rules.resample(position, player, dice);
  } else {
    return position;
  }
}

// The position that game number `game` of a run begins from.
template <GameRules R>
PositionOf<R> first_position(const R& rules, const Origin<PositionOf<R>>& origin, uint64_t seed, uint64_t game) {
  const Dice dice = game_dice(seed, Purpose::kDeals, game);
  if (!origin.position) return rules.start(dice);
  return origin.viewpoint ? imagine(rules, *origin.position, *origin.viewpoint, dice) : *origin.position;
}

// The points scored so far; the payoff in a game without points.
template <GameRules R>
double score_of(const R& rules, const PositionOf<R>& position, int player) {
  if constexpr (ScoresPoints<R>) {
    return rules.points(position, player);
  } else {
    return rules.result(position).payoff(player, rules.num_players());
  }
}

// Writes one byte for each action of a position that is not over: 1 where it is legal.
template <GameRules R>
void write_legal_mask(const R& rules, const PositionOf<R>& position, int8_t* out) {
  if constexpr (requires { rules.write_mask(position, out); }) {
    rules.write_mask(position, out);
  } else {
    std::fill_n(out, rules.num_actions(), 0);
    rules.for_each_action(position, [out](int action) { out[action] = 1; });
  }
}

}  // namespace playout
