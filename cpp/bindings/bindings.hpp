// What the binding files share. The Python layer checks numbers against their ranges before they get here.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <functional>
#include <memory>
#include <vector>

#include "base/control.hpp"
#include "base/errors.hpp"
#include "bindings/interpreter.hpp"
#include "game/options.hpp"

namespace playout::bindings {

void bind_game(py::module_& module);
void bind_state(py::module_& module);
void bind_state_base(py::module_& module);
void bind_perft(py::module_& module);
void bind_batch(py::module_& module);
void bind_search(py::module_& module);
void bind_forest(py::module_& module);
void bind_run(py::module_& module);
void bind_replay(py::module_& module);
void bind_solve(py::module_& module);

// Sets the Python error that stands for the exception being handled.
void raise_current_exception();

// Called every 20 ms with the units done and expected. It may raise, which stops the work.
using Progress = Callback<py::object(py::int_, py::int_)>;

// Called every 20 ms with the items that are finished. True stops the work, and keeps those.
using CountWatcher = Callback<bool(py::int_)>;

// Runs `work` on a thread of its own, and waits for it without the GIL. Every 20 ms it checks for signals and
// calls `tick`, with the GIL. If either raises, it stops `control`, waits for the work and passes the error on.
void run_interruptibly(Control& control, const std::function<void()>& work, const std::function<void()>& tick);

// The same on the caller's own thread, which spares short work the 70 µs of another. The work must often call the
// function that it is given, unless that is empty.
using PollingWork = std::function<void(const std::function<void()>& poll)>;
void run_polling(Control& control, const PollingWork& work, const std::function<void()>& tick);

// A str as UTF-8. Lone surrogates, which a terminal's bad bytes turn into, come out as escapes.
std::string utf8(const py::str& text);

// Options given as keywords.
using Overrides = std::vector<std::pair<py::str, py::str>>;

inline Settings settings_of(const Overrides& overrides) {
  Settings settings;
  for (const auto& [key, value] : overrides) settings.emplace_back(utf8(key), utf8(value));
  return settings;
}

template <class T>
using Array = py::array_t<T, py::array::c_style>;

// An argument that is an Array already. To convert one, NumPy could run Python code or let go of the GIL.
inline py::arg exact(const char* name) { return py::arg(name).noconvert(); }

inline void check_size(const py::array& array, size_t rows, size_t row_size) {
  if (static_cast<size_t>(array.size()) != rows * row_size) throw OptionError("an array has the wrong size");
}

// Hands a vector's memory to NumPy.
template <class T>
py::array_t<T> to_array(std::vector<T> values) {
  auto kept = std::make_unique<std::vector<T>>(std::move(values));
  const py::capsule owner(kept.get(), [](void* vector) { delete static_cast<std::vector<T>*>(vector); });
  const std::vector<T>& owned = *kept.release();
  return py::array_t<T>(static_cast<py::ssize_t>(owned.size()), owned.data(), owner);
}

}  // namespace playout::bindings
