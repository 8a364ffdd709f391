#include "api/runs/plan.hpp"

#include "api/tables.hpp"

namespace playout::api {

Result Plan::adjudicate(const State& state) const {
  if (state.result().over()) return state.result();
  if (repetition_draws && state.repetitions() >= 3) return Result::draw(Outcome::kRepetition);
  if (proven_draws && probe_tables(state, cache) == 0) return Result::draw(Outcome::kProvenDraw);
  return {};
}

}  // namespace playout::api
