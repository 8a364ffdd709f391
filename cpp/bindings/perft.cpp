#include "api/perft.hpp"

#include "algo/perft.hpp"
#include "bindings/bindings.hpp"

namespace playout::bindings {

void bind_perft(py::module_& module) {
  module.attr("MAX_PERFT_DEPTH") = kMaxPerftDepth;
  module.def(
      "perft",
      [](const std::vector<api::State>& roots, int depth, int threads, size_t hash_mb, const Progress& progress) {
        Control control;
        std::vector<uint64_t> counts;
        const auto report = [&] { progress(control.done(), control.total()); };
        run_interruptibly(control, [&] { counts = api::perft(roots, depth, threads, hash_mb, control); }, report);
        report();
        return counts;
      },
      py::arg("roots"), py::arg("depth"), py::arg("threads"), py::arg("hash_mb"), py::arg("progress"));
}

}  // namespace playout::bindings
