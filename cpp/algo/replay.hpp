// Plays recorded games again, to check them or to turn their plies into training rows. The arrays are the caller's,
// who may have changed them, so nothing in them is taken on trust.
#pragma once

#include <algorithm>
#include <span>

#include "algo/recording.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"

namespace playout {

struct RecordedGames {
  std::span<const std::int16_t> actions;
  std::span<const int64_t> offsets;  // one more than there are games
  const float* returns;              // for each game, by seat

  size_t size() const { return offsets.size() - 1; }

  // Where a game's actions begin and end.
  std::pair<size_t, size_t> bounds(size_t game) const {
    const auto begin = static_cast<size_t>(offsets[game]);
    const auto end = static_cast<size_t>(offsets[game + 1]);
    if (begin > end || end > actions.size()) refuse_offsets();
    return {begin, end};
  }

  [[noreturn]] static void refuse_offsets() {
    throw NotationError("the offsets must rise from 0 to the number of actions");
  }
};

// Each has a row for each ply, from ply `first` of the recording on.
struct SampleViews {
  size_t first;
  size_t observation_size;
  int8_t* observations;
  int8_t* masks;  // zeroed
  int8_t* players;
  float* returns;  // the mover's first
};

[[noreturn]] inline void refuse_recorded_action(size_t game, size_t ply, int action) {
  throw IllegalMoveError(cat("game ", game, " has the illegal action ", action, " at ply ", ply));
}

// Calls watch(position, ply) before each action.
template <GameRules R>
PositionOf<R> replay(const R& rules, PositionOf<R> position, std::span<const std::int16_t> actions, size_t game,
                     const auto& watch) {
  for (size_t ply = 0; ply < actions.size(); ++ply) {
    const int action = actions[ply];
    if (action < 0 || action >= rules.num_actions() || rules.result(position).over()) {
      refuse_recorded_action(game, ply, action);
    }
    const std::optional<MoveOf<R>> move = rules.move_of(position, action);
    if (!move) refuse_recorded_action(game, ply, action);
    watch(position, ply);
    rules.apply(position, *move);
  }
  return position;
}

// Throws unless the game is legal, whole, and ends in its recorded returns.
template <GameRules R>
void recount_game(const R& rules, const PositionOf<R>& start, const RecordedGames& games, size_t game, Tally& tally) {
  const auto [begin, end] = games.bounds(game);
  const PositionOf<R> last =
      replay(rules, start, games.actions.subspan(begin, end - begin), game, [](const auto&... /*unused*/) {});
  const Result result = rules.result(last);
  if (!result.over()) throw NotationError(cat("game ", game, " stops before its end"));
  const int players = rules.num_players();
  for (int player = 0; player < players; ++player) {
    if (games.returns[game * players + player] != static_cast<float>(result.payoff(player, players))) {
      throw NotationError(cat("the returns of game ", game, " are not those that its actions lead to"));
    }
  }
  add_finished_game(rules, last, end - begin, tally);
}

// In checkers, clearing the long mask again would take a fifth of a row's time.
template <GameRules R>
void flag_legal_actions(const R& rules, const PositionOf<R>& position, int8_t* zeroed) {
  if constexpr (requires { rules.write_mask(position, zeroed); }) {
    rules.write_mask(position, zeroed);
  } else {
    rules.for_each_action(position, [zeroed](int action) { zeroed[action] = 1; });
  }
}

// Writes the rows of plies `begin` to `end` of the recording. start_of(game) is a game's first position.
// It works on copies: a store through int8_t* could alias the originals, and force them to be reread.
template <GameRules R>
[[gnu::flatten]] void write_samples(const R rules, const RecordedGames games, const auto& start_of, size_t begin,
                                    size_t end, const SampleViews views) {
  const int players = rules.num_players();
  const size_t mask_size = rules.num_actions();
  const auto later = std::ranges::upper_bound(games.offsets, static_cast<int64_t>(begin));
  for (size_t game = later - games.offsets.begin() - 1; begin < end; ++game) {
    if (game >= games.size()) RecordedGames::refuse_offsets();
    const std::pair<size_t, size_t> bounds = games.bounds(game);
    const size_t stop = std::min(bounds.second, end);
    if (bounds.first > begin || stop < begin) RecordedGames::refuse_offsets();
    const float* by_seat = games.returns + game * players;
    const auto write_row = [&](const PositionOf<R>& position, size_t ply) {
      if (bounds.first + ply < begin) return;
      const size_t row = bounds.first + ply - views.first;
      const int mover = rules.mover(position);
      rules.observe(position, mover, views.observations + row * views.observation_size);
      flag_legal_actions(rules, position, views.masks + row * mask_size);
      views.players[row] = static_cast<int8_t>(mover);
#pragma GCC unroll 5
      for (int steps = 0; steps < kMaxPlayers; ++steps) {
        if (steps == players) break;
        views.returns[row * players + steps] = by_seat[seat_after(mover, steps, players)];
      }
    };
    replay(rules, start_of(game), games.actions.subspan(bounds.first, stop - bounds.first), game, write_row);
    begin = stop;
  }
}

}  // namespace playout
