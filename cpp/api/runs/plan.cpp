#include "api/runs/plan.hpp"

#include "api/tables.hpp"

namespace playout::api {

State Plan::opening(uint64_t number) const {
  const uint64_t shared = number / games_an_opening;
  const Dice dice = game_dice(seed, Purpose::kMoves, shared);
  State state = openings.empty() ? setup.first_state(seed, shared) : openings[shared % openings.size()];
  for (int ply = 0; ply < opening_plies && !state.result().over(); ++ply) {
    state.apply(state.visit([&](const auto& rules, const auto& position) {
      return rules.action_of(position, rules.random_move(position, dice.roll(ply)));
    }));
    if (state.result().over()) {
      state.undo();
      break;
    }
  }
  return state;
}

Result Plan::adjudicate(const State& state) const {
  if (state.result().over()) return state.result();
  if (repetition_draws && state.repetitions() >= 3) return Result::draw(Outcome::kRepetition);
  if (proven_draws && probe_tables(state, cache) == 0) return Result::draw(Outcome::kProvenDraw);
  return {};
}

}  // namespace playout::api
