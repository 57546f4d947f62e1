#include "flow.hpp"

#include "dlpack.hpp"
#include "dlpack_export.hpp"

namespace wf::python {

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

OptionInput::OptionInput(const FieldKeywords<ArrayLike>& keywords) : plain_(keywords.plain) {
  if (keywords.footprints) footprints_ = sizes_from(*keywords.footprints, "footprints");
  if (keywords.until) until_ = cells_from(*keywords.until, "until");
}

FieldOptions OptionInput::options() const {
  FieldOptions all = plain_;
  all.footprints = footprints_;
  all.until = until_;
  return all;
}

namespace {

using namespace nb::literals;

using PyCache = On<FieldCache>;

struct DistanceView : PyField {};
struct DirectionView : PyField {};

/// One field's goals and options. The goals are on the host unless the caller gave an array on the GPU.
class GoalInput {
 public:
  GoalInput(const PyDevice& device, const ArrayLike& cells, const ArrayLike& start,
            const FieldKeywords<ArrayLike>& keywords)
      : device_(device), options_(keywords) {
    if (lies_on(device, cells) || lies_on(device, start)) {
      columns_.emplace(device, cells, "goals").add(start, "handicap");
    } else {
      on_host_ = goals_from(cells, start);
    }
  }

  /// Call it under the device's lock. `slot` is the field's place in its batch.
  [[nodiscard]] FieldRequest request(const PyFlow& field, const PyCosts& costs, std::size_t slot) const {
    if (!columns_) return {*field.own.it, *costs.it, on_host_, {}, options_.options()};
    std::vector<DeviceArray<Goal>>& packed = device_.staging->goals;
    while (packed.size() <= slot) packed.emplace_back(device_.it);
    return {*field.own.it, *costs.it, {}, columns_->pack_goals(packed[slot]), options_.options()};
  }

