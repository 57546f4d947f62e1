#include "handles.hpp"

namespace wf::python {
namespace {

using namespace nb::literals;

using PyField = On<const FlowField>;
using PyCache = On<FieldCache>;

struct PyFlow : PyField {
  explicit PyFlow(const On<FlowField>& made) : PyField{made.device, made.it}, own(made) {}
  On<FlowField> own;
};

struct DistanceView : PyField {};
struct DirectionView : PyField {};

std::vector<Goal> goals_from(const ArrayLike& cells, const ArrayLike& start) {
  const std::vector<Cell> places = cells_from(cells, "goals");
  const std::vector<int> starts = numbers_from(start, places.size(), "handicap");
  std::vector<Goal> goals(places.size());
  for (std::size_t i = 0; i < goals.size(); ++i) {
    if (starts[i] < 0) throw Error("handicap is " + std::to_string(starts[i]) + ", but must not be negative");
    goals[i] = {places[i], static_cast<Distance>(starts[i])};
  }
  return goals;
}

void solve_many(const std::vector<PyFlow>& fields, const PyCosts& costs, const std::vector<ArrayLike>& goals) {
  if (fields.size() != goals.size())
    throw Error("there are " + std::to_string(fields.size()) + " fields, but goals for " +
                std::to_string(goals.size()));
  const ArrayLike zero = nb::borrow<ArrayLike>(nb::int_(0));
  const auto all_goals = column(goals, [&](const ArrayLike& cells) { return goals_from(cells, zero); });
  std::vector<FieldRequest> requests;
  for (std::size_t i = 0; i < fields.size(); ++i) requests.push_back({*fields[i].own.it, *costs.it, all_goals[i]});
  const bool gpu = costs.device.it.backend() == Backend::cuda;
  const std::size_t slice = gpu ? 256 : 4 * static_cast<std::size_t>(costs.device.it.threads());
  for (std::size_t first = 0; first < requests.size(); first += slice, heed_signals()) {
    costs.device.run(
        [&] { solve_fields(std::span(requests).subspan(first, std::min(slice, requests.size() - first))); });
  }
}

}  // namespace

void bind_flow(nb::module_& module) {
  nb::class_<DistanceView> distances(module, "DistanceView", "A field's distances where they lie, for `from_dlpack`.");
  export_by_dlpack(distances, [](const DistanceView& self) { return self.it->distances_on_device(); });
  nb::class_<DirectionView> directions(module, "DirectionView",
                                       "A field's directions where they lie, for `from_dlpack`.");
  export_by_dlpack(directions, [](const DirectionView& self) { return self.it->directions_on_device(); });

  nb::class_<PyField>(module, "Field", "The distance from every cell to its nearest goal, and the way there.")
      .def_prop_ro("stale", [](const PyField& self) { return self.use(&FlowField::stale); })
      .def_prop_ro(
          "status", [](const PyField& self) { return to_string(self.use(&FlowField::summary).status); },
          "'ok', or 'too_far'.")
      .def_prop_ro("reached", [](const PyField& self) { return self.use(&FlowField::summary).reached; })
      .def(
          "distances",
          [](const PyField& self) { return to_numpy(self.use([](const FlowField& it) { return it.distances(); })); },
          "A copy, indexed [y, x]: CELL_DISTANCE to a cell of open ground, or NO_DISTANCE.")
      .def(
          "directions",
          [](const PyField& self) { return to_numpy(self.use([](const FlowField& it) { return it.directions(); })); },
          "A copy, indexed [y, x]: 0 to 7 clockwise from east, ARRIVED or NO_DIRECTION.")
      .def("distances_on_device", [](const PyField& self) { return DistanceView{self}; })
      .def("directions_on_device", [](const PyField& self) { return DirectionView{self}; })
      .def(
          "steer",
          [](const PyField& self, const ArrayLike& positions) {
            const std::vector<Cell> cells = cells_from(positions, "positions");
            std::vector<Direction> headings(cells.size());
            self.use([&](const FlowField& it) { it.steer(cells, headings); });
            return to_numpy(std::move(headings));
          },
          "positions"_a, "The direction at each row of (x, y). `STEPS[directions]` gives the steps.");

  nb::class_<PyFlow, PyField>(module, "FlowField", "A field that you solve.")
      .def(
          "__init__", [](PyFlow* self, const PyTerrain& terrain) { new (self) PyFlow(make_on<FlowField>(terrain)); },
          "terrain"_a)
      .def(
          "solve",
          [](PyFlow& self, const PyCosts& costs, const ArrayLike& cells, const ArrayLike& start) {
            const std::vector<Goal> goals = goals_from(cells, start);
            self.own.use([&](FlowField& it) { it.solve(*costs.it, goals); });
          },
          "costs"_a, "goals"_a, "handicap"_a = 0,
          "`goals` is one (x, y) or rows of them, and `handicap` one starting distance or one each.")
      .def(
          "solve_retreat",
          [](PyFlow& self, const PyCosts& costs, const PyLayer& threat, Influence bearable) {
            self.own.use([&](FlowField& it) { it.solve_retreat(*costs.it, *threat.it, bearable); });
          },
          "costs"_a, "threat"_a, "bearable"_a = 0);
  module.def("solve_fields", solve_many, "fields"_a, "costs"_a, "goals"_a,
             "Solves each field to its own goals, side by side.");
  module.def("step_of", step_of, "direction"_a);

  nb::class_<PyCache>(module, "FieldCache", "Lets all units with the same goal share one field.")
      .def(
          "__init__",
          [](PyCache* self, const PyCosts& costs, std::size_t capacity) {
            new (self) PyCache(make_on<FieldCache>(costs, capacity));
          },
          "costs"_a, "capacity"_a)
      .def(
          "to",
          [](PyCache& self, Cell goal) {
            return PyField{self.device, self.use([&](FieldCache& it) { return it.to(goal); })};
          },
          "goal"_a)
      .def("__len__", [](const PyCache& self) { return self.use(&FieldCache::size); });
}

}  // namespace wf::python
