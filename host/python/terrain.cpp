// Devices, maps and terrain.
#include "handles.hpp"

namespace wf::python {

using namespace nb::literals;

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
      .def_prop_ro("threads", [](const PyDevice& self) { return self.it.threads(); })
      .def_prop_ro("stream", &PyDevice::stream, "The CUDA stream that all work is queued on; None on the CPU.")
      .def(
          "synchronize", [](const PyDevice& self) { self.run([&] { self.it.synchronize(); }); },
          "Waits for all queued work.")
      .def("__repr__", [](const PyDevice& self) { return "<warfield.Device: " + self.it.name() + ">"; });

  module.def(
      "load_map",
      [](const std::filesystem::path& file) {
        existing(file);
        return to_numpy(without_gil([&] { return load_map(file); }));
      },
      "file"_a, "The costs in a .map, .txt, .png or .npy file, indexed [y, x].");
  module.def(
      "generate_map",
      [](int width, int height, std::uint64_t seed) {
        return to_numpy(without_gil([&] { return generate_map({width, height}, seed); }));
      },
      "width"_a, "height"_a, "seed"_a = 1, "The costs of a battlefield, indexed [y, x].");

  nb::class_<PyTerrain>(module, "Terrain", "A map's walls and bare costs, indexed [y, x]. 0 and infinity are walls.")
      .def(
          "__init__",
          [](PyTerrain* self, const ArrayLike& costs, const std::optional<PyDevice>& chosen) {
            const Grid<Cost> map = map_from(costs);
            const PyDevice device = PyDevice::or_best(chosen);
            new (self) PyTerrain{device, device.run([&] { return std::make_shared<Terrain>(device.it, map); })};
          },
          "costs"_a, "device"_a = nb::none())
      .def_ro("device", &PyTerrain::device)
      .def_prop_ro("width", [](const PyTerrain& self) { return self.it->size().width; })
      .def_prop_ro("height", [](const PyTerrain& self) { return self.it->size().height; })
      .def("read", [](const PyTerrain& self) { return to_numpy(self.use(&Terrain::read)); })
      .def(
          "edit",
          [](PyTerrain& self, Cell corner, const ArrayLike& costs) {
            const Grid<Cost> part = map_from(costs);
            self.use([&](Terrain& terrain) { terrain.edit(corner, part); });
          },
          "corner"_a, "costs"_a, "Puts a grid of costs on the map, from the cell (x, y) on.")
      .def(
          "fill",
          [](PyTerrain& self, Area area, double cost) {
            self.use([&](Terrain& terrain) { terrain.fill(area, checked_cost(cost, area.corner)); });
          },
          "area"_a, "cost"_a, "Gives one cost to the area (x, y, width, height).");

  module.def(
      "load_sources",
      [](const std::filesystem::path& file, const PyTerrain& terrain, const std::string& faction) {
        existing(file);
        return sources_to_numpy(without_gil([&] { return load_sources(file, terrain.it->size(), faction); }));
      },
      "file"_a, "terrain"_a, "faction"_a = "", "The columns of a CSV file, for `InfluenceMap.spread(**columns)`.");
}

}  // namespace wf::python
