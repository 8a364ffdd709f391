// One game of a plan, while it is being played.
#pragma once

#include <cassert>

#include "api/runs/plan.hpp"

namespace playout::api {

class LiveGame {
 public:
  // `slot` is its place among the games that are under way at once. The plan must outlive it.
  LiveGame(const Plan& plan, size_t slot, uint64_t number)
      : plan_(&plan), slot_(slot), number_(number), state_(plan.opening(number)), result_(plan.adjudicate(state_)) {}

  size_t slot() const { return slot_; }
  uint64_t number() const { return number_; }
  const State& state() const { return state_; }
  Result result() const { return result_; }

  const std::vector<int>& seating() const { return plan_->seatings[number_ % plan_->seatings.size()]; }
  int player_to_move() const { return seating()[state_.mover()]; }
  uint64_t seed() const { return game_dice(plan_->seed, Purpose::kBots, number_).key(); }
  uint64_t seed_of_move() const { return mix(seed(), state_.plies()); }

  void play(int64_t action) {
    assert(!result_.over());
    state_.apply(action);
    result_ = plan_->adjudicate(state_);
  }

  // The mover loses, and the others share the win.
  void forfeit(Outcome reason) {
    result_ = {reason, static_cast<uint8_t>(low_bits(state_.game().num_players()) ^ bit64(state_.mover()))};
  }

 private:
  const Plan* plan_;
  size_t slot_;
  uint64_t number_;
  State state_;
  Result result_;
};

}  // namespace playout::api
