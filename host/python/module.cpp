#include "handles.hpp"

using namespace wf;
using namespace wf::python;

NB_MODULE(_core, module) {
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const SearchError& error) {
      const nb::object raised = Function("warfield._errors", "SearchError")(error.what(), error.ticket());
      PyErr_SetObject(raised.type().ptr(), raised.ptr());
    } catch (const Error& error) {
      PyObject* const by_cause[] = {PyExc_ValueError, PyExc_RuntimeError, PyExc_OSError, PyExc_MemoryError};
      PyErr_Format(by_cause[static_cast<int>(error.cause())], "%s", error.what());
    }
  });
  park_threads_at_exit();
  module.def("version", version);
  module.attr("WALL") = kWall;
  module.attr("CELL_DISTANCE") = kCellDistance;
  module.attr("NO_DISTANCE") = kNoDistance;
  module.attr("ARRIVED") = kArrived;
  module.attr("TAKE_LINK") = kTakeLink;
  module.attr("NO_DIRECTION") = kNoDirection;
  module.attr("NO_LINK") = kNoLink;
  module.attr("NOBODY") = kNobody;
  bind_terrain(module);
  bind_layers(module);
  bind_flow(module);
  bind_field_service(module);
  bind_paths(module);
  bind_crowd(module);
  bind_tactics(module);
  bind_zones(module);
  bind_battle(module);
}
