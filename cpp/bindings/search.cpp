#include "bindings/bindings.hpp"

namespace playout::bindings {

void bind_search(py::module_& /*module*/) {}

}  // namespace playout::bindings
