#include "api/game.hpp"

#include "bindings/bindings.hpp"

namespace playout::bindings {

void bind_game(py::module_& module) {
  using api::Game;

  py::class_<Option>(module, "Option")
      .def_readonly("name", &Option::name)
      .def_readonly("value", &Option::value)
      .def_readonly("default", &Option::fallback)
      .def_readonly("range", &Option::range)
      .def_readonly("help", &Option::help);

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
      .def_property_readonly("hides_information", &Game::hides_information)
      .def_property_readonly("scores_points", &Game::scores_points);
}

}  // namespace playout::bindings
