#include "api/solve.hpp"

#include <chrono>
#include <set>

#include "api/families/methods.hpp"
#include "base/abandon.hpp"
#include "base/parallel.hpp"
#include "game/solving.hpp"

namespace playout::api {
namespace {

// A drawn line has no end of its own, if the game can go on for ever.
constexpr size_t kLongestDrawnLine = 64;
constexpr size_t kSmallestShare = size_t{4} << 20;  // of the memory, for a thread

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

Solver::Solver(Game game, const std::string& cache, bool general)
    : game_(std::move(game)), cache_(cache), general_(general) {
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
  const auto started = std::chrono::steady_clock::now();
  const State root = root_of(state);
  if (root.result().over()) return {verdict_at(*method_, root, limits), {}, {}};
  Solution solution{{}, best_line(*method_, root, with_line, limits), {}};
  solution.verdict = solution.line.front().verdict;
  if (with_moves) solution.moves = every_move(*method_, root, limits);
  solution.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  return solution;
}

std::vector<Solution> Solver::solve_all(const std::vector<State>& states, bool with_moves, bool with_line,
                                        const Limits& limits, std::atomic<uint64_t>& solved) {
  std::vector<std::optional<Solution>> found(states.size());
  const auto attempt = [&](Solver& solver, size_t index, const Limits& allowed) {
    try {
      found[index] = solver.solve(states[index], with_moves, with_line, allowed);
      ++solved;
    } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch): it stays unfinished
    }
  };

  const int workers =
      static_cast<int>(std::min({states.size(), static_cast<size_t>(limits.threads), limits.bytes / kSmallestShare}));
  if (workers > 1) {
    const Limits share{limits.bytes / workers, limits.threads / workers, limits.control};
    std::vector<std::optional<Solver>> others(workers);
    std::atomic<bool> cramped = false;
    parallel_for(states.size(), workers, limits.control, [&](int worker, uint64_t index) {
      if (cramped) return;
      if (worker > 0 && !others[worker]) others[worker].emplace(game_, cache_, general_);
      try {
        attempt(worker == 0 ? *this : *others[worker], index, share);
      } catch (const LimitError&) {
        if (limits.control.stopped()) throw;  // perhaps by this error, which must not pass for the caller's stop
        cramped = true;
      }
    });
  }

  // Once a share of the memory has proved too little, the rest get all of it in turn, as single calls would.
  std::vector<Solution> solutions;
  for (size_t index = 0; index < states.size(); ++index) {
    try {
      if (!found[index] && !limits.control.stopped()) attempt(*this, index, limits);
    } catch (const LimitError& error) {
      throw LimitError(cat("in ", quote(states[index].position_text()), ", ", error.what()));
    }
    std::optional<Solution>& solution = found[index];
    if (!solution) break;
    solutions.push_back(std::move(*solution));
  }
  return solutions;
}

Census Solver::census(const State& state, const Limits& limits) { return method_->census(root_of(state), limits); }

}  // namespace playout::api
