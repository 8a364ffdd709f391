#include "api/state.hpp"

#include "api/deals.hpp"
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

auto kind_and_fields(View view) { return std::pair(std::move(view.kind), std::move(view.fields)); }

auto view(const State& state, std::optional<int> viewer) { return kind_and_fields(state.view(viewer)); }

auto preview(const State& state, int action) { return kind_and_fields(api::deals::preview(state, action)); }

State with_hands(const State& state, const std::vector<std::vector<py::str>>& hands) {
  Deal deal;
  for (const auto& hand : hands) std::ranges::transform(hand, std::back_inserter(deal.emplace_back()), &utf8);
  return api::deals::replace_hands(state, deal);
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
      .def("line_text", &State::line_text, py::arg("actions"))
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
      .def("threats", &State::threats, py::arg("player"))
      .def("undo", &State::undo)
      .def("history", &State::actions)
      .def("plies", &State::plies)
      .def("last_action", &State::last_action)
      .def("repetitions", &State::repetitions)
      .def("key", &State::key)
      .def("draw_counter", &State::draw_counter)
      .def("position_text", &State::position_text)
      .def("public_text", &State::public_text)
      .def("view", &view, py::arg("viewer"))
      .def("plies_left_in_deal", &api::deals::plies_left)
      .def("hands", &api::deals::hands)
      .def("with_hands", &with_hands, py::arg("hands"))
      .def("table_after", &preview, py::arg("action"))
      .def("observation", &observation, py::arg("player"));
}

}  // namespace playout::bindings
