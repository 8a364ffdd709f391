#include "api/batch.hpp"

#include "base/memory.hpp"

namespace playout::api {
namespace {

ForAnyRules<BatchOf> make_games(const Game& game, size_t size, uint64_t seed, int threads) {
  return game.visit([&]<class R>(const R& rules) -> ForAnyRules<BatchOf> {
    // A step fills new arrays while the caller still holds the last ones.
    const size_t bytes = 2 * (sizeof(PositionOf<R>) + game.observation_size() + rules.num_actions()) + 64;
    require_memory(static_cast<double>(size) * static_cast<double>(bytes), "a batch of this size", "lower the size");
    return BatchOf<R>(rules, size, seed, threads);
  });
}

}  // namespace

Batch::Batch(const Game& game, size_t size, uint64_t seed, int threads)
    : game_(game), size_(size), games_(make_games(game, size, seed, threads)) {}

void Batch::show(BatchViews views) const {
  std::visit([&](const auto& games) { games.show(views); }, games_);
}

void Batch::step(BatchActions input, BatchViews views, StepViews outcome) {
  const auto illegal = std::visit([&](auto& games) { return games.step(input, views, outcome); }, games_);
  if (!illegal) return;
  try {
    state(*illegal, false).refuse_action(cat(input.actions[*illegal]));
  } catch (const IllegalMoveError& error) {
    throw IllegalMoveError(cat("game ", *illegal, " of the batch: ", error.what()));
  }
}

void Batch::random_actions(uint64_t round, int64_t* actions) const {
  std::visit([&](const auto& games) { games.random_actions(round, actions); }, games_);
}

void Batch::write_scores(float* scores) {
  std::visit(
      [&](auto& games) {
        for (const auto& position : games.positions()) {
          for (int player = 0; player < games.rules().num_players(); ++player) {
            *scores++ = static_cast<float>(score_of(games.rules(), position, player));
          }
        }
      },
      games_);
}

void Batch::restart(size_t index) {
  check_index(index);
  std::visit([&](auto& games) { games.restart(index); }, games_);
}

State Batch::state(size_t index, bool final) {
  check_index(index);
  return std::visit(
      [&](auto& games) { return State(game_, games.rules(), (final ? games.finals() : games.positions())[index]); },
      games_);
}

void Batch::set_state(size_t index, bool final, const State& state) {
  check_index(index);
  if (state.game() != game_) {
    throw OptionError(cat("state ", index, " is of ", state.game().spec(), ", but the batch plays ", game_.spec()));
  }
  if (!final && state.result().over()) throw OptionError(cat("state ", index, " is a finished game"));
  std::visit(
      [&]<class R>(BatchOf<R>& games) {
        (final ? games.finals() : games.positions())[index] = state.positions<R>().back();
      },
      games_);
}

std::span<uint64_t> Batch::restarts() {
  return std::visit([](auto& games) { return games.restarts(); }, games_);
}

void Batch::check_index(size_t index) const {
  if (index >= size_) throw OptionError(cat("a batch of ", size_, " has no game ", index));
}

}  // namespace playout::api
