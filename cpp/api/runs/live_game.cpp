#include "api/runs/live_game.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace playout::api {

LiveGame::LiveGame(const Plan& plan, size_t slot, uint64_t number, State opening)
    : plan_(&plan), slot_(slot), number_(number), state_(std::move(opening)), opening_plies_(state_.plies()) {
  if (plan.clock) clocks_.assign(seating().size(), *plan.clock);
  play_on_by_chance();
}

// `mix` can be undone, and would lead an outside engine back to the seed of the deals. Feeding forward prevents that.
uint64_t LiveGame::seed_of_move() const {
  const uint64_t word = mix(seed(), state_.plies());
  return state_.game().facts().hides_information ? mix(mix(word)) + word : word;
}

void LiveGame::play(int64_t action) {
  assert(!result_.over());
  state_.apply(action);
  play_on_by_chance();
}

void LiveGame::play(int64_t action, const MoveStats& stats) {
  const int mover = state_.mover();
  const size_t ply = state_.plies();
  if (!clocks_.empty() && !clocks_[mover].spend(stats.seconds)) return forfeit(Outcome::kTime);
  play(action);
  if (plan_->keeps_stats) {
    stats_.push_back({static_cast<double>(number_), static_cast<double>(ply), static_cast<double>(seating()[mover]),
                      stats.seconds, stats.depth, stats.nodes, stats.value});
  }
  if (plan_->adjudication && !result_.over() && !std::isnan(stats.value)) {
    result_ = adjudicator_.hear(*plan_->adjudication, mover, ply, stats.value);
  }
}

void LiveGame::play_on_by_chance() {
  const Dice dice = game_dice(plan_->seed, Purpose::kMoves, number_);
  for (auto ply = static_cast<uint32_t>(state_.plies());; ++ply) {
    result_ = plan_->adjudicate(state_);
    if (result_.over() || !plan_->variety.is_random(ply, dice)) return;
    state_.apply(state_.random_action(dice.roll(ply)));
  }
}

void LiveGame::forfeit(Outcome reason) {
  result_ = {reason, static_cast<uint8_t>(low_bits(state_.game().num_players()) ^ bit64(state_.mover()))};
}

Part LiveGame::finished() const {
  Part part{number_, 1, {}, {}, stats_};
  auto& [tally, recording] = part.games;
  tally.add(result_, state_.plies());
  if (state_.game().facts().scores_points) {
    std::ranges::transform(state_.scores(), tally.points.begin(),
                           [](double sum) { return static_cast<uint64_t>(sum); });
  }
  const std::vector<int> actions = state_.actions();
  recording.actions.assign(actions.begin(), actions.end());
  recording.end_game(result_);

  const State origin = state_.origin();
  const auto opened =
      actions.begin() +
      std::min<int64_t>(std::max<int64_t>(opening_plies_, plan_->variety.opening_plies), std::ssize(actions));
  const auto fold = [](auto first, auto last, uint64_t key) {
    return std::accumulate(first, last, key, [](uint64_t sum, int term) { return mix(sum + term); });
  };
  const uint64_t seated = fold(seating().begin(), seating().end(), mix(origin.key(), origin.draw_counter()));
  const uint64_t opening = fold(actions.begin(), opened, seated);
  part.keys = {opening, fold(opened, actions.end(), opening)};
  return part;
}

}  // namespace playout::api
