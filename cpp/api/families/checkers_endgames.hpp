// The endgame tables of checkers, and the solver that reads them. `cache` is the folder under which they are kept.
#pragma once

#include "api/solve.hpp"
#include "api/tables.hpp"
#include "games/checkers/rules.hpp"

namespace playout::api {

std::unique_ptr<SolvingMethod> checkers_solver(const checkers::Rules& rules, const std::string& cache);
std::unique_ptr<EndgameTables> checkers_tables(const checkers::Rules& rules, const std::string& cache);

}  // namespace playout::api
