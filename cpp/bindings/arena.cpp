#include "api/arena.hpp"

#include "bindings/bindings.hpp"

namespace playout::bindings {

void bind_arena(py::module_& module) {
  using api::FinishedGames;
  using api::Referee;

  py::class_<Referee>(module, "Referee")
      .def(py::init<api::Setup, uint64_t, int, int, bool, bool, py::bytes>(), py::arg("setup"), py::arg("seed"),
           py::arg("games_an_opening"), py::arg("opening_plies"), py::arg("calls_repetitions"),
           py::arg("calls_proven_draws"), py::arg("cache"))
      .def("opening", &Referee::opening, py::arg("number"))
      .def(
          "call", [](const Referee& referee, const api::State& state) { return static_cast<int>(referee.call(state)); },
          py::arg("state"))
      .def("seed_of_bots", &Referee::seed_of_bots, py::arg("number"))
      .def("seed_of_move", &Referee::seed_of_move, py::arg("number"), py::arg("ply"));

  py::class_<FinishedGames>(module, "FinishedGames")
      .def(py::init())
      .def(
          "add",
          [](FinishedGames& finished, uint64_t number, const api::State& last, int call) {
            finished.add(number, last, static_cast<api::Call>(call));
          },
          py::arg("number"), py::arg("last"), py::arg("call"))
      .def(
          "take",
          [](FinishedGames& finished, size_t most) {
            std::optional<std::tuple<uint64_t, Simulation, std::vector<std::string_view>>> taken;
            if (auto stretch = finished.take(most))
              taken.emplace(stretch->first, std::move(stretch->run), std::move(stretch->endings));
            return taken;
          },
          py::arg("most"));

  module.def(
      "play_games",
      [](const Referee& referee, std::vector<std::string> specs, std::vector<std::vector<int>> seatings, uint64_t first,
         uint64_t count, int threads, FinishedGames& finished, const Callback<py::object()>& tick) {
        const api::Lineup lineup{std::move(specs), std::move(seatings)};
        Control control;
        run_interruptibly(
            control, [&] { api::play_games(referee, lineup, first, count, threads, finished, control); },
            [&] { tick(); });
      },
      py::arg("referee"), py::arg("specs"), py::arg("seatings"), py::arg("first"), py::arg("count"), py::arg("threads"),
      py::arg("finished"), py::arg("tick"));

  module.def("require_room_to_record", &Recording::require_room, py::arg("games"), py::arg("plies_a_game"));
}

}  // namespace playout::bindings
