#include "api/runs/openings.hpp"

#include <algorithm>
#include <numeric>

namespace playout::api {
namespace {

// A worker that joins in mid-run finds all the earlier openings again, so this many are kept apart at most.
constexpr size_t kMostOpenings = 50'000;
constexpr size_t kMostOpeningPlies = 1'000'000;  // of them all
constexpr int kRepeatsBeforeListing = 64;
constexpr size_t kMostListed = 2'000'000;  // moves to try in listing every opening

}  // namespace

State Openings::of_game(uint64_t number) {
  uint64_t index = number / plan_.games_an_opening;
  if (plan_.opening_plies == 0 || !plan_.openings.empty() || plan_.setup.game.facts().has_deals) return drawn(index);

  const std::scoped_lock lock(mutex_);
  while (searching_ && found_.size() <= index) find_another();
  if (complete_) {
    // The openings and the seatings both go round. Shifting one against the other lets every two meet.
    const uint64_t seatings = plan_.seatings.size() / plan_.games_an_opening;
    index = (index + index / std::lcm<uint64_t>(found_.size(), seatings)) % found_.size();
  }
  if (index >= found_.size()) return drawn(draws_ + index - found_.size());
  State state = start(0);
  for (const int action : found_[index]) state.apply(action);
  return state;
}

State Openings::start(uint64_t index) const {
  const std::vector<State>& given = plan_.openings;
  return given.empty() ? plan_.setup.first_state(plan_.seed, index) : given[index % given.size()];
}

State Openings::drawn(uint64_t index) const {
  const Dice dice = game_dice(plan_.seed, Purpose::kMoves, index);
  State state = start(index);
  for (int ply = 0; ply < plan_.opening_plies && !state.result().over(); ++ply) {
    state.apply(state.random_action(dice.roll(ply)));
    if (state.result().over()) {
      state.undo();
      break;
    }
  }
  return state;
}

void Openings::find_another() {
  searching_ = found_.size() < std::min(kMostOpenings, kMostOpeningPlies / plan_.opening_plies);
  if (!searching_) return;
  for (int repeats = 0; repeats < kRepeatsBeforeListing; ++repeats) {
    if (add_if_new(drawn(draws_++))) return;
  }
  searching_ = false;
  add_all_others();
}

// Chance has all but run out of new openings, so the rest are few enough to list, ply by ply.
void Openings::add_all_others() {
  const size_t drawn_by_chance = found_.size();
  std::vector<State> layer{start(0)};
  size_t tried = 0;
  for (int ply = 0; ply < plan_.opening_plies && tried <= kMostListed; ++ply) {
    std::vector<State> next;
    std::unordered_set<uint64_t> seen;
    for (State& state : layer) {
      ActionList actions;
      state.legal_actions(actions);
      tried += actions.size();
      if (tried > kMostListed) break;
      for (const int action : actions) {
        state.apply(action);
        const bool ends = state.result().over();
        if (!ends && seen.insert(mix(state.key(), state.draw_counter())).second) next.push_back(state);
        state.undo();
        if (ends) add_if_new(state);
      }
    }
    layer = std::move(next);
  }
  complete_ = tried <= kMostListed;
  if (complete_) std::ranges::for_each(layer, [&](const State& state) { add_if_new(state); });

  Random random(plan_.seed);
  for (size_t last = found_.size(); last > drawn_by_chance; --last) {
    std::swap(found_[last - 1], found_[drawn_by_chance + random.below(static_cast<int>(last - drawn_by_chance))]);
  }
}

bool Openings::add_if_new(const State& opening) {
  const bool is_new = keys_.insert(opening.key()).second;
  if (is_new) found_.push_back(opening.actions());
  return is_new;
}

}  // namespace playout::api
