// Plays games of uniformly random moves. Ply `n` of a game uses roll `n` of that game's dice, so neither
// threads nor lanes can change what is played.
#pragma once

#include <algorithm>
#include <vector>

#include "algo/recording.hpp"
#include "base/parallel.hpp"
#include "game/rules.hpp"

namespace playout {

// Plays to the end, shows each move to `watch` before it is made, and returns the number of plies.
template <GameRules R>
uint32_t play_randomly(const R& rules, PositionOf<R>& position, Dice dice, const auto& watch) {
  uint32_t ply = 0;
  for (; !rules.result(position).over(); ++ply) {
    const MoveOf<R> move = rules.random_move(position, dice.roll(ply));
    watch(move);
    rules.apply(position, move);
  }
  return ply;
}

// The portable path, against which the vector kernels are tested.
template <GameRules R>
void play_one_by_one(const R& rules, const Origin<PositionOf<R>>& origin, GameRange games, Tally& tally,
                     Recording* recording, const Control& control) {
  for (uint64_t game = games.first; game < games.first + games.count && !control.stopped(); ++game) {
    PositionOf<R> position = first_position(rules, origin, games.seed, game);
    const uint32_t plies =
        play_randomly(rules, position, game_dice(games.seed, Purpose::kMoves, game), [&](MoveOf<R> move) {
          if (recording != nullptr)
            recording->actions.push_back(static_cast<std::int16_t>(rules.action_of(position, move)));
        });
    add_finished_game(rules, position, plies, tally);
    if (recording != nullptr) recording->end_game(rules.result(position));
  }
}

// The result means nothing if `control` was stopped.
template <GameRules R>
Simulation simulate(const R& rules, const Origin<PositionOf<R>>& origin, GameRange games, int threads, bool record,
                    Control& control) {
  // Blocks start at multiples of their size, so none crosses a multiple of 2^32.
  constexpr uint64_t kBlock = 1024;
  const uint64_t end = games.first + games.count;
  const uint64_t blocks = (end + kBlock - 1) / kBlock - games.first / kBlock;
  const bool playable = !rules.result(first_position(rules, origin, games.seed, games.first)).over();
  const Isa isa = active_isa();

  if (record) {
    Tally sample;
    play_one_by_one(rules, origin, {games.seed, games.first, 1}, sample, nullptr, control);
    Recording::require_room(games.count, static_cast<double>(sample.by_length.size()));
  }
  struct alignas(64) Share {
    Tally tally;
  };
  std::vector<Share> shares(threads);
  std::vector<Recording> recordings(record ? blocks : 0);

  control.expect(games.count);
  parallel_for(blocks, threads, control, [&](int worker, uint64_t block) {
    const uint64_t boundary = (games.first / kBlock + block) * kBlock;
    const uint64_t first = std::max(boundary, games.first);
    const GameRange part{games.seed, first, std::min(boundary + kBlock, end) - first};
    Tally& tally = shares[worker].tally;
    bool played = false;
    if constexpr (PlaysInLanes<R>)
      played = !record && playable && rules.play_in_lanes(isa, origin, part, tally, control);
    if (!played) play_one_by_one(rules, origin, part, tally, record ? &recordings[block] : nullptr, control);
    control.advance(part.count);
  });

  Simulation simulation;
  for (const Share& share : shares) simulation.tally.add(share.tally);
  for (Recording& part : recordings) {
    if (!control.stopped()) simulation.recording.append(part);
    part = {};
  }
  return simulation;
}

}  // namespace playout
