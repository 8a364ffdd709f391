#include "api/runs/run.hpp"

#include "bindings/bindings.hpp"

namespace playout::bindings {
namespace {

using api::LiveGame;
using api::Part;
using api::Run;

void bind_part(py::module_& module) {
  module.attr("OUTCOMES") = py::tuple(py::cast(kOutcomeNames));
  py::class_<Part>(module, "Part")
      .def_readonly("first", &Part::first)
      .def("tally",
           [](const Part& part) {
             const Tally& tally = part.games.tally;
             return std::tuple(tally.by_winners, tally.by_outcome, tally.by_length, tally.points);
           })
      .def("keys", [](const Part& part) { return py::array_t(std::ssize(part.keys), part.keys.data()); })
      .def("stats",
           [](const Part& part) {
             const std::array<size_t, 2> shape{part.stats.size(), api::StatsRow().size()};
             return py::array_t(shape, reinterpret_cast<const double*>(part.stats.data()));
           })
      .def("recording", [](const py::object& self) {
        const Recording& games = self.cast<const Part&>().games.recording;
        const auto view = [&](const auto& values) { return py::array_t(std::ssize(values), values.data(), self); };
        return std::tuple(view(games.actions), view(games.offsets), view(games.winners), view(games.outcomes));
      });
}

void bind_plan(py::module_& module) {
  using api::Setup;
  py::class_<Setup>(module, "Setup")
      .def(py::init<api::Game, std::optional<api::State>, std::optional<int>>(), py::arg("game"), py::arg("state"),
           py::arg("viewpoint"))
      .def("first_state", &Setup::first_state, py::arg("seed"), py::arg("number"));

  py::class_<Variety>(module, "Variety")
      .def(py::init<uint32_t, uint64_t>(), py::arg("opening_plies"), py::arg("epsilon"));

  py::class_<api::GameClock>(module, "GameClock")
      .def(py::init<double, double>(), py::arg("seconds"), py::arg("increment"))
      .def_readonly("seconds", &api::GameClock::seconds)
      .def_readonly("increment", &api::GameClock::increment)
      .def("allotment", &api::GameClock::allotment);

  py::class_<api::Adjudication>(module, "Adjudication")
      .def(py::init<std::optional<double>, std::optional<double>, int, size_t>(), py::arg("win"), py::arg("draw"),
           py::arg("moves"), py::arg("draw_from"));

  py::class_<api::Plan>(module, "Plan")
      .def(py::init<Setup, uint64_t, std::vector<std::vector<int>>, int, std::vector<api::State>, int, Variety,
                    std::optional<api::GameClock>, bool, bool, py::bytes, std::optional<api::Adjudication>, bool>(),
           py::arg("setup"), py::arg("seed"), py::arg("seatings"), py::arg("games_an_opening"), py::arg("openings"),
           py::arg("opening_plies"), py::arg("variety"), py::arg("clock"), py::arg("repetition_draws"),
           py::arg("proven_draws"), py::arg("cache"), py::arg("adjudication"), py::arg("keeps_stats"));

  py::class_<api::Openings>(module, "Openings")
      .def(py::init<const api::Plan&>(), py::arg("plan"), py::keep_alive<1, 2>())
      .def("of_game", &api::Openings::of_game, py::arg("number"), py::call_guard<WithoutGil>());
}

api::Roots roots_of_games(const std::vector<LiveGame*>& games) {
  api::Roots roots;
  roots.all.reserve(games.size());
  for (const LiveGame* game : games) roots.all.push_back({game->state(), game->seed_of_move()});
  return roots;
}

// Each move took `seconds`. The games are handed back.
void play_all(Run& run, const std::vector<LiveGame*>& games, const std::vector<int64_t>& actions, double seconds,
              const std::vector<double>& nodes, const std::vector<double>& values) {
  for (size_t index = 0; index < games.size(); ++index) {
    games[index]->play(actions.at(index), {seconds, NAN, nodes.at(index), values.at(index)});
    run.referee().hand_back(*games[index]);
  }
}

}  // namespace

void bind_run(py::module_& module) {
  bind_part(module);
  bind_plan(module);
  module.def("require_room_to_record", &Recording::require_room, py::arg("games"), py::arg("plies_a_game"));

  // A game belongs to its run, and is the caller's only from `next_batch` until it is handed back.
  py::class_<LiveGame>(module, "LiveGame")
      .def("turn",
           [](const LiveGame& game) {
             return std::tuple(game.player_to_move(), game.slot(), game.number(), game.state().mover(), game.state(),
                               game.seed_of_move(), game.clocks());
           })
      .def("player", &LiveGame::player_to_move)
      .def("number", &LiveGame::number)
      .def("seed", &LiveGame::seed)
      .def(
          "play",
          [](LiveGame& game, int64_t action, double seconds, double depth, double nodes, double value) {
            game.play(action, {seconds, depth, nodes, value});
          },
          py::arg("action"), py::arg("seconds"), py::arg("depth"), py::arg("nodes"), py::arg("value"))
      .def(
          "forfeit", [](LiveGame& game, uint8_t outcome) { game.forfeit(static_cast<Outcome>(outcome)); },
          py::arg("outcome"));

  py::class_<Run>(module, "Run")
      .def(py::init([](api::Plan plan, Run::Specs specs, uint64_t first, uint64_t count, size_t threads,
                       size_t games_at_once, uint64_t largest_part, bool record, const std::vector<int>& aside) {
             return std::make_unique<Run>(std::move(plan), std::move(specs),
                                          api::Assignment{first, count, threads, games_at_once, largest_part, record},
                                          aside);
           }),
           py::arg("plan"), py::arg("specs"), py::arg("first"), py::arg("count"), py::arg("threads"),
           py::arg("games_at_once"), py::arg("largest_part"), py::arg("record"), py::arg("aside"))
      .def("next_batch", &Run::next_batch, py::return_value_policy::reference, py::call_guard<WithoutGil>())
      .def("next_aside", &Run::next_aside, py::return_value_policy::reference, py::call_guard<WithoutGil>())
      .def("stays_aside", &Run::stays_aside, py::arg("game"))
      .def(
          "hand_back", [](Run& run, LiveGame& game) { run.referee().hand_back(game); }, py::arg("game"))
      .def_static("roots", &roots_of_games, py::arg("games"))
      .def("play_all", &play_all, py::arg("games"), py::arg("actions"), py::arg("seconds"), py::arg("nodes"),
           py::arg("values"), py::call_guard<WithoutGil>())
      // Ctrl-C could drop a list that was returned, but not one that the caller holds already.
      .def(
          "collect",
          [](Run& run, py::typing::List<Part> parts, bool all) {
            const bool over = run.referee().over();
            for (Part& part : run.referee().take_finished(all)) parts.append(std::move(part));
            return over;
          },
          py::arg("parts"), py::arg("all"))
      .def("stop", &Run::stop, py::call_guard<WithoutGil>());
}

}  // namespace playout::bindings
