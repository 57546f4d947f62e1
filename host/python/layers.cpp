// Layers, and the costs that are blended from them.
#include <nanobind/stl/map.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>

#include <algorithm>
#include <cmath>

#include "crowd.hpp"
#include "dlpack.hpp"
#include "dlpack_export.hpp"

namespace wf::python {
namespace {

using namespace nb::literals;
using Terms = std::vector<std::variant<std::tuple<PyLayer, double>, std::tuple<PyLayer, double, Influence>>>;

constexpr const char* kBlendHelp = "Each term is (layer, weight) or (layer, weight, cap).";

std::vector<Term> terms_of(const Terms& terms) {
  const auto term = [](const PyLayer& layer, auto... numbers) { return Term{*layer.it, numbers...}; };
  return column(terms, [&](const auto& either) {
    return std::visit([&](const auto& parts) { return std::apply(term, parts); }, either);
  });
}

template <class Kind>
auto bind_layer(nb::module_& module, const char* name, const char* help) {
  return nb::class_<PyLayerOf<Kind>, PyLayer>(module, name, help)
      .def(
          "__init__",
          [](PyLayerOf<Kind>* self, const PyTerrain& terrain) { new (self) PyLayerOf<Kind>(make_on<Kind>(terrain)); },
          "terrain"_a);
}

using Curve = nb::typed<nb::callable, double(double)>;
constexpr int kSamplesPerCell = 70;  ///< As in `SourceLayer::add_falloff`.

/// Samples the curve before any lock is taken. A reach that `add_falloff` will refuse gets no samples.
std::vector<double> sample_curve(const PyDevice& device, int reach, const Curve& curve) {
  const CurveSampling sampling(*device.locks);
  const Function to_float("builtins", "float");
  std::vector<double> samples(reach >= 0 && reach <= kMaxReach ? reach * kSamplesPerCell + 1 : 0);
  for (std::size_t i = 0; i < samples.size(); ++i)
    samples[i] = nb::cast<double>(to_float(Function(curve)(static_cast<double>(i) / kSamplesPerCell)));
  return samples;
}

template <class Kind>
auto bind_source_layer(nb::module_& module, const char* name, const char* help) {
  return nb::class_<PyLayerOf<Kind>, PyLayer>(module, name, help)
      .def(
          "__init__",
          [](PyLayerOf<Kind>* self, const PyTerrain& terrain, bool over_walls, Whole<int> eye_height,
             std::optional<Whole<int>> target_height) {
            const InfluenceOptions options{over_walls, sight_from(eye_height, target_height)};
            new (self) PyLayerOf<Kind>(make_on<Kind>(terrain, options));
          },
          "terrain"_a, nb::kw_only(), "over_walls"_a = false, "eye_height"_a = SightOptions{}.eye_height,
          "target_height"_a = nb::none(),
          "`over_walls` lets 'disc' and 'square' sources cover walls too.\n"
          "The heights are for 'sight' sources, as in `Terrain.sees`.")
      .def(
          "add_falloff",
          [](PyLayerOf<Kind>& self, int reach, const Curve& curve) {
            const std::vector<double> samples = sample_curve(self.device, reach, curve);
            const auto sampled = [&](double cells) { return samples.at(std::lround(cells * kSamplesPerCell)); };
            return self.own.use([&](Kind& layer) {
              const std::lock_guard lock(self.device.locks->curves);
              return static_cast<int>(layer.add_falloff(reach, sampled));
            });
          },
          "reach"_a, "curve"_a,
          "Samples curve(distance in cells), from -1 to 1, and returns what sources give as `falloff`.\n"
          "A curve that uses this device gets a RuntimeError.");
}

/// Makes each source whose footprint is not (1, 1) an area. One without strength keeps its row, so that an error about
/// a later source has the right number.
std::vector<AreaSource> take_areas(std::vector<Source>& sources, const std::vector<Size>& footprints) {
  if (footprints.size() != 1 && footprints.size() != sources.size()) {
    throw Error("there are " + std::to_string(sources.size()) + " cells, but " + std::to_string(footprints.size()) +
                " footprints");
  }
  std::vector<AreaSource> areas;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const Size footprint = footprints[footprints.size() == 1 ? 0 : i];
    if (footprint != Size{1, 1}) areas.push_back({std::exchange(sources[i], {sources[i].cell, 0, 0}), footprint});
  }
  return areas;
}

void spread_sources(PyLayerOf<InfluenceMap>& self, const ArrayLike& cells, const ArrayLike& strength,
                    const ArrayLike& reach, const ArrayLike& hold, const ArrayLike& spread, const ArrayLike& falloff,
                    const std::optional<ArrayLike>& footprint) {
  const std::vector<Size> footprints = footprint ? sizes_from(*footprint, "footprint") : std::vector<Size>();
  const auto spread_from_host = [&](InfluenceMap& layer, std::vector<Source>& sources) {
    const std::vector<AreaSource> areas = footprint ? take_areas(sources, footprints) : std::vector<AreaSource>();
    layer.spread(sources, areas);
  };
  const auto on_gpu = [&](nb::handle values) { return lies_on(self.device, values); };
  if (std::ranges::none_of(std::array<nb::handle, 5>{cells, strength, reach, hold, falloff}, on_gpu)) {
    std::vector<Source> sources = sources_from(cells, strength, reach, hold, spread, falloff);
    return self.own.use([&](InfluenceMap& layer) { spread_from_host(layer, sources); });
  }
  InputColumns input(self.device, cells, "cells");
  input.add(strength, "strength");
  input.add(reach, "reach");
  input.add(hold, "hold");
  input.add(column(spreads_from(spread, input.rows()), [](Spread kind) { return static_cast<int>(kind); }));
  input.add(falloff, "falloff");
  self.own.use([&](InfluenceMap& layer) {
    DeviceArray<Source>& staged = self.device.staging->sources;
    const DeviceSpan<const Source> packed = input.pack_sources(staged);
    if (!footprint) return layer.spread(packed);
    std::vector<Source> sources = staged.read();
    spread_from_host(layer, sources);
  });
}

void spread_agents(PyLayerOf<InfluenceMap>& self, const AgentSources& sources) {
  if (sources.crowd.device.locks != self.device.locks)
    throw Error("the crowd is on another device than the layer: make one terrain with the other's device");
  self.own.use([&](InfluenceMap& layer) { layer.spread(sources.crowd.it->sources(sources.like, sources.filter)); });
}

void bind_sources(nb::module_& module) {
  bind_source_layer<InfluenceMap>(module, "InfluenceMap", "The summed influence of many sources, all given at once.")
      .def("spread", spread_sources, "cells"_a, "strength"_a, "reach"_a, "hold"_a = 0, "spread"_a = "walk",
           "falloff"_a = 0, nb::kw_only(), "footprint"_a = nb::none(),
           "Replaces the layer. `cells` is rows of (x, y); each other argument is one value, or one for each row.\n"
           "A `footprint` of (width, height) makes a source a building, with its cell at the top left.\n"
           "On a CUDA device, arrays on that GPU are read where they lie.")
      .def("spread", spread_agents, "sources"_a, "The same for the agents of a crowd, which never leave the device.");

  using Live = PyLayerOf<LiveInfluence>;
  bind_source_layer<LiveInfluence>(module, "LiveInfluence", "Sources that come, move and go. Updates wait for `apply`.")
      .def(
          "set",
          [](Live& self, SourceId id, Cell cell, int strength, int reach, int hold, const std::string& spread,
             std::uint8_t falloff, Size footprint) {
            const std::lock_guard lock(self.device.locks->curves);
            self.own.it->set(id, {cell, strength, reach, hold, spread_named(spread), FalloffId{falloff}}, footprint);
          },
          "id"_a, "cell"_a, "strength"_a, "reach"_a, "hold"_a = 0, "spread"_a = "walk", "falloff"_a = 0, nb::kw_only(),
          "footprint"_a = Size{1, 1})
      .def(
          "move",
          [](Live& self, SourceId id, Cell to) {
            const std::lock_guard lock(self.device.locks->curves);
            self.own.it->move(id, to);
          },
          "id"_a, "to"_a)
      .def(
          "remove", [](Live& self, SourceId id) { return self.own.it->remove(id); }, "id"_a,
          "Returns whether there was one.")
      .def_prop_ro("pending", [](const Live& self) { return self.own.it->pending(); })
      .def(
          "apply",
          [](Live& self, std::optional<std::size_t> most) {
            return self.own.use([&](LiveInfluence& layer) { return layer.apply(most.value_or(kMaxCount)); });
          },
          "most"_a = nb::none(), "Applies the oldest updates, and returns how many.");
}

void write_values(PyLayerOf<PotentialField>& self, const ArrayLike& values, Cell corner) {
  if (!lies_on(self.device, values)) {
    const Grid<Influence> grid = grid_from(values, "values");
    return self.own.use([&](PotentialField& field) { field.write(grid, corner); });
  }
  const InputGrid input(self.device, values, "values");
  self.own.use([&](PotentialField& field) {
    field.write(input.grid, corner);
    self.device.it.synchronize();  // So that the caller may reuse the array on any stream.
  });
}

void bind_derived_layers(nb::module_& module) {
  using Potential = PyLayerOf<PotentialField>;
  const auto of_two = [](void (PotentialField::*make)(const Layer&, const Layer&)) {
    return [make](Potential& self, const PyLayer& first, const PyLayer& second) {
      self.own.use([&](PotentialField& field) { (field.*make)(*first.it, *second.it); });
    };
  };
  bind_layer<PotentialField>(module, "PotentialField", "A weighted sum of layers.")
      .def(
          "blend",
          [](Potential& self, const Terms& terms) {
            self.own.use([&](PotentialField& field) { field.blend(terms_of(terms)); });
          },
          "terms"_a, kBlendHelp)
      .def("write", write_values, "values"_a, "corner"_a = Cell{0, 0},
           "Copies whole numbers, indexed [y, x], to the cells from `corner` on, walls included.")
      .def("balance", of_two(&PotentialField::balance), "own"_a, "enemy"_a)
      .def("tension", of_two(&PotentialField::tension), "own"_a, "enemy"_a)
      .def("front", of_two(&PotentialField::front), "own"_a, "enemy"_a)
      .def("difference", of_two(&PotentialField::difference), "now"_a, "before"_a);

  bind_layer<InfluenceMemory>(module, "InfluenceMemory", "Where a layer's influence has lately been.")
      .def(
          "remember",
          [](PyLayerOf<InfluenceMemory>& self, const PyLayer& now, double keep) {
            self.own.use([&](InfluenceMemory& memory) { memory.remember(*now.it, keep); });
          },
          "now"_a, "keep"_a);

  using PyForecast = PyLayerOf<Forecast>;
  nb::class_<PyForecast, PyLayer>(module, "Forecast", "Where a layer's influence is heading.")
      .def(
          "__init__",
          [](PyForecast* self, const PyTerrain& terrain, int ticks) {
            new (self) PyForecast(make_on<Forecast>(terrain, ticks));
          },
          "terrain"_a, "memory_ticks"_a = 32)
      .def(
          "observe",
          [](PyForecast& self, const PyLayer& layer, std::int64_t tick) {
            self.own.use([&](Forecast& forecast) { forecast.observe(*layer.it, tick); });
          },
          "layer"_a, "tick"_a)
      .def(
          "predict",
          [](PyForecast& self, int ticks) { self.own.use([&](Forecast& forecast) { forecast.predict(ticks); }); },
          "ticks"_a);
}

/// `what` starts the message.
Cost mover_cost(double cost, const std::string& what) {
  try {
    return checked_cost(cost, {});
  } catch (const Error&) {  // Its message names a cell.
    throw Error(what + " is " + nb::str(nb::float_(cost)).c_str() + ", but must be a whole number from 0 to " +
                std::to_string(kMaxCost) + ", or infinity");
  }
}

std::map<Surface, Cost> surface_costs_from(const std::map<int, double>& given) {
  std::map<Surface, Cost> costs;
  for (const auto& [number, cost] : given) {
    const Surface surface = checked_surface(number);
    costs[surface] = mover_cost(cost, "the cost of surface " + std::to_string(number));
  }
  return costs;
}

void bind_costs(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> released;
  nb::class_<CostSnapshot>(module, "CostSnapshot", "Costs as they stood at one moment.")
      .def_prop_ro("version", &CostSnapshot::version)
      .def("at", &CostSnapshot::at, "cell"_a)
      .def("reachable", &CostSnapshot::reachable, "start"_a, "goal"_a, "unit_size"_a = 1, released)
      .def(
          "in_sight",
          [](const CostSnapshot& self, Cell start, Cell goal, std::optional<Size> footprint) {
            return footprint ? without_gil([&] { return self.in_sight(start, goal, *footprint); })
                             : self.in_sight(start, goal);
          },
          "start"_a, "goal"_a, "footprint"_a = nb::none(),
          "With a `footprint`, whether any cell of the building whose top left cell is `goal` is in sight.")
      .def("nearest_open", &CostSnapshot::nearest_open, "cell"_a, "unit_size"_a = 1, "reachable_from"_a = nb::none(),
           released, "The closest cell on which a unit of that size can stand, or None.")
      .def("__getstate__", [](const CostSnapshot& self) { return bytes_of(without_gil([&] { return self.save(); })); })
      .def("__setstate__", [](CostSnapshot* self, const nb::bytes& state) {
        without_gil(
            [self, bytes = view_of(state)] { new (self) CostSnapshot(CostSnapshot::restore(Device::cpu(), bytes)); });
      });

  nb::class_<PyCosts> costs(module, "CostMap", "One kind of mover's view of the terrain, plus weighted layers.");
  costs
      .def(
          "__init__",
          [](PyCosts* self, const PyTerrain& terrain, int unit_size,
             const std::optional<std::map<int, double>>& surface_costs, int wall_cost, int wall_range, int neighbours,
             std::optional<double> default_cost, double slope_cost, std::optional<Whole<int>> max_slope) {
            Mover mover{unit_size,  {}, wall_cost,  wall_range,
                        neighbours, {}, slope_cost, whole_from(max_slope, "max_slope")};
            if (surface_costs) mover.surface_costs = surface_costs_from(*surface_costs);
            if (default_cost) mover.default_cost = mover_cost(*default_cost, "default_cost");
            new (self) PyCosts(make_on<CostMap>(terrain, mover));
          },
          "terrain"_a, nb::kw_only(), "unit_size"_a = 1, "surface_costs"_a = nb::none(), "wall_cost"_a = 0,
          "wall_range"_a = 1, "neighbours"_a = 8, "default_cost"_a = nb::none(), "slope_cost"_a = 0.0,
          "max_slope"_a = nb::none(),
          "A cell names the top left corner of the unit's square of side `unit_size`. `surface_costs` gives a\n"
          "surface a cost in place of the terrain's, and `default_cost` gives one to all others; 0 shuts it.\n"
          "`wall_cost` is added beside walls, and less with each cell up to `wall_range`. `neighbours` is 8, or 4\n"
          "for no diagonal steps. A cell's slope is the greatest difference in elevation to an open cell beside it.\n"
          "Each unit of it adds `slope_cost`, and more than `max_slope` makes a wall.")
      .def(
          "blend",
          [](PyCosts& self, const Terms& terms) { self.use([&](CostMap& map) { map.blend(terms_of(terms)); }); },
          "terms"_a, kBlendHelp)
      .def("snapshot", [](const PyCosts& self) { return self.use(&CostMap::snapshot); })
      .def("read",
           [](const PyCosts& self) { return to_numpy(self.use([](const CostMap& map) { return map.read(); })); });
  export_by_dlpack(
      costs, [](const PyCosts& self) { return self.it->on_device(); },
      [](const PyCosts& self) { return self.it->read(); });
}

}  // namespace

void bind_layers(nb::module_& module) {
  nb::class_<PyLayer> layer(module, "Layer", "A whole number a cell, on the device.");
  layer
      .def(
          "read", [](const PyLayer& self) { return to_numpy(self.use([](const Layer& it) { return it.read(); })); },
          "A copy, indexed [y, x].")
      .def(
          "at",
          [](const PyLayer& self, const ArrayLike& cells) {
            const std::vector<Cell> places = cells_from(cells, "cells");
            return to_numpy(self.use([&](const Layer& it) { return it.at(places); }));
          },
          "cells"_a, "The values at rows of (x, y).");
  export_by_dlpack(
      layer, [](const PyLayer& self) { return self.it->on_device(); },
      [](const PyLayer& self) { return self.it->read(); });
  bind_sources(module);
  bind_derived_layers(module);
  bind_fog(module);
  bind_costs(module);
}

}  // namespace wf::python
