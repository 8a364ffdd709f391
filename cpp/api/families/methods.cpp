#include "api/families/generic.hpp"

namespace playout::api {

Methods methods_of(const Game& game) {
  Methods methods = game.visit([](const auto& rules) {
    if constexpr (requires { family_methods(rules); }) {
      return family_methods(rules);
    } else {
      return plain_methods(rules);
    }
  });
  if (!methods.engine.make) {
    methods.engine = mcts_method(game);
    methods.engine.ignores = ignoring("hash_mb", "threads", "tables");
  }
  return methods;
}

}  // namespace playout::api
