#include "base/cpu.hpp"
#include "base/errors.hpp"
#include "base/parallel.hpp"
#include "bindings/bindings.hpp"

namespace playout::bindings {
namespace {

void raise_as_python(const Error& error) {
  // A shortened quotation can end in half a character.
  const std::string_view text = error.what();
  const auto message =
      py::reinterpret_steal<py::object>(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
  if (message) py::set_error(py::module_::import("playout._base.errors").attr(error.kind()), message);
}

}  // namespace

void raise_current_exception() {
  try {
    try {
      throw;
    } catch (const Error& error) {
      raise_as_python(error);
    }
  } catch (py::error_already_set& error) {
    error.restore();
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::exception& error) {
    py::set_error(PyExc_RuntimeError, error.what());
  }
}

std::string utf8(const py::str& text) {
  const auto bytes =
      py::reinterpret_steal<py::bytes>(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "backslashreplace"));
  if (!bytes) throw py::error_already_set();
  return bytes;
}

}  // namespace playout::bindings

PYBIND11_MODULE(_core, module) {
  using namespace playout;
  using namespace playout::bindings;

  prepare_to_throw();
  module.doc() = "The native core of playout. It is private: use the playout package.";
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Error&) {
      raise_current_exception();
    }
  });

  module.attr("VERSION") = PLAYOUT_VERSION;
  module.def("instruction_set", [] { return isa_name(active_isa()); });
  bind_game(module);
  bind_state(module);
  bind_state_base(module);
  bind_perft(module);
  bind_simulate(module);
  bind_batch(module);
  bind_search(module);
  bind_forest(module);
  bind_arena(module);
  bind_solve(module);
}
