#include "api/solve.hpp"

#include "api/tables.hpp"
#include "base/abandon.hpp"
#include "bindings/bindings.hpp"

namespace playout::bindings {
namespace {

// `tick` is not called once the work is done, so that a time limit can't discard an answer.
auto solve_with_ticks(const Progress& tick, const auto& work) {
  Control control;
  decltype(work(control)) answer{};
  run_interruptibly(
      control, [&] { answer = work(control); },
      [&] {
        if (!tick.is_none()) tick(control.done(), control.total());
      });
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

// Paths come from the environment, so they need not be UTF-8.
py::bytes path_bytes(const std::string& path) { return {path}; }

void bind_solver(py::module_& module) {
  using api::Solver;
  // States are taken by value, since another thread may move the caller's.
  py::class_<Solver>(module, "Solver")
      .def(py::init<const api::Game&, bool>(), py::arg("game"), py::arg("general") = false)
      .def(
          "solve",
          [](Solver& solver, api::State state, bool moves, bool line, size_t memory, int threads,
             const Progress& tick) {
            const auto solve = [&](int workers, Control& control) {
              return solver.solve(state, moves, line, {memory, workers, control});
            };
            std::optional<api::Solution> quick = solve_if_quick([&](Control& control) { return solve(1, control); });
            const api::Solution found =
                quick ? std::move(*quick)
                      : solve_with_ticks(tick, [&](Control& control) { return solve(threads, control); });
            return std::tuple(found.verdict.value, found.verdict.plies, solved_moves(found.line),
                              solved_moves(found.moves));
          },
          py::arg("state"), py::arg("moves"), py::arg("line"), py::arg("memory"), py::arg("threads"), py::arg("tick"))
      .def(
          "census",
          [](Solver& solver, api::State state, size_t memory, const Progress& tick) {
            const Census found =
                solve_with_ticks(tick, [&](Control& control) { return solver.census(state, {memory, 1, control}); });
            return std::tuple(found.won, found.drawn, found.lost, found.longest_win);
          },
          py::arg("state"), py::arg("memory"), py::arg("tick"));
}

void bind_tables(py::module_& module) {
  module.attr("MAX_TABLE_PIECES") = api::most_table_pieces();
  module.def("probe_tables", &api::probe_tables, py::arg("state"));
  module.def(
      "table_files",
      [](const api::Game& game) {
        std::vector<std::tuple<std::string, py::bytes, int, uint64_t, uint64_t>> rows;
        for (const api::TableFile& file : api::table_files(game)) {
          rows.emplace_back(file.material, path_bytes(file.path), file.pieces, file.positions, file.bytes);
        }
        return rows;
      },
      py::arg("game"));
  module.def(
      "build_table",
      [](const api::Game& game, size_t place, int threads, const Progress& tick) {
        std::vector<std::pair<py::bytes, py::bytes>> files;
        const auto build = [&](Control& control) { return api::build_table(game, place, threads, control); };
        for (const auto& [path, contents] : solve_with_ticks(tick, build))
          files.emplace_back(path_bytes(path), contents);
        return files;
      },
      py::arg("game"), py::arg("place"), py::arg("threads"), py::arg("tick"));
  module.def(
      "summarize_table",
      [](const api::Game& game, size_t place, const Progress& tick) {
        const api::TableSummary found =
            solve_with_ticks(tick, [&](Control& control) { return api::summarize_table(game, place, control); });
        return std::tuple(found.won, found.drawn, found.lost, found.long_wins, found.longest_win, found.longest_from);
      },
      py::arg("game"), py::arg("place"), py::arg("tick"));
  module.def(
      "verify_table",
      [](const api::Game& game, size_t place, int threads, const Progress& tick) {
        solve_with_ticks(tick, [&](Control& control) {
          api::verify_table(game, place, threads, control);
          return true;
        });
      },
      py::arg("game"), py::arg("place"), py::arg("threads"), py::arg("tick"));
}

}  // namespace

void bind_solve(py::module_& module) {
  bind_solver(module);
  bind_tables(module);
}

}  // namespace playout::bindings
