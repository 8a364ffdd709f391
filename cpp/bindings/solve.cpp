#include "api/solve.hpp"

#include "api/prove.hpp"
#include "api/tables.hpp"
#include "base/abandon.hpp"
#include "base/memory.hpp"
#include "bindings/bindings.hpp"

namespace playout::bindings {
namespace {

// `tick` is not called once the work is done, so that a time limit can't discard an answer.
auto solve_with_ticks(const Progress& tick, const auto& work) {
  Control control;
  decltype(work(control)) answer{};
  run_interruptibly(control, [&] { answer = work(control); }, [&] { tick(control.done(), control.total()); });
  return answer;
}

// Most calls are a look-up or a few nodes, and cost less than a thread would. Under a control that is stopped from
// the start those finish, and anything longer gives up at its first check.
std::optional<api::Solution> solve_if_quick(const auto& work) {
  const WithoutGil released;
  Control control;
  control.stop();
  try {
    return work(control);
  } catch (const Abandoned&) {
    return std::nullopt;
  }
}

auto solved_moves(const std::vector<api::SolvedMove>& moves) {
  std::vector<std::tuple<std::string, int, int, int>> rows;
  rows.reserve(moves.size());
  for (const auto& move : moves) rows.emplace_back(move.text, move.action, move.verdict.value, move.verdict.plies);
  return rows;
}

auto row_of(const api::Solution& found) {
  return std::tuple(found.verdict.value, found.verdict.plies, solved_moves(found.line), solved_moves(found.moves),
                    found.seconds);
}

// Beyond this the system would kill the process.
size_t within_the_machine(size_t bytes) { return std::min(bytes, usable_memory() / 4 * 3); }

auto solve_all(api::Solver& solver, const std::vector<api::State>& states, bool moves, bool line, size_t memory,
               int threads, const CountWatcher& watcher) {
  Control control;
  std::atomic<uint64_t> solved = 0;
  std::vector<decltype(row_of({}))> rows;
  const auto work = [&] {
    const Limits limits{within_the_machine(memory), threads, control};
    std::ranges::transform(solver.solve_all(states, moves, line, limits, solved), std::back_inserter(rows), &row_of);
  };
  run_interruptibly(control, work, [&] {
    if (watcher(solved.load())) control.stop();
  });
  return rows;
}

void bind_solver(py::module_& module) {
  using api::Proof;
  using api::Solver;
  py::class_<Proof>(module, "Proof")
      .def_readonly("value", &Proof::value)
      .def_readonly("action", &Proof::action)
      .def_readonly("move", &Proof::move);
  // States are taken by value, since another thread may move the caller's.
  py::class_<Solver>(module, "Solver")
      .def(py::init<const api::Game&, const py::bytes&, bool>(), py::arg("game"), py::arg("cache"),
           py::arg("general") = false)
      .def(
          "solve",
          [](Solver& solver, api::State state, bool moves, bool line, size_t memory, int threads,
             const Progress& tick) {
            const auto solve = [&](int workers, Control& control) {
              return solver.solve(state, moves, line, {within_the_machine(memory), workers, control});
            };
            std::optional<api::Solution> quick = solve_if_quick([&](Control& control) { return solve(1, control); });
            const api::Solution found =
                quick ? std::move(*quick)
                      : solve_with_ticks(tick, [&](Control& control) { return solve(threads, control); });
            return row_of(found);
          },
          py::arg("state"), py::arg("moves"), py::arg("line"), py::arg("memory"), py::arg("threads"), py::arg("tick"))
      .def("solve_all", &solve_all, py::arg("states"), py::arg("moves"), py::arg("line"), py::arg("memory"),
           py::arg("threads"), py::arg("watcher"))
      .def(
          "prove",
          [](Solver& solver, api::State state, size_t memory, const Progress& tick) {
            return solve_with_ticks(tick, [&](Control& control) {
              return api::prove(solver, state, {within_the_machine(memory), 1, control});
            });
          },
          py::arg("state"), py::arg("memory"), py::arg("tick"))
      .def(
          "verify",
          [](Solver& solver, api::State state, const Proof& proof, int value, int action, size_t memory,
             const Progress& tick) {
            return solve_with_ticks(tick, [&](Control& control) {
              return api::verify(solver, state, {value, action, proof.strategy},
                                 {within_the_machine(memory), 1, control});
            });
          },
          py::arg("state"), py::arg("proof"), py::arg("value"), py::arg("action"), py::arg("memory"), py::arg("tick"))
      .def(
          "census",
          [](Solver& solver, api::State state, size_t memory, const Progress& tick) {
            const Census found = solve_with_ticks(
                tick, [&](Control& control) { return solver.census(state, {within_the_machine(memory), 1, control}); });
            return std::tuple(found.won, found.drawn, found.lost, found.longest_win);
          },
          py::arg("state"), py::arg("memory"), py::arg("tick"));
}

// Paths are bytes, since they need not be UTF-8.
void bind_tables(py::module_& module) {
  using api::EndgameTables;
  module.def(
      "probe_tables", [](const api::State& state, const py::bytes& cache) { return api::probe_tables(state, cache); },
      py::arg("state"), py::arg("cache"));
  py::class_<EndgameTables>(module, "EndgameTables")
      .def(py::init([](const api::Game& game, const py::bytes& cache) { return EndgameTables::of(game, cache); }),
           py::arg("game"), py::arg("cache"), py::keep_alive<1, 2>())
      .def("files",
           [](const EndgameTables& tables) {
             std::vector<std::tuple<std::string, py::bytes, int, uint64_t, bool>> rows;
             for (const api::TableFile& file : tables.files()) {
               rows.emplace_back(file.material, file.path, file.pieces, file.positions, file.wdl);
             }
             return rows;
           })
      .def(
          "build",
          [](const EndgameTables& tables, size_t place, int threads, const Progress& tick) {
            const auto files =
                solve_with_ticks(tick, [&](Control& control) { return tables.build(place, threads, control); });
            return std::vector<std::pair<py::bytes, py::bytes>>(files.begin(), files.end());
          },
          py::arg("place"), py::arg("threads"), py::arg("tick"))
      .def(
          "summarize",
          [](const EndgameTables& tables, size_t place) {
            const api::TableSummary found =
                solve_with_ticks(py::none(), [&](Control& control) { return tables.summarize(place, control); });
            return std::tuple(found.bytes, found.won, found.drawn, found.lost, found.long_wins, found.longest_win,
                              found.longest_from);
          },
          py::arg("place"))
      .def(
          "verify",
          [](const EndgameTables& tables, size_t place, uint64_t sample, uint64_t seed, int threads,
             const Progress& tick) {
            solve_with_ticks(tick, [&](Control& control) {
              tables.verify(place, sample, seed, threads, control);
              return true;
            });
          },
          py::arg("place"), py::arg("sample"), py::arg("seed"), py::arg("threads"), py::arg("tick"));
}

}  // namespace

void bind_solve(py::module_& module) {
  bind_solver(module);
  bind_tables(module);
}

}  // namespace playout::bindings
