#include "api/forest.hpp"

#include "bindings/bindings.hpp"

namespace playout::bindings {
namespace {

using api::Forest;

std::optional<size_t> gather(Forest& forest, Array<int8_t>& observations, Array<bool>& masks) {
  check_size(observations, forest.size(), forest.game().observation_size());
  check_size(masks, forest.size(), forest.game().num_actions());
  int8_t* planes = observations.mutable_data();
  auto* flags = reinterpret_cast<int8_t*>(masks.mutable_data());
  const WithoutGil released;
  return forest.gather(planes, flags);
}

void absorb(Forest& forest, const Array<float>& priors, const Array<float>& values) {
  check_size(priors, forest.waiting(), forest.game().num_actions());
  check_size(values, forest.waiting(), forest.game().num_players());
  const WithoutGil released;
  forest.absorb(priors.data(), values.data());
}

void add_visits(const Forest& forest, Array<std::int32_t>& visits) {
  check_size(visits, forest.size(), forest.game().num_actions());
  forest.add_visits(visits.mutable_data());
}

}  // namespace

void bind_forest(py::module_& module) {
  py::class_<Forest>(module, "Forest")
      .def(py::init<const api::Game&, const std::vector<api::State>&, uint32_t, float>(), py::arg("game"),
           py::arg("roots"), py::arg("simulations"), py::arg("exploration"))
      .def("gather", &gather, exact("observations"), exact("masks"))
      .def("absorb", &absorb, exact("priors"), exact("values"))
      .def("add_visits", &add_visits, exact("visits"));
}

}  // namespace playout::bindings
