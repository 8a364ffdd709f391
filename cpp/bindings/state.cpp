#include "api/state.hpp"

#include "bindings/bindings.hpp"

namespace playout::bindings {
namespace {

using api::State;

py::array_t<bool> legal_mask(const State& state) {
  py::array_t<bool> mask(state.game().num_actions());
  state.write_mask(reinterpret_cast<int8_t*>(mask.mutable_data()));
  return mask;
}

py::array_t<int8_t> observation(const State& state, int player) {
  py::array_t<int8_t> planes(state.game().observation_shape());
  state.observe(player, planes.mutable_data());
  return planes;
}

Strings legal_moves(const State& state) {
  api::ActionList actions;
  state.legal_actions(actions);
  Strings moves;
  for (const int action : actions) moves.push_back(state.move_text(action));
  return moves;
}

auto view(const State& state, std::optional<int> viewer) {
  View seen = state.view(viewer);
  return std::pair(std::move(seen.kind), std::move(seen.fields));
}

}  // namespace

void bind_state(py::module_& module) {
  py::class_<State>(module, "State")
      .def_static("start", &State::start, py::arg("game"), py::arg("seed"))
      .def_static(
          "parse",
          [](const api::Game& game, const py::str& text, uint64_t seed) {
            return State::parse(game, utf8(text), seed);
          },
          py::arg("game"), py::arg("text"), py::arg("seed"))
      .def("copy", [](const State& state) { return state; })
      .def("origin", &State::origin)
      .def("resample", &State::resample, py::arg("player"), py::arg("seed"))
      .def("equals", &State::operator==, py::arg("other"))
      .def("mover", &State::mover)
      .def("outcome", [](const State& state) { return kOutcomeNames[static_cast<size_t>(state.result().outcome)]; })
      .def("winners", [](const State& state) { return state.result().winners; })
      .def("returns", &State::returns)
      .def("scores", &State::scores)
      .def("legal_mask", &legal_mask)
      .def("legal_moves", &legal_moves)
      .def(
          "action_of", [](const State& state, const py::str& move) { return state.action_of(utf8(move)); },
          py::arg("move"))
      .def("undo", &State::undo)
      .def("history", &State::history)
      .def("repetitions", &State::repetitions)
      .def("key", &State::key)
      .def("draw_counter", &State::draw_counter)
      .def("position_text", &State::position_text)
      .def("public_text", &State::public_text)
      .def("view", &view, py::arg("viewer"))
      .def("observation", &observation, py::arg("player"));
}

}  // namespace playout::bindings
