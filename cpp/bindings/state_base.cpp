// The base class of playout.State. It holds the methods that programs call at every move, written against
// the C API because pybind11's dispatch would take three times as long as they do.
#include <array>

#include "api/state.hpp"
#include "bindings/bindings.hpp"

namespace playout::bindings {
namespace {

struct StateBase {
  PyObject base;
  PyObject* native;   // a _core.State
  api::State* state;  // inside `native`
};

StateBase& unwrap(PyObject* self) { return *reinterpret_cast<StateBase*>(self); }

// An `__index__`, or a finalizer that an allocation sets off, may run within `body`.
PyObject* guarded(const auto& body) {
  return parking_at_exit([&]() -> PyObject* {
    try {
      return body().release().ptr();
    } catch (const std::exception&) {
      raise_current_exception();
      return nullptr;
    }
  });
}

int64_t action_from(const api::State& state, PyObject* argument) {
  int overflow = 0;
  const int64_t action = PyLong_AsLongLongAndOverflow(argument, &overflow);
  if (action == -1 && PyErr_Occurred() != nullptr) throw py::error_already_set();
  if (overflow != 0) state.refuse_action("beyond 64 bits");
  return action;
}

// The one argument of a method, given by position or as `action=`.
PyObject* action_argument(PyObject* const* arguments, Py_ssize_t positional, PyObject* keywords) {
  const Py_ssize_t named = keywords == nullptr ? 0 : PyTuple_GET_SIZE(keywords);
  if (positional + named != 1 ||
      (named == 1 && PyUnicode_CompareWithASCIIString(PyTuple_GET_ITEM(keywords, 0), "action") != 0)) {
    py::set_error(PyExc_TypeError, "expected one argument, the action");
    throw py::error_already_set();
  }
  return arguments[0];
}

// The state is set here and never again, so no instance is without one.
PyObject* create(PyTypeObject* type, PyObject* arguments, PyObject* /*keywords*/) {
  return guarded([&] {
    PyObject* native = PyTuple_GET_SIZE(arguments) > 0 ? PyTuple_GET_ITEM(arguments, 0) : Py_None;
    if (!py::isinstance<api::State>(native)) {
      py::set_error(PyExc_TypeError, "a State comes from Game.new_state or Game.parse");
      throw py::error_already_set();
    }
    auto* state = py::cast<api::State*>(native);
    py::object self = checked(type->tp_alloc(type, 0));
    unwrap(self.ptr()).native = Py_NewRef(native);
    unwrap(self.ptr()).state = state;
    return self;
  });
}

void destroy(PyObject* self) {
  PyTypeObject* type = Py_TYPE(self);
  Py_XDECREF(unwrap(self).native);
  type->tp_free(self);
  Py_DECREF(type);
}

PyObject* legal_actions(PyObject* self, PyObject* /*unused*/) {
  return guarded([&] {
    api::ActionList actions;
    unwrap(self).state->legal_actions(actions);
    py::object list = checked(PyList_New(actions.size()));
    for (int i = 0; i < actions.size(); ++i)
      PyList_SET_ITEM(list.ptr(), i, checked(PyLong_FromLong(actions[i])).release().ptr());
    return list;
  });
}

PyObject* apply(PyObject* self, PyObject* const* arguments, Py_ssize_t positional, PyObject* keywords) {
  return guarded([&] {
    api::State& state = *unwrap(self).state;
    state.apply(action_from(state, action_argument(arguments, positional, keywords)));
    return py::none();
  });
}

PyObject* move_text(PyObject* self, PyObject* const* arguments, Py_ssize_t positional, PyObject* keywords) {
  return guarded([&] {
    const api::State& state = *unwrap(self).state;
    return py::str(state.move_text(action_from(state, action_argument(arguments, positional, keywords))));
  });
}

PyObject* is_over(PyObject* self, void* /*unused*/) {
  return PyBool_FromLong(unwrap(self).state->result().over() ? 1 : 0);
}

PyObject* player(PyObject* self, void* /*unused*/) {
  const api::State& state = *unwrap(self).state;
  return state.result().over() ? Py_NewRef(Py_None) : PyLong_FromLong(state.mover());
}

PyObject* native(PyObject* self, void* /*unused*/) { return Py_NewRef(unwrap(self).native); }

PyCFunction as_method(auto* function) { return reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(function)); }

}  // namespace

// Each docstring opens with a signature, from which the stubs are generated.
void bind_state_base(py::module_& module) {
  static auto methods = std::to_array<PyMethodDef>({
      {"legal_actions", legal_actions, METH_NOARGS,
       "legal_actions(self) -> list[int]\n\nThe legal actions, ascending; none when the game is over."},
      {"apply", as_method(apply), METH_FASTCALL | METH_KEYWORDS,
       "apply(self, action: typing.SupportsIndex) -> None\n\nPlay an action, or raise IllegalMoveError."},
      {"move_text", as_method(move_text), METH_FASTCALL | METH_KEYWORDS,
       "move_text(self, action: typing.SupportsIndex) -> str\n\nThe text of a legal action."},
      {},
  });
  static auto properties = std::to_array<PyGetSetDef>({
      {"is_over", is_over, nullptr, "(self) -> bool\n\nWhether the game has ended.", nullptr},
      {"player", player, nullptr, "(self) -> int | None\n\nThe player to move; None when the game is over.", nullptr},
      {"_native", native, nullptr, "(self) -> State", nullptr},
      {},
  });
  auto slots = std::to_array<PyType_Slot>({
      {Py_tp_new, reinterpret_cast<void*>(create)},
      {Py_tp_dealloc, reinterpret_cast<void*>(destroy)},
      {Py_tp_methods, methods.data()},
      {Py_tp_getset, properties.data()},
      {},
  });
  PyType_Spec spec{"playout._core.StateBase", sizeof(StateBase), 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
                   slots.data()};
  module.attr("StateBase") = checked(PyType_FromSpec(&spec));
}

}  // namespace playout::bindings
