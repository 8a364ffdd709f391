#include "api/tables.hpp"

#include "api/families/methods.hpp"

namespace playout::api {

std::unique_ptr<EndgameTables> EndgameTables::of(const Game& game, const std::string& cache) {
  if (const auto make = methods_of(game).tables) return make(cache);
  throw OptionError(cat("only checkers has endgame tables, not ", game.name()));
}

std::optional<int> probe_tables(const State& state, const std::string& cache) {
  const auto make = methods_of(state.game()).tables;
  return make ? make(cache)->probe(state) : std::nullopt;
}

}  // namespace playout::api
