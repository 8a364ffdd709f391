#include "api/solve.hpp"

#include <set>

#include "api/families/methods.hpp"
#include "game/solving.hpp"

namespace playout::api {
namespace {

// A drawn line has no end of its own, if the game can go on for ever.
constexpr size_t kLongestDrawnLine = 64;

State successor(const State& state, int action) {
  return state.visit([&](const auto& rules, const auto& position) {
    return State(state.game(), rules, uncounted_after(rules, position, rules.move_of(position, action).value()));
  });
}

Verdict verdict_at(SolvingMethod& method, const State& state, const Limits& limits) {
  if (state.result().over()) return Verdict::at_end(state.result(), state.mover());
  return method.solve(state, false, limits).verdict;
}

std::vector<SolvedMove> every_move(SolvingMethod& method, const State& state, const Limits& limits) {
  ActionList actions;
  state.legal_actions(actions);
  std::vector<SolvedMove> moves;
  for (const int action : actions) {
    const State next = successor(state, action);
    const Verdict verdict = verdict_at(method, next, limits).before(next.mover() == state.mover());
    moves.push_back({action, state.move_text(action), verdict});
  }
  return moves;
}

// It ends with the game, or in a draw when a position comes again.
std::vector<SolvedMove> best_line(SolvingMethod& method, State state, bool whole, const Limits& limits) {
  std::vector<SolvedMove> line;
  std::set<uint64_t> seen;
  while (!state.result().over()) {
    const auto [verdict, action] = method.solve(state, true, limits);
    if (verdict.value == 0 && (!seen.insert(state.key()).second || line.size() == kLongestDrawnLine)) break;
    line.push_back({action, state.move_text(action), verdict});
    if (!whole) break;
    state = successor(state, action);
  }
  return line;
}

}  // namespace

Solver::Solver(Game game, const std::string& cache, bool general) : game_(std::move(game)) {
  if (game_.facts().hides_information)
    throw OptionError(cat(game_.name(), " can't be solved: its cards are hidden, so no position has a proven value"));
  if (game_.num_players() != 2)
    throw OptionError(cat("only games of two players can be solved, and ", game_.spec(), " has ", game_.num_players()));
  const Methods methods = methods_of(game_);
  method_ = methods.own_solver && !general ? methods.own_solver(cache) : methods.general_solver();
}

State Solver::root_of(const State& state) const {
  if (state.game() != game_) throw OptionError(cat("this solver is for ", game_.spec(), ", not ", state.game().spec()));
  return state.visit(
      [&](const auto& rules, const auto& position) { return State(state.game(), rules, uncounted(rules, position)); });
}

Solution Solver::solve(const State& state, bool with_moves, bool with_line, const Limits& limits) {
  const State root = root_of(state);
  if (root.result().over()) return {verdict_at(*method_, root, limits), {}, {}};
  Solution solution{{}, best_line(*method_, root, with_line, limits), {}};
  solution.verdict = solution.line.front().verdict;
  if (with_moves) solution.moves = every_move(*method_, root, limits);
  return solution;
}

Census Solver::census(const State& state, const Limits& limits) { return method_->census(root_of(state), limits); }

}  // namespace playout::api
