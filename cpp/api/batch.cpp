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
    : game_(game), size_(size), games_(make_games(game, size, seed, threads)), ended_(size) {}

void Batch::show(BatchViews views) const {
  std::visit([&](const auto& games) { games.show(views); }, games_);
}

void Batch::step(BatchActions input, BatchViews views, StepViews outcome) {
  const auto illegal = std::visit([&](auto& games) { return games.step(input, views, outcome); }, games_);
  if (!illegal) {
    std::memcpy(ended_.data(), outcome.done, size_);
    return;
  }
  try {
    state(*illegal).refuse_action(cat(input.actions[*illegal]));
  } catch (const IllegalMoveError& error) {
    throw IllegalMoveError(cat("game ", *illegal, " of the batch: ", error.what()));
  }
}

void Batch::random_actions(int64_t* actions) {
  std::visit([&](const auto& games) { games.random_actions(++random_rounds_, actions); }, games_);
}

void Batch::policy_actions(Policy policy, GameIndices games, const uint64_t* seeds, int64_t* actions) const {
  check_indices(games);
  std::visit([&](const auto& all) { all.policy_actions(policy, games, seeds, actions); }, games_);
}

ActionLists Batch::legal_actions() const {
  return std::visit([](const auto& games) { return games.legal_actions(); }, games_);
}

void Batch::write_movers(int8_t* movers) {
  std::visit(
      [&](auto& games) {
        std::ranges::transform(games.positions(), movers, [&](const auto& position) {
          return static_cast<int8_t>(games.rules().mover(position));
        });
      },
      games_);
}

void Batch::write_scores(Moment moment, float* scores) {
  std::visit(
      [&](auto& games) {
        const auto positions = moment == Moment::kNow ? games.positions() : games.finals();
        for (size_t index = 0; index < size_; ++index) {
          const bool stands = moment == Moment::kNow || ended_[index] != 0;
          for (int player = 0; player < games.rules().num_players(); ++player) {
            *scores++ = stands ? static_cast<float>(score_of(games.rules(), positions[index], player)) : 0;
          }
        }
      },
      games_);
}

void Batch::observe(Moment moment, GameIndices games, const int64_t* viewers, int8_t* out) const {
  check_indices(games);
  const int players = game_.num_players();
  for (size_t row = 0; row < games.size(); ++row) {
    if (viewers[row] < 0 || viewers[row] >= players) throw OptionError(cat("there is no player ", viewers[row]));
    if (moment == Moment::kFinal && ended_[games[row]] == 0) {
      throw OptionError(cat("the last step did not end game ", games[row]));
    }
  }
  std::visit([&](const auto& all) { all.observe(moment, games, viewers, out); }, games_);
}

std::vector<int64_t> Batch::ended_games() const {
  std::vector<int64_t> games;
  for (size_t index = 0; index < size_; ++index) {
    if (ended_[index] != 0) games.push_back(static_cast<int64_t>(index));
  }
  return games;
}

void Batch::restart(const bool* chosen) {
  for (size_t index = 0; index < size_; ++index) {
    if (!chosen[index]) continue;
    std::visit([&](auto& games) { games.restart(index); }, games_);
    ended_[index] = 0;
  }
}

void Batch::deal(GameIndices games, const uint64_t* seeds) {
  check_indices(games);
  std::visit(
      [&](auto& all) {
        for (const int64_t index : games) all.positions()[index] = all.rules().start(Dice::of(mix(*seeds++)));
      },
      games_);
}

State Batch::state(size_t index) {
  check_index(index);
  return std::visit([&](auto& games) { return State(game_, games.rules(), games.positions()[index]); }, games_);
}

void Batch::set_state(size_t index, const State& state) {
  check_state(index, state);
  if (state.result().over()) throw OptionError(cat("state ", index, " is a finished game"));
  std::visit([&]<class R>(BatchOf<R>& games) { games.positions()[index] = state.positions<R>().back(); }, games_);
}

std::optional<State> Batch::final_state(size_t index) {
  check_index(index);
  if (ended_[index] == 0) return std::nullopt;
  return std::visit([&](auto& games) { return State(game_, games.rules(), games.finals()[index]); }, games_);
}

void Batch::set_final_state(size_t index, const State& state) {
  check_state(index, state);
  std::visit([&]<class R>(BatchOf<R>& games) { games.finals()[index] = state.positions<R>().back(); }, games_);
  ended_[index] = 1;
}

std::pair<uint64_t, std::vector<uint64_t>> Batch::counters() {
  return {random_rounds_, std::visit([](auto& games) { return games.restarts(); }, games_)};
}

void Batch::set_counters(uint64_t random_rounds, const std::vector<uint64_t>& restarts) {
  if (restarts.size() != size_) throw OptionError(cat("a batch of ", size_, " needs as many counts of restarts"));
  std::visit([&](auto& games) { games.restarts() = restarts; }, games_);
  random_rounds_ = random_rounds;
}

void Batch::check_state(size_t index, const State& state) const {
  check_index(index);
  if (state.game() != game_) {
    throw OptionError(cat("state ", index, " is of ", state.game().spec(), ", but the batch plays ", game_.spec()));
  }
}

void Batch::check_index(size_t index) const {
  if (index >= size_) throw OptionError(cat("a batch of ", size_, " has no game ", index));
}

void Batch::check_indices(GameIndices games) const {
  for (const int64_t index : games) check_index(static_cast<size_t>(index));
}

}  // namespace playout::api
