#include "base/cpu.hpp"
#include "base/errors.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "bindings/bindings.hpp"

namespace playout::bindings {
namespace {

void raise_as_python(const Error& error) {
  // A shortened quotation can end in half a character.
  const std::string_view text = error.what();
  const py::object message = checked(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
  const py::object errors = checked(parking_at_exit([] { return PyImport_ImportModule("playout._base.errors"); }));
  const py::object kind = errors.attr(error.kind());
  parking_at_exit([&] { return py::set_error(kind, message), true; });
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
  return py::bytes(checked(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "backslashreplace")));
}

}  // namespace playout::bindings

PYBIND11_MODULE(_core, module) {
  using namespace playout;
  using namespace playout::bindings;

  prepare_to_throw();
  py::dtype::of<int8_t>();  // pybind11 finds NumPy on first use, with a guard of the GIL that is not safe at exit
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
  module.def("set_usable_memory", &set_usable_memory, py::arg("size"));
  module.def("take_last_kernel", [] { return isa_name(last_kernel_isa.exchange(Isa::kScalar)); });
  bind_game(module);
  bind_state(module);
  bind_state_base(module);
  bind_perft(module);
  bind_batch(module);
  bind_search(module);
  bind_run(module);
  bind_forest(module);
  bind_replay(module);
  bind_solve(module);
}
