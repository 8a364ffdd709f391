#include "bindings/bindings.hpp"

namespace playout::bindings {

void bind_arena(py::module_& /*module*/) {}

}  // namespace playout::bindings
