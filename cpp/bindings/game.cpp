#include "api/game.hpp"

#include "bindings/bindings.hpp"

namespace playout::bindings {
namespace {

void bind_variants(py::module_& module) {
  using checkers::Priority;
  using checkers::Variant;

  py::class_<Variant>(module, "Variant")
      .def_readonly("name", &Variant::name)
      .def_readonly("kings_fly", &Variant::kings_fly)
      .def_readonly("men_capture_backwards", &Variant::men_capture_backwards)
      .def_readonly("crowned_in_passing", &Variant::crowned_in_passing)
      .def_property_readonly("king_first",
                             [](const Variant& variant) { return variant.priority == Priority::kKingFirst; })
      .def_property_readonly("most_pieces",
                             [](const Variant& variant) { return variant.priority == Priority::kMostPieces; })
      .def_readonly("numbered_squares", &Variant::numbered_squares)
      .def_readonly("weights", &Variant::weights)
      .def_property_readonly("spec", &Variant::spec)
      .def_property_readonly("starts", [](const Variant& variant) { return checkers::kColourNames[variant.starts]; })
      .def_property_readonly("game_type", [](const Variant& variant) { return variant.pdn.game_type; })
      .def_property_readonly("capture_separator", [](const Variant& variant) { return variant.pdn.capture_separator; })
      .def_property_readonly("guessed", [](const Variant& variant) { return variant.pdn.guessed; });
  module.def("checkers_variants", [] { return std::vector(checkers::kVariants.begin(), checkers::kVariants.end()); });
}

}  // namespace

void bind_game(py::module_& module) {
  using api::Game;

  py::class_<Option>(module, "Option")
      .def_readonly("name", &Option::name)
      .def_readonly("value", &Option::value)
      .def_readonly("default", &Option::fallback)
      .def_readonly("range", &Option::range)
      .def_readonly("help", &Option::help);

  bind_variants(module);
  module.attr("CUBE_MARKS") = kCubeMarks;
  py::class_<Facts>(module, "Facts")
      .def_property_readonly("seat_names", [](const Facts& facts) { return facts.seats.names; })
      .def_property_readonly("seat_tags", [](const Facts& facts) { return facts.seats.tags; })
      .def_readonly("fewest_players", &Facts::fewest_players)
      .def_readonly("most_players", &Facts::most_players)
      .def_readonly("opening_plies", &Facts::opening_plies)
      .def_readonly("longest_game", &Facts::longest_game)
      .def_readonly("repetition_draws", &Facts::repetition_draws)
      .def_readonly("has_tables", &Facts::has_tables)
      .def_readonly("has_pdn", &Facts::has_pdn)
      .def_readonly("hides_information", &Facts::hides_information)
      .def_readonly("scores_points", &Facts::scores_points)
      .def_readonly("has_deals", &Facts::has_deals);

  py::class_<Game>(module, "Game")
      .def(py::init([](const py::str& spec, const Overrides& overrides) {
             return Game::load(utf8(spec), settings_of(overrides));
           }),
           py::arg("spec"), py::arg("overrides"))
      .def_static("names", &Game::names)
      .def("spec", &Game::spec, py::arg("full"))
      .def_property_readonly("name", &Game::name)
      .def_property_readonly("options", &Game::options, py::return_value_policy::copy)
      .def_property_readonly("num_players", &Game::num_players)
      .def_property_readonly("num_actions", &Game::num_actions)
      .def_property_readonly("observation_shape", &Game::observation_shape)
      .def_property_readonly("facts", &Game::facts);
}

}  // namespace playout::bindings
