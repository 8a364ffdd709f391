#include "api/simulate.hpp"

#include <map>

#include "bindings/bindings.hpp"

namespace playout::bindings {

void bind_simulate(py::module_& module) {
  using api::Setup;

  py::class_<Setup>(module, "Setup")
      .def(py::init<api::Game, std::optional<api::State>, std::optional<int>>(), py::arg("game"), py::arg("state"),
           py::arg("viewpoint"))
      .def("first_state", &Setup::first_state, py::arg("seed"), py::arg("number"));

  py::class_<Simulation>(module, "Simulation")
      .def("by_winners", [](const Simulation& run) { return run.tally.by_winners; })
      .def("by_length", [](const Simulation& run) { return run.tally.by_length; })
      .def("points", [](const Simulation& run) { return run.tally.points; })
      .def("by_outcome",
           [](const Simulation& run) {
             std::map<std::string_view, uint64_t> counts;
             for (size_t outcome = 0; outcome < kOutcomeNames.size(); ++outcome) {
               if (run.tally.by_outcome[outcome] > 0) counts[kOutcomeNames[outcome]] = run.tally.by_outcome[outcome];
             }
             return counts;
           })
      .def("take_recording", [](Simulation& run) {
        Recording taken = std::exchange(run.recording, {});
        return std::tuple(to_array(std::move(taken.actions)), to_array(std::move(taken.offsets)),
                          to_array(std::move(taken.winners)));
      });

  module.def(
      "simulate",
      [](const Setup& setup, uint64_t seed, uint64_t first, uint64_t count, int threads, bool record,
         const Progress& progress) {
        Control control;
        Simulation run;
        run_with_progress(
            control, [&] { run = api::simulate(setup, {seed, first, count}, threads, record, control); }, progress);
        return run;
      },
      py::arg("setup"), py::arg("seed"), py::arg("first"), py::arg("count"), py::arg("threads"), py::arg("record"),
      py::arg("progress"));
}

}  // namespace playout::bindings
