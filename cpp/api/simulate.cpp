#include "api/simulate.hpp"

#include "algo/simulate.hpp"

namespace playout::api {

State Source::first_state(uint64_t seed, uint64_t number) const {
  return game.visit(
      [&]<class R>(const R& rules) { return State(game, rules, first_position(rules, origin<R>(), seed, number)); });
}

Simulation simulate(const Source& source, GameRange games, int threads, bool record, Control& control) {
  return source.game.visit([&]<class R>(const R& rules) {
    return playout::simulate(rules, source.origin<R>(), games, threads, record, control);
  });
}

}  // namespace playout::api