 private:
  const PyDevice& device_;
  OptionInput options_;
  std::vector<Goal> on_host_;
  std::optional<InputColumns> columns_;
};

void solve_one(const FieldKeywords<ArrayLike>& keywords, PyFlow& self, const PyCosts& costs, const ArrayLike& cells,
               const ArrayLike& start) {
  const GoalInput goals(self.device, cells, start, keywords);
  self.own.use([&](FlowField& it) {
    const FieldRequest request = goals.request(self, costs, 0);
    request.device_goals ? solve_fields({&request, 1}) : it.solve(*costs.it, request.goals, request.options);
  });
}

/// Calls `work(first, end)` under the device's lock for slices of a batch of fields. Ctrl-C stops it between two.
template <class Work>
void for_each_slice(const PyDevice& device, std::size_t fields, const Work& work) {
  const bool gpu = device.it.backend() == Backend::cuda;
  const std::size_t slice = gpu ? 256 : 4 * static_cast<std::size_t>(device.it.threads());
  for (std::size_t first = 0; first < fields; first += slice, check_signals())
    device.run([&] { work(first, std::min(first + slice, fields)); });
}

using RowsForEach = std::vector<std::optional<ArrayLike>>;

void solve_many(const FieldKeywords<RowsForEach>& keywords, const std::vector<PyFlow>& fields, const PyCosts& costs,
                const std::vector<ArrayLike>& goals) {
  const RowsForEach none(fields.size());
  const RowsForEach& footprints = keywords.footprints ? *keywords.footprints : none;
  const RowsForEach& until = keywords.until ? *keywords.until : none;
  for (const auto& [name, count] :
       {std::pair{"goals", goals.size()}, {"footprints", footprints.size()}, {"until", until.size()}}) {
    if (count != fields.size())
      throw Error("there are " + std::to_string(fields.size()) + " fields, but " + name + " for " +
                  std::to_string(count));
  }
  const ArrayLike zero = nb::borrow<ArrayLike>(nb::int_(0));
  std::vector<GoalInput> inputs;
  inputs.reserve(fields.size());
  for (std::size_t i = 0; i < fields.size(); ++i)
    inputs.emplace_back(costs.device, goals[i], zero,
                        FieldKeywords<ArrayLike>{keywords.plain, footprints[i], until[i]});
  for_each_slice(costs.device, fields.size(), [&](std::size_t first, std::size_t end) {
    std::vector<FieldRequest> requests;
    for (std::size_t i = first; i < end; ++i) requests.push_back(inputs[i].request(fields[i], costs, i - first));
    solve_fields(requests);
  });
}

void repair_many(const std::vector<PyFlow>& fields) {
  if (fields.empty()) return;
  const auto all = column(fields, [](const PyFlow& field) { return std::ref(*field.own.it); });
  for_each_slice(fields.front().device, all.size(), [&](std::size_t first, std::size_t end) {
    repair_fields(std::span(all).subspan(first, end - first));
  });
}

/// Binds one of the cache's two ways to ask for a field.
void def_field_to(nb::class_<PyCache>& cache, const char* name,
                  std::shared_ptr<const FlowField> (FieldCache::*ask)(Cell, const FieldOptions&), const char* help) {
  cache.def(
      name,
      [ask](PyCache& self, Cell goal, std::optional<Size> footprint, int within, bool nearest, bool leave_walls) {
        const FieldOptions options{footprint, {}, within, nearest, leave_walls};
        return PyField{self.device, self.use([&](FieldCache& it) { return (it.*ask)(goal, options); })};
      },
      "goal"_a, nb::kw_only(), "footprint"_a = nb::none(), "within"_a = 0, "nearest"_a = false, "leave_walls"_a = false,
      help);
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
  const OutputArray headings(self.device, out, input.size());
  auto* const data = static_cast<Direction*>(headings.array.data());
  self.use([&](const FlowField& it) {
    headings.on_gpu ? input.steer(it, DeviceSpan(data, input.size())) : input.steer(it, std::span(data, input.size()));
  });
  return nb::borrow(out);
}

/// Blocks, so that the caller may use both arrays on any stream.
void write_headings(const PyField& self, const InputVectors& positions, std::span<Vec2> out, bool out_on_gpu) {
  self.use([&](const FlowField& it) {
    DeviceArray<Vec2>& staged = self.device.staging->vectors;
    if (out_on_gpu) {
      if (!positions.on_gpu) staged.assign(positions.on_host);
      it.headings(positions.on_gpu.value_or(staged.span()), DeviceSpan(out.data(), out.size()));
      self.device.it.synchronize();
    } else if (positions.on_gpu) {
      staged.resize(out.size());
      it.headings(*positions.on_gpu, staged.mutable_span());
      staged.read(out);
    } else {
      it.headings(positions.on_host, out);
    }
  });
}

Array<float, 2> headings_to_numpy(const PyField& self, const ArrayLike& positions, std::nullptr_t /*out*/) {
  const InputVectors input(self.device, positions, "positions");
  std::vector<Vec2> headings(input.size());
  write_headings(self, input, headings, false);
  return vectors_to_numpy(std::move(headings));
}

nb::typed<nb::object, nb::any> headings_into(const PyField& self, const ArrayLike& positions, const ArrayLike& out) {
  const InputVectors input(self.device, positions, "positions");
  const OutputArray headings(self.device, out, input.size(), OutputArray::Of::vectors);
  write_headings(self, input, {static_cast<Vec2*>(headings.array.data()), input.size()}, headings.on_gpu);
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
      .def_prop_ro("any_angle", [](const PyField& self) { return self.it->any_angle(); })
      .def_prop_ro("stale", [](const PyField& self) { return self.use(&FlowField::stale); })
      .def_prop_ro(
          "status", [](const PyField& self) { return to_string(self.use(&FlowField::summary).status); },
          "'ok', 'too_far', or 'stopped' if `until` left some cells without a distance.")
      .def_prop_ro("reached", [](const PyField& self) { return self.use(&FlowField::summary).reached; })
      .def_prop_ro(
          "goals_blocked", [](const PyField& self) { return self.use(&FlowField::goals_blocked); },
          "Whether each goal is inside a wall, and so is every cell within reach of one.")
      .def(
          "distance_at",
          [](const PyField& self, const ArrayLike& cells) {
            const std::vector<Cell> places = cells_from(cells, "cells");
            return to_numpy(self.use([&](const FlowField& it) { return it.distance_at(places); }));
          },
          "cells"_a, "The distances at rows of (x, y).")
      .def(
          "link_at",
          [](const PyField& self, const ArrayLike& cells) {
            const std::vector<Cell> places = cells_from(cells, "cells");
            return crossings_to_numpy(self.use([&](const FlowField& it) { return it.link_at(places); }));
          },
          "cells"_a,
          "The link to take at rows of (x, y), as the arrays 'link', 'start' and 'end'. Where the direction is\n"
          "not TAKE_LINK, the link is NO_LINK and both ends are the cell itself.")
      .def(
          "distances",
          [](const PyField& self) { return to_numpy(self.use([](const FlowField& it) { return it.distances(); })); },
          "A copy, indexed [y, x]: CELL_DISTANCE to a cell of open ground, or NO_DISTANCE.")
      .def(
          "directions",
          [](const PyField& self) { return to_numpy(self.use([](const FlowField& it) { return it.directions(); })); },
          "A copy, indexed [y, x]: 0 to 7 clockwise from east, ARRIVED, TAKE_LINK or NO_DIRECTION.")
      .def("distances_on_device", [](const PyField& self) { return DistanceView{self}; })
      .def("directions_on_device", [](const PyField& self) { return DirectionView{self}; })
      .def("steer", steer_to_numpy, "positions"_a, nb::kw_only(), "out"_a = nb::none(),
           "The direction at each row of (x, y). `STEPS[directions]` gives the steps.")
      .def("steer", steer_into, "positions"_a, nb::kw_only(), "out"_a,
           "The same, written into `out` and returned: a contiguous array of uint8, on the host or on this GPU.")
      .def("headings", headings_to_numpy, "positions"_a, nb::kw_only(), "out"_a = nb::none(),
           "A unit vector for each row of (x, y), or (0, 0) where `steer` names no step. Cell (x, y) covers\n"
           "the positions from (x, y) up to (x + 1, y + 1). Steps of less than a cell enter no wall.")
      .def("headings", headings_into, "positions"_a, nb::kw_only(), "out"_a,
           "The same, written into `out` and returned: contiguous rows of float32, on the host or on this GPU.");

  nb::class_<PyFlow, PyField> flow(module, "FlowField",
                                   "A field that you solve. With `any_angle`, distances are lengths in any direction,\n"
                                   "and `headings` lead in straight lines over even ground.");
  flow.def(
          "__init__",
          [](PyFlow* self, const PyTerrain& terrain, bool any_angle) {
            new (self) PyFlow(make_on<FlowField>(terrain, FlowOptions{any_angle}));
          },
          "terrain"_a, nb::kw_only(), "any_angle"_a = false)
      .def(
          "repair", [](PyFlow& self) { self.own.use(&FlowField::repair); },
          "Gives a stale field exactly what its last solve would give now, at a cost by what has changed.")
      .def(
          "solve_retreat",
          [](PyFlow& self, const PyCosts& costs, const PyLayer& threat, Influence bearable) {
            self.own.use([&](FlowField& it) { it.solve_retreat(*costs.it, *threat.it, bearable); });
          },
          "costs"_a, "threat"_a, "bearable"_a = 0);
  def_with_field_options(
      flow, "solve", solve_one,
      "`goals` is one (x, y) or rows of them, and `handicap` one starting distance or one each.\n\n"
      "A `footprint` of (width, height), or `footprints` with one each, makes a goal the top left\n"
      "cell of a building. The field ends `within` that many cells of a goal. With `nearest`, cells\n"
      "that reach no goal lead as close as they can. With `leave_walls`, `steer` leads out of walls.\n"
      "The solve stops `margin` beyond the furthest of the cells `until`; it is a distance, so CELL_DISTANCE\n"
      "to a cell.",
      "costs"_a, "goals"_a, "handicap"_a = 0);
  def_with_field_options(module, "solve_fields", solve_many,
                         "Solves each field to its own goals, side by side. Like `goals`, `footprints` and `until`\n"
                         "have an entry for each field, which may be None. The other options apply to all.",
                         "fields"_a, "costs"_a, "goals"_a);
  module.def("repair_fields", repair_many, "fields"_a, "Repairs the stale ones, side by side.");
  module.def("step_of", step_of, "direction"_a);

  nb::class_<PyCache> cache(module, "FieldCache", "Lets all units with the same goal share one field.");
  cache
      .def(
          "__init__",
          [](PyCache* self, const PyCosts& costs, std::size_t capacity, bool any_angle) {
            new (self) PyCache(make_on<FieldCache>(costs, capacity, FlowOptions{any_angle}));
          },
          "costs"_a, "capacity"_a, nb::kw_only(), "any_angle"_a = false)
      .def(
          "refresh",
          [](PyCache& self, std::optional<std::size_t> most) {
            return self.use([&](FieldCache& it) { return it.refresh(most.value_or(kMaxCount)); });
          },
          "most"_a = nb::none(), "Repairs stale fields, the oldest first, and returns how many are still stale.")
      .def("__len__", [](const PyCache& self) { return self.use(&FieldCache::size); });
  def_field_to(cache, "to", &FieldCache::to, "The field to a goal, solved or repaired now if need be.");
  def_field_to(cache, "to_possibly_stale", &FieldCache::to_possibly_stale, "The same, but a stale field stays stale.");
}

}  // namespace wf::python
