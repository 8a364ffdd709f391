#include "api/batch.hpp"

#include "bindings/bindings.hpp"

namespace playout::bindings {
namespace {

using api::Batch;

template <class T>
T* rows(const Batch& batch, Array<T>& array, size_t row) {
  check_size(array, batch.size(), row);
  return array.mutable_data();
}

BatchViews views_of(const Batch& batch, Array<int8_t>& observations, Array<bool>& masks, Array<int8_t>& players) {
  return {rows(batch, observations, batch.game().observation_size()),
          reinterpret_cast<int8_t*>(rows(batch, masks, batch.game().num_actions())), rows(batch, players, 1)};
}

void show(const Batch& batch, Array<int8_t>& observations, Array<bool>& masks, Array<int8_t>& players) {
  const BatchViews views = views_of(batch, observations, masks, players);
  const WithoutGil released;
  batch.show(views);
}

void step(Batch& batch, const Array<int64_t>& actions, const std::optional<Array<bool>>& chosen,
          Array<int8_t>& observations, Array<bool>& masks, Array<int8_t>& players, Array<float>& returns,
          Array<bool>& done, Array<bool>& truncated) {
  check_size(actions, batch.size(), 1);
  if (chosen) check_size(*chosen, batch.size(), 1);
  const BatchActions input{actions.data(), chosen ? chosen->data() : nullptr};
  const BatchViews views = views_of(batch, observations, masks, players);
  const StepViews outcome{rows(batch, returns, batch.game().num_players()), rows(batch, done, 1),
                          rows(batch, truncated, 1)};
  const WithoutGil released;
  batch.step(input, views, outcome);
}

Array<int64_t> random_actions(const Batch& batch, uint64_t round) {
  Array<int64_t> actions(static_cast<py::ssize_t>(batch.size()));
  int64_t* out = actions.mutable_data();
  {
    const WithoutGil released;
    batch.random_actions(round, out);
  }
  return actions;
}

Array<float> scores(Batch& batch) {
  Array<float> values({batch.size(), static_cast<size_t>(batch.game().num_players())});
  batch.write_scores(values.mutable_data());
  return values;
}

}  // namespace

void bind_batch(py::module_& module) {
  const auto out = [](const char* name) { return py::arg(name).noconvert(); };
  py::class_<Batch>(module, "Batch")
      .def(py::init<const api::Game&, size_t, uint64_t, int>(), py::arg("game"), py::arg("size"), py::arg("seed"),
           py::arg("threads"))
      .def("show", &show, out("observations"), out("masks"), out("players"))
      .def("step", &step, py::arg("actions"), py::arg("chosen"), out("observations"), out("masks"), out("players"),
           out("returns"), out("done"), out("truncated"))
      .def("random_actions", &random_actions, py::arg("round"))
      .def("scores", &scores)
      .def(
          "restart",
          [](Batch& batch, const std::vector<size_t>& indices) {
            for (const size_t index : indices) batch.restart(index);
          },
          py::arg("indices"))
      .def("state", &Batch::state, py::arg("index"), py::arg("final"))
      .def("set_state", &Batch::set_state, py::arg("index"), py::arg("final"), py::arg("state"))
      .def("restarts", [](Batch& batch) { return std::vector(batch.restarts().begin(), batch.restarts().end()); })
      .def(
          "set_restarts",
          [](Batch& batch, const std::vector<uint64_t>& counts) {
            std::copy_n(counts.begin(), std::min(counts.size(), batch.size()), batch.restarts().begin());
          },
          py::arg("counts"));
}

}  // namespace playout::bindings
