// The only ways in which the bindings let go of the GIL, or call Python code, which may let go of it.
//
// An interpreter that is exiting ends each daemon thread as it next takes the GIL, by unwinding its stack. In C++ that
// would run destructors without the GIL, and abort at the first `noexcept`. So such a thread is parked instead, until
// the process ends, as CPython does by itself from 3.14 on.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/typing.h>

#include <chrono>
#include <thread>

namespace playout::bindings {

namespace py = pybind11;

// Runs `call`, which must throw nothing itself, nor own a Python object while Python code runs.
// This is a destructor's work, since to catch that unwinding within another handler also aborts.
auto parking_at_exit(const auto& call) {
  struct Guard {
    bool returned = false;
    ~Guard() {
      while (!returned) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } guard;
  const auto result = call();
  guard.returned = true;
  return result;
}

// Takes over what a function of the C API returned, or throws its error.
inline py::object checked(PyObject* created) {
  if (created == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(created);
}

// Releases the GIL for its lifetime.
class WithoutGil {
 public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  // It never throws, but a `noexcept` function need not run the guard's destructor.
  ~WithoutGil() noexcept(false) { take_gil(); }  // NOLINT(bugprone-unsafe-to-allow-exceptions)

  // Takes the GIL back for `call`, which must suit `parking_at_exit`.
  auto with_gil(const auto& call) {
    take_gil();
    const auto result = parking_at_exit(call);
    thread_ = PyEval_SaveThread();
    return result;
  }

 private:
  void take_gil() const {
    parking_at_exit([&] { return PyEval_RestoreThread(thread_), true; });
  }

  PyThreadState* thread_ = PyEval_SaveThread();
};

template <class Signature>
using CallableOrNone = py::typing::Optional<py::typing::Callable<Signature>>;

// A Python function, or None, as an argument.
template <class Signature>
class Callback : public CallableOrNone<Signature> {
 public:
  using CallableOrNone<Signature>::CallableOrNone;

  // Whether it returned True. Throws what it raised.
  bool operator()(const auto&... arguments) const {
    if (this->is_none()) return false;
    const py::tuple packed = py::make_tuple(arguments...);
    const int answer = parking_at_exit([&] {
      PyObject* result = PyObject_CallObject(this->ptr(), packed.ptr());
      const int truth = result == nullptr ? -1 : static_cast<int>(result == Py_True);
      Py_XDECREF(result);  // which may run a finalizer
      return truth;
    });
    if (answer < 0) throw py::error_already_set();
    return answer == 1;
  }
};

}  // namespace playout::bindings

template <class Signature>
struct pybind11::detail::handle_type_name<playout::bindings::Callback<Signature>>
    : handle_type_name<playout::bindings::CallableOrNone<Signature>> {};
