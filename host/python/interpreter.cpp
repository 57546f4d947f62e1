#include "interpreter.hpp"

#include <chrono>
#include <exception>
#include <thread>

namespace wf::python {
namespace {

std::thread::id ending_thread;
std::terminate_handler earlier_handler = nullptr;

/// Python's unwinding is no C++ exception. Any other cause goes to the handler that was there before.
[[noreturn]] void park_or_terminate() {
  const bool stopped_by_python =
      Py_IsInitialized() == 0 && std::this_thread::get_id() != ending_thread && !std::current_exception();
  if (stopped_by_python) {
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
  }
  if (earlier_handler != nullptr) earlier_handler();
  std::abort();
}

void before_exit() {
  ending_thread = std::this_thread::get_id();
  if (std::get_terminate() != park_or_terminate) earlier_handler = std::set_terminate(park_or_terminate);
  // A stopped thread never releases its objects, which is no leak to report.
  if (nb::cast<int>(Function("threading", "active_count")()) > 1) nb::set_leak_warnings(false);
}

template <class Work>
auto hand_over(const Work& work) noexcept {
  return work();
}

nb::object checked(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

}  // namespace

void park_threads_at_exit() { Function("atexit", "register")(nb::cpp_function(before_exit)); }

void check_signals() {
  if (hand_over(PyErr_CheckSignals) != 0) throw nb::python_error();
}

Function::Function(const char* module, const char* name)
    : callable_(checked(hand_over([&] { return PyImport_ImportModule(module); })).attr(name)) {}

nb::object Function::call(const nb::tuple& arguments, nb::handle keywords) const {
  return checked(hand_over([&] { return PyObject_Call(callable_.ptr(), arguments.ptr(), keywords.ptr()); }));
}

}  // namespace wf::python
