#include "api/examples.hpp"

#include "api/families/methods.hpp"

namespace playout::api {

Examples examples_of(const std::vector<State>& states) {
  Examples examples;
  if (states.empty()) return examples;
  const Game& game = states.front().game();
  const auto describe = methods_of(game).describe;
  for (int index = 0; const State& state : states) {
    if (!describe || state.game() != game || state.result().over())
      throw OptionError("examples need unfinished states of one cube game");
    describe(state, examples);
    examples.states.resize(examples.heads.size(), index++);
  }
  return examples;
}

Examples practise(const Game& game, int games, uint64_t seed) {
  const auto play = methods_of(game).practise;
  if (!play) throw OptionError("only the card game makes its own examples");
  Examples examples;
  for (int number = 0; number < games; ++number) play(mix(seed, number), examples);
  return examples;
}

}  // namespace playout::api
