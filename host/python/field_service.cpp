#include "flow.hpp"

namespace wf::python {
namespace {

using namespace nb::literals;

using PyFieldService = On<FieldService>;

struct PyFieldResult {
  Ticket ticket;
  PyFlow field;
};

Ticket request_field(const FieldKeywords<ArrayLike>& keywords, PyFieldService& self, const ArrayLike& cells,
                     const ArrayLike& start) {
  const std::vector<Goal> goals = goals_from(cells, start);
  const OptionInput input(keywords);
  return self.use([&](FieldService& it) { return it.request(goals, input.options()); });
}

/// It waits without the device's lock, so that other threads can use the device meanwhile.
template <std::vector<FieldResult> (FieldService::*Results)()>
std::vector<PyFieldResult> deliver_fields(PyFieldService& self) {
  std::vector<PyFieldResult> results;
  for (FieldResult& result : without_gil([&] { return (*self.it.*Results)(); }))
    results.push_back({result.ticket, PyFlow({self.device, std::make_shared<FlowField>(std::move(result.field))})});
  return results;
}

}  // namespace

void bind_field_service(nb::module_& module) {
  nb::class_<PyFieldResult>(module, "FieldResult")
      .def_ro("ticket", &PyFieldResult::ticket)
      .def_ro("field", &PyFieldResult::field, "If the costs have changed since the request, it is stale: repair it.");

  nb::class_<PyFieldService> service(module, "FieldService", "Solves flow fields on threads of its own.");
  service
      .def(
          "__init__",
          [](PyFieldService* self, const PyCosts& costs, int threads, int lockstep_ticks, bool any_angle) {
            new (self) PyFieldService(
                make_on<FieldService>(costs, ServiceOptions{threads, lockstep_ticks}, FlowOptions{any_angle}));
          },
          "costs"_a, nb::kw_only(), "threads"_a = 1, "lockstep_ticks"_a = 0, "any_angle"_a = false)
      .def(
          "cancel", [](PyFieldService& self, Ticket ticket) { return self.it->cancel(ticket); }, "ticket"_a)
      .def("tick", deliver_fields<&FieldService::tick>, "The fields that are due. After a SearchError, call it again.")
      .def("finish", deliver_fields<&FieldService::finish>, "Waits for all requests so far.");
  def_with_field_options(service, "request", request_field,
                         "Returns a ticket. It is solved on the costs as they are now, as by `FlowField.solve`.",
                         "goals"_a, "handicap"_a = 0);
}

}  // namespace wf::python
