#include "dlpack.hpp"
#include "dlpack_export.hpp"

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

/// One field's goals, on the host unless the caller gave an array on the GPU.
class GoalInput {
 public:
  GoalInput(const PyDevice& device, const ArrayLike& cells, const ArrayLike& start) : device_(device) {
    if (lies_on(device, cells) || lies_on(device, start)) {
      columns_.emplace(device, cells, "goals").add(start, "handicap");
    } else {
      on_host_ = goals_from(cells, start);
    }
  }

  /// Call it under the device's lock. `slot` is the field's place in its batch.
  [[nodiscard]] FieldRequest request(const PyFlow& field, const PyCosts& costs, std::size_t slot) const {
    if (!columns_) return {*field.own.it, *costs.it, on_host_};
    std::vector<DeviceArray<Goal>>& packed = device_.staging->goals;
    while (packed.size() <= slot) packed.emplace_back(device_.it);
    return {*field.own.it, *costs.it, {}, columns_->pack_goals(packed[slot])};
  }

 private:
  const PyDevice& device_;
  std::vector<Goal> on_host_;
  std::optional<InputColumns> columns_;
};

void solve_one(PyFlow& self, const PyCosts& costs, const ArrayLike& cells, const ArrayLike& start) {
  const GoalInput goals(self.device, cells, start);
  self.own.use([&](FlowField& it) {
    const FieldRequest request = goals.request(self, costs, 0);
    request.device_goals ? it.solve(*costs.it, *request.device_goals) : it.solve(*costs.it, request.goals);
  });
}

void solve_many(const std::vector<PyFlow>& fields, const PyCosts& costs, const std::vector<ArrayLike>& goals) {
  if (fields.size() != goals.size())
    throw Error("there are " + std::to_string(fields.size()) + " fields, but goals for " +
                std::to_string(goals.size()));
  const ArrayLike zero = nb::borrow<ArrayLike>(nb::int_(0));
  const auto all_goals = column(goals, [&](const ArrayLike& cells) { return GoalInput(costs.device, cells, zero); });
  const bool gpu = costs.device.it.backend() == Backend::cuda;
  const std::size_t slice = gpu ? 256 : 4 * static_cast<std::size_t>(costs.device.it.threads());
  for (std::size_t first = 0; first < fields.size(); first += slice, check_signals()) {
    costs.device.run([&] {
      std::vector<FieldRequest> requests;
      for (std::size_t i = first; i < std::min(first + slice, fields.size()); ++i)
        requests.push_back(all_goals[i].request(fields[i], costs, i - first));
      solve_fields(requests);
    });
  }
}

/// The positions of a call of `steer`, on the host unless the caller gave an array on the GPU.
class PositionInput {
 public:
  PositionInput(const PyDevice& device, const ArrayLike& positions) : device_(device) {
    if (lies_on(device, positions)) {
      columns_.emplace(device, positions, "positions");
    } else {
      on_host_ = cells_from(positions, "positions");
    }
  }

  [[nodiscard]] std::size_t size() const { return columns_ ? columns_->rows() : on_host_.size(); }

  // Call these under the device's lock. They block, so that the caller may use both arrays on any stream.

  void steer(const FlowField& field, DeviceSpan<Direction> headings) const {
    if (!columns_) device_.staging->cells.assign(on_host_);
    field.steer(columns_ ? columns_->cells() : device_.staging->cells.span(), headings);
    device_.it.synchronize();
  }

  void steer(const FlowField& field, std::span<Direction> headings) const {
    if (!columns_) return field.steer(on_host_, headings);
    DeviceArray<Direction>& staged = device_.staging->headings;
    staged.resize(size());
    field.steer(columns_->cells(), staged.mutable_span());
    staged.read(headings);
  }

 private:
  const PyDevice& device_;
  std::vector<Cell> on_host_;
  std::optional<InputColumns> columns_;
};

Array<Direction, 1> steer_to_numpy(const PyField& self, const ArrayLike& positions, std::nullptr_t /*out*/) {
  const PositionInput input(self.device, positions);
  std::vector<Direction> headings(input.size());
  self.use([&](const FlowField& it) { input.steer(it, headings); });
  return to_numpy(std::move(headings));
}

nb::typed<nb::object, nb::any> steer_into(const PyField& self, const ArrayLike& positions, const ArrayLike& out) {
  const PositionInput input(self.device, positions);
  const HeadingsOut headings(self.device, out, input.size());
  auto* const data = static_cast<Direction*>(headings.array.data());
  self.use([&](const FlowField& it) {
    headings.on_gpu ? input.steer(it, DeviceSpan(data, input.size())) : input.steer(it, std::span(data, input.size()));
  });
  return nb::borrow(out);
}

}  // namespace

void bind_flow(nb::module_& module) {
  nb::class_<DistanceView> distances(module, "DistanceView", "A field's distances where they lie, for `from_dlpack`.");
  export_by_dlpack(
      distances, [](const DistanceView& self) { return self.it->distances_on_device(); },
      [](const DistanceView& self) { return self.it->distances(); });
  nb::class_<DirectionView> directions(module, "DirectionView",
                                       "A field's directions where they lie, for `from_dlpack`.");
  export_by_dlpack(
      directions, [](const DirectionView& self) { return self.it->directions_on_device(); },
      [](const DirectionView& self) { return self.it->directions(); });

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
      .def("steer", steer_to_numpy, "positions"_a, nb::kw_only(), "out"_a = nb::none(),
           "The direction at each row of (x, y). `STEPS[directions]` gives the steps.")
      .def("steer", steer_into, "positions"_a, nb::kw_only(), "out"_a,
           "The same, written into `out` and returned: a contiguous array of uint8, on the host or on this GPU.");

  nb::class_<PyFlow, PyField>(module, "FlowField", "A field that you solve.")
      .def(
          "__init__", [](PyFlow* self, const PyTerrain& terrain) { new (self) PyFlow(make_on<FlowField>(terrain)); },
          "terrain"_a)
      .def("solve", solve_one, "costs"_a, "goals"_a, "handicap"_a = 0,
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
