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
      throw OptionError("examples need unfinished states of one cube or card game");
    describe(state, examples);
    examples.states.resize(examples.heads.size(), index++);
  }
  return examples;
}

}  // namespace playout::api
