#include "bindings/bindings.hpp"

namespace playout::bindings {

void bind_solve(py::module_& /*module*/) {}

}  // namespace playout::bindings
