// Plays games between policies. Ply `n` of a game uses roll `n` of that game's dice, so neither threads nor lanes can
// change what is played.
#pragma once

#include <algorithm>

#include "algo/recording.hpp"
#include "game/kernel_job.hpp"

namespace playout {

// The portable path, against which the vector kernels are tested.
template <GameRules R>
void play_one_by_one(const R& rules, const Origin<PositionOf<R>>& origin, GameRange games, const Policies& policies,
                     Tally& tally, Recording* recording, const Control& control) {
  for (uint64_t game = games.first; game < games.first + games.count && !control.stopped(); ++game) {
    PositionOf<R> position = first_position(rules, origin, games.seed, game);
    const Dice dice = game_dice(games.seed, Purpose::kMoves, game);
    uint32_t plies = 0;
    for (; !rules.result(position).over(); ++plies) {
      const Policy policy = policies.at(rules.mover(position), plies, dice);
      const MoveOf<R> move = policy_move(rules, position, policy, dice.roll(plies));
      if (recording != nullptr)
        recording->actions.push_back(static_cast<std::int16_t>(rules.action_of(position, move)));
      rules.apply(position, move);
    }
    add_finished_game(rules, position, plies, tally);
    if (recording != nullptr) recording->end_game(rules.result(position));
  }
}

// False if there is no kernel, or it declines.
template <GameRules R>
bool play_in_lanes(Isa isa, const R& rules, const KernelJob<PositionOf<R>>& job) {
  bool played = false;
  if constexpr (PlaysInLanes<R>) run_vectorized(isa, [&]<Isa Set> { played = rules.template play_kernel<Set>(job); });
  if (!played && last_kernel_isa.load(std::memory_order_relaxed) != Isa::kScalar) last_kernel_isa = Isa::kScalar;
  return played;
}

// A kernel plays at most this many games in one call.
inline constexpr uint64_t kKernelBlock = 1024;

// The result means nothing if `control` was stopped.
template <GameRules R>
Simulation simulate(const R& rules, const Origin<PositionOf<R>>& origin, GameRange games, const Policies& policies,
                    bool record, const Control& control) {
  const bool playable = !rules.result(first_position(rules, origin, games.seed, games.first)).over();
  const Isa isa = active_isa();
  Simulation simulation;
  Recording* const recording = record ? &simulation.recording : nullptr;
  for (uint64_t first = games.first, end = first + games.count; first < end && !control.stopped();) {
    // Blocks end at multiples of their size, so none crosses a multiple of 2^32.
    const GameRange block{games.seed, first, std::min(kKernelBlock - first % kKernelBlock, end - first)};
    const KernelJob<PositionOf<R>> job{origin, block, policies, simulation.tally, recording, control};
    if (!playable || !play_in_lanes(isa, rules, job))
      play_one_by_one(rules, origin, block, policies, simulation.tally, recording, control);
    first += block.count;
  }
  return simulation;
}

}  // namespace playout
