#include "api/runs/simulate.hpp"

namespace playout::api {

State Setup::first_state(uint64_t seed, uint64_t number) const {
  return game.visit(
      [&]<class R>(const R& rules) { return State(game, rules, first_position(rules, origin<R>(), seed, number)); });
}

Simulation simulate(const Setup& setup, GameRange games, const Policies& policies, bool record,
                    const Control& control) {
  return setup.game.visit([&]<class R>(const R& rules) {
    return playout::simulate(rules, setup.origin<R>(), games, policies, record, control);
  });
}

}  // namespace playout::api
