// The ways in which the extension hands over to the interpreter: releasing the GIL, and calling Python code.
//
// When Python ends, it stops each daemon thread at the moment when the thread next wants the GIL, by unwinding its
// stack. Our frames must not be unwound, since they would release Python objects without the GIL. So each handover is
// in a `noexcept` function, as nanobind's own are, and `park_threads_at_exit` turns the abort that would follow into a
// sleep until the process ends.
#pragma once

#include <nanobind/nanobind.h>

namespace nb = nanobind;

namespace wf::python {

/// Call it once, when the module is imported.
void park_threads_at_exit();

template <class Work>
auto without_gil(const Work& work) {
  const nb::gil_scoped_release released;
  return work();
}

/// Raises what a signal's handler raises, such as `KeyboardInterrupt`. Long work calls it between slices.
void check_signals();

/// A Python callable. Call Python code only through this, and never while holding a lock.
class Function {
 public:
  explicit Function(nb::handle callable) : callable_(nb::borrow(callable)) {}
  Function(const char* module, const char* name);

  template <class... Arguments>
  nb::object operator()(Arguments&&... arguments) const {
    return call(nb::make_tuple(std::forward<Arguments>(arguments)...), {});
  }
  [[nodiscard]] nb::object with_keywords(const nb::dict& keywords) const { return call(nb::tuple(), keywords); }

 private:
  [[nodiscard]] nb::object call(const nb::tuple& arguments, nb::handle keywords) const;

  nb::object callable_;
};

}  // namespace wf::python
