// Devices, maps and terrain.
#include "handles.hpp"

#include <nanobind/stl/variant.h>

namespace wf::python {

using namespace nb::literals;

namespace {

Array<Cost, 2> load_map_with(const std::filesystem::path& file, std::optional<double> scale,
                             std::optional<bool> header_row, std::optional<bool> index_column,
                             std::optional<int> wall_threshold, bool invert, bool grey_as_cost,
                             std::optional<int> unknown_cost,
                             const std::variant<std::string, std::vector<std::string>>& wall_layers,
                             const std::vector<std::uint32_t>& wall_tiles) {
  if (unknown_cost && !std::in_range<Cost>(*unknown_cost))
    throw Error("unknown_cost is " + std::to_string(*unknown_cost) + ", but must be 0 to " + std::to_string(kMaxCost));
  const auto* const one_layer = std::get_if<std::string>(&wall_layers);
  const MapOptions options{.scale = scale,
                           .header_row = header_row,
                           .index_column = index_column,
                           .wall_threshold = wall_threshold,
                           .invert = invert,
                           .grey_as_cost = grey_as_cost,
                           .unknown_cost = std::optional<Cost>(unknown_cost),
                           .wall_layers = one_layer != nullptr ? std::vector{*one_layer} : std::get<1>(wall_layers),
                           .wall_tiles = wall_tiles};
  existing(file);
  return to_numpy(without_gil([&] { return load_map(file, options); }));
}

std::string shown(Size size) { return std::to_string(size.width) + " x " + std::to_string(size.height); }

void bind_surfaces_and_links(nb::class_<PyTerrain>& terrain) {
  terrain.def("read_surface", [](const PyTerrain& self) { return to_numpy(self.use(&Terrain::read_surface)); })
      .def(
          "edit_surface",
          [](PyTerrain& self, Cell corner, const ArrayLike& surface) {
            const Grid<Surface> part = surface_from(surface);
            self.use([&](Terrain& it) { it.edit_surface(corner, part); });
          },
          "corner"_a, "surface"_a, "Puts a grid of surfaces on the map, from the cell (x, y) on.")
      .def(
          "fill_surface",
          [](PyTerrain& self, Area area, int surface) {
            self.use([&](Terrain& it) { it.fill_surface(area, checked_surface(surface)); });
          },
          "area"_a, "surface"_a, "Gives one surface to the area (x, y, width, height).")
      .def(
          "link",
          [](PyTerrain& self, Cell start, Cell end, Distance cost, bool one_way, std::optional<int> surface) {
            Link link{start, end, cost, one_way};
            if (surface) link.surface = checked_surface(*surface);
            return self.use([&](Terrain& it) { return it.link(link); });
          },
          "start"_a, "end"_a, "cost"_a = kCellDistance, nb::kw_only(), "one_way"_a = false, "surface"_a = nb::none(),
          "Adds a way between two cells that takes no steps, and returns its id. `cost` is a distance.\n"
          "A mover whose `surface_costs` shut `surface` cannot take it.")
      .def(
          "unlink", [](PyTerrain& self, LinkId link) { return self.use([&](Terrain& it) { return it.unlink(link); }); },
          "link"_a, "Returns whether there was one.");
}

}  // namespace

Grid<Surface> surface_from(const ArrayLike& values) {
  const Grid<int> numbers = grid_from(values, "surface");
  Grid<Surface> surface(numbers.size());
  std::ranges::transform(numbers.values(), surface.values().begin(), checked_surface);
  return surface;
}

PyDevice PyDevice::open(const std::string& backend, const DeviceOptions& options) {
  Device (*const make)(const DeviceOptions&) = backend == "auto"   ? Device::best
                                               : backend == "cpu"  ? Device::cpu
                                               : backend == "cuda" ? Device::cuda
                                                                   : nullptr;
  if (make == nullptr) throw Error("backend is '" + backend + "', but must be 'auto', 'cpu' or 'cuda'");
  return {without_gil([&] { return make(options); }), options.gpu};
}

void bind_terrain(nb::module_& module) {
  nb::class_<PyDevice>(module, "Device", "Where work runs. 'auto' is CUDA if a GPU is usable, else the CPU.")
      .def(
          "__init__",
          [](PyDevice* self, const std::string& backend, int threads, int gpu) {
            new (self) PyDevice(PyDevice::open(backend, {.threads = threads, .gpu = gpu}));
          },
          "backend"_a = "auto", nb::kw_only(), "threads"_a = 0, "gpu"_a = 0)
      .def_prop_ro("backend", [](const PyDevice& self) { return to_string(self.it.backend()); })
      .def_prop_ro("name", [](const PyDevice& self) { return self.it.name(); })
      .def_prop_ro(
          "fallback_reason", [](const PyDevice& self) { return self.it.fallback_reason(); },
          "Why 'auto' chose the CPU; otherwise empty.")
      .def_prop_ro("threads", [](const PyDevice& self) { return self.it.threads(); })
      .def_prop_ro("stream", &PyDevice::stream, "The CUDA stream that all work is queued on; None on the CPU.")
      .def(
          "synchronize", [](const PyDevice& self) { self.run([&] { self.it.synchronize(); }); },
          "Waits for all queued work.")
      .def("__repr__", [](const PyDevice& self) { return "<warfield.Device: " + self.it.name() + ">"; });

  module.def(
      "load_map", load_map_with, "file"_a, nb::kw_only(), "scale"_a = nb::none(), "header_row"_a = nb::none(),
      "index_column"_a = nb::none(), "wall_threshold"_a = nb::none(), "invert"_a = false, "grey_as_cost"_a = false,
      "unknown_cost"_a = nb::none(), "wall_layers"_a = nb::tuple(), "wall_tiles"_a = nb::tuple(),
      "The costs in a map's file, indexed [y, x]. Its extension names the format: .txt, .map, .npy, a grid\n"
      "(.csv, .tsv), a picture (.png, .pgm, .bmp, .jpg), a ROS map (.yaml) or Tiled's (.tmx, .tmj).\n\n"
      "`scale` multiplies each cost, which may then be fractional. `header_row` and `index_column` say whether a\n"
      "grid has labels. In a picture a grey below `wall_threshold` is a wall, `invert` swaps dark and light, and\n"
      "`grey_as_cost` takes the grey itself. `unknown_cost` opens a ROS map's unknown space. `wall_layers` and\n"
      "`wall_tiles` are the names and ids that are walls in Tiled. An option of another format is an error.");
  module.def(
      "checked_map",
      [](const ArrayLike& costs, std::optional<double> scale) { return to_numpy(map_from(costs, scale)); }, "costs"_a,
      "scale"_a.none());
  module.def(
      "generate_map",
      [](int width, int height, std::uint64_t seed) {
        return to_numpy(without_gil([&] { return generate_map({width, height}, seed); }));
      },
      "width"_a, "height"_a, "seed"_a = 1, "The costs of a battlefield, indexed [y, x].");

  nb::class_<PyTerrain> terrain_class(
      module, "Terrain",
      "A map's walls and bare costs, indexed [y, x]. 0, infinity and masked cells are walls.\n"
      "With a `scale`, each cost is multiplied and rounded, but never to a wall.\n"
      "`surface` is each cell's kind of ground, 0 to 255, for the `surface_costs` of a CostMap.\n"
      "`elevation` is each cell's height, 0 to 65535. `opacity` is True or OPAQUE where a cell blocks sight,\n"
      "False or CLEAR where it does not, and OPAQUE_IF_WALL, the default, where only a wall does.\n"
      "Each of those three is a grid, or one value for all cells.");
  terrain_class
      .def(
          "__init__",
          [](PyTerrain* self, const ArrayLike& costs, const std::optional<PyDevice>& chosen,
             std::optional<double> scale, const std::optional<ArrayLike>& surface,
             const std::optional<ArrayLike>& elevation, const std::optional<ArrayLike>& opacity) {
            Landscape land{map_from(costs, scale), {}, {}};
            const auto as_grid = [size = land.costs.size()](const ArrayLike& values, const char* name) {
              return nb::borrow<ArrayLike>(array_helper("one_or_grid")(values, name, size.width, size.height));
            };
            if (elevation) land.elevation = elevation_from(as_grid(*elevation, "elevation"));
            if (opacity) land.opacity = opacity_from(as_grid(*opacity, "opacity"));
            const Grid<Surface> kinds = surface ? surface_from(as_grid(*surface, "surface")) : Grid<Surface>();
            if (surface && kinds.size() != land.costs.size()) {
              throw Error("the surface is " + shown(kinds.size()) + " cells, but the costs are " +
                          shown(land.costs.size()));
            }
            const PyDevice device = PyDevice::or_best(chosen);
            new (self) PyTerrain{device, device.run([&] {
                                   auto terrain = std::make_shared<Terrain>(device.it, land);
                                   if (surface) terrain->edit_surface({}, kinds);
                                   return terrain;
                                 })};
          },
          "costs"_a, "device"_a = nb::none(), nb::kw_only(), "scale"_a = nb::none(), "surface"_a = nb::none(),
          "elevation"_a = nb::none(), "opacity"_a = nb::none())
      .def_ro("device", &PyTerrain::device)
      .def_prop_ro("width", [](const PyTerrain& self) { return self.it->size().width; })
      .def_prop_ro("height", [](const PyTerrain& self) { return self.it->size().height; })
      .def("read",
           [](const PyTerrain& self) { return to_numpy(self.use([](const Terrain& it) { return it.read(); })); })
      .def(
          "edit",
          [](PyTerrain& self, Cell corner, const ArrayLike& costs, std::optional<double> scale) {
            const Grid<Cost> part = map_from(costs, scale);
            self.use([&](Terrain& terrain) { terrain.edit(corner, part); });
          },
          "corner"_a, "costs"_a, nb::kw_only(), "scale"_a = nb::none(),
          "Puts a grid of costs on the map, from the cell (x, y) on.")
      .def(
          "fill",
          [](PyTerrain& self, Area area, double cost, std::optional<double> scale) {
            self.use([&](Terrain& terrain) { terrain.fill(area, checked_cost(cost, area.corner, scale)); });
          },
          "area"_a, "cost"_a, nb::kw_only(), "scale"_a = nb::none(),
          "Gives one cost to the area (x, y, width, height).");
  bind_surfaces_and_links(terrain_class);
  bind_sight(module, terrain_class);

  module.def(
      "load_sources",
      [](const std::filesystem::path& file, const PyTerrain& terrain, const std::string& faction) {
        existing(file);
        return sources_to_numpy(without_gil([&] { return load_sources(file, terrain.it->size(), faction); }));
      },
      "file"_a, "terrain"_a, "faction"_a = "", "The columns of a CSV file, for `InfluenceMap.spread(**columns)`.");
}

}  // namespace wf::python
