// What a family hands over for searching and solving one of its games.
#pragma once

#include "api/bots/searcher.hpp"
#include "api/examples.hpp"
#include "api/prove.hpp"
#include "api/tables.hpp"

namespace playout::api {

// Each is empty where the game has none. `cache` is the folder under which endgame tables are kept.
struct Methods {
  SearchMethod alpha_beta;
  SearchMethod engine;
  std::function<std::unique_ptr<SolvingMethod>()> general_solver;
  std::function<std::unique_ptr<SolvingMethod>(const std::string& cache)> own_solver;
  // Cheaper than to solve. It gives nothing for a position that is better left to the solver.
  std::function<std::optional<Proof>(const State& root, const Limits&)> prove;
  std::function<std::unique_ptr<EndgameTables>(const std::string& cache)> tables;
  std::function<void(const State&, Examples&)> describe;   // where the network's inputs are not the observation
  std::function<void(uint64_t seed, Examples&)> practise;  // one game, where the family labels its own
};

// Cheap, since it makes none of them. The game must outlive them and what they make.
Methods methods_of(const Game& game);

}  // namespace playout::api
