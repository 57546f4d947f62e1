// Heights, opacity, the query of sight, and the fog of war.
#include <nanobind/stl/tuple.h>

#include "handles.hpp"

namespace wf::python {

using namespace nb::literals;

namespace {

Opacity checked_opacity(int opacity) {
  if (opacity >= 0 && opacity <= static_cast<int>(Opacity::if_wall)) return static_cast<Opacity>(opacity);
  throw Error("the opacity is " + std::to_string(opacity) +
              ", but must be CLEAR (0), OPAQUE (1) or OPAQUE_IF_WALL (2)");
}

}  // namespace

Array<std::uint8_t, 2> opacity_to_numpy(const Grid<Opacity>& opacity) {
  Grid<std::uint8_t> numbers(opacity.size());
  std::ranges::transform(opacity.values(), numbers.values().begin(),
                         [](Opacity it) { return static_cast<std::uint8_t>(it); });
  return to_numpy(std::move(numbers));
}

namespace {

struct PyFog : PyLayerOf<FogOfWar> {
  explicit PyFog(const PyTerrain& on) : PyLayerOf(make_on<FogOfWar>(on)), terrain(on) {}
  PyTerrain terrain;
};

void update_from_layer(PyFog& self, const PyLayer& seen, Whole<int> ticks) {
  const int passed = whole_from(ticks, "ticks");
  self.own.use([&](FogOfWar& fog) { fog.update(*seen.it, passed); });
}

void update_from_array(PyFog& self, const ArrayLike& seen, Whole<int> ticks) {
  const Grid<Influence> grid = grid_from(seen, "seen");
  if (const Size map = self.it->size(); grid.size() != map) {
    throw Error("seen is " + std::to_string(grid.width()) + " x " + std::to_string(grid.height()) +
                " cells, but the map is " + std::to_string(map.width) + " x " + std::to_string(map.height));
  }
  const PyLayerOf<PotentialField> layer(make_on<PotentialField>(self.terrain));
  layer.own.use([&](PotentialField& field) { field.write(grid, {}); });
  update_from_layer(self, layer, ticks);
}

}  // namespace

Grid<Elevation> elevation_from(const ArrayLike& values) {
  const nb::object array = array_helper("real_grid")(values, "elevation");
  const nb::object shape = array.attr("shape");
  Grid<Elevation> elevation(
      {whole_from(Whole<int>{shape[1]}, "the width"), whole_from(Whole<int>{shape[0]}, "the height")});
  const Function row_of = array_helper("row");
  for (int y = 0; y < elevation.height(); ++y) {
    const auto row = nb::cast<nb::ndarray<const double, nb::c_contig, nb::device::cpu>>(row_of(array, nb::none(), y));
    for (int x = 0; x < elevation.width(); ++x) elevation[{x, y}] = checked_elevation(row.data()[x], {x, y});
  }
  return elevation;
}

Grid<Opacity> opacity_from(const ArrayLike& values) {
  const Grid<int> numbers = grid_from(values, "opacity");
  Grid<Opacity> opacity(numbers.size());
  std::ranges::transform(numbers.values(), opacity.values().begin(), checked_opacity);
  return opacity;
}

void bind_sight(nb::module_& module, nb::class_<PyTerrain>& terrain) {
  module.attr("CLEAR") = static_cast<int>(Opacity::clear);
  module.attr("OPAQUE") = static_cast<int>(Opacity::opaque);
  module.attr("OPAQUE_IF_WALL") = static_cast<int>(Opacity::if_wall);
  module.def(
      "load_elevation",
      [](const std::filesystem::path& file, std::optional<double> scale) {
        existing(file);
        return to_numpy(without_gil([&] { return load_elevation(file, scale); }));
      },
      "file"_a, nb::kw_only(), "scale"_a = nb::none(),
      "The heights in a .npy file, or the greys of a picture of 8 or 16 bits, indexed [y, x].\n"
      "`scale` multiplies each, which may then be fractional.");
  module.def(
      "generate_landscape",
      [](int width, int height, std::uint64_t seed) {
        Landscape land = without_gil([&] { return generate_landscape({width, height}, seed); });
        return std::tuple(to_numpy(std::move(land.costs)), to_numpy(std::move(land.elevation)),
                          opacity_to_numpy(land.opacity));
      },
      "width"_a, "height"_a, "seed"_a = 1, "The costs of `generate_map`, with that map's elevation and opacity.");

  terrain.def("read_elevation", [](const PyTerrain& self) { return to_numpy(self.use(&Terrain::read_elevation)); })
      .def(
          "edit_elevation",
          [](PyTerrain& self, Whole<Cell> given, const ArrayLike& elevation) {
            const Cell corner = whole_from(given, "corner");
            const Grid<Elevation> part = elevation_from(elevation);
            self.use([&](Terrain& it) { it.edit_elevation(corner, part); });
          },
          "corner"_a, "elevation"_a, "Puts a grid of heights on the map, from the cell (x, y) on.")
      .def(
          "fill_elevation",
          [](PyTerrain& self, Whole<Area> given, double elevation) {
            const Area area = whole_from(given, "area");
            self.use([&](Terrain& it) { it.fill_elevation(area, checked_elevation(elevation, area.corner)); });
          },
          "area"_a, "elevation"_a, "Gives one height to the area (x, y, width, height).")
      .def("read_opacity", [](const PyTerrain& self) { return opacity_to_numpy(self.use(&Terrain::read_opacity)); })
      .def(
          "edit_opacity",
          [](PyTerrain& self, Whole<Cell> given, const ArrayLike& opacity) {
            const Cell corner = whole_from(given, "corner");
            const Grid<Opacity> part = opacity_from(opacity);
            self.use([&](Terrain& it) { it.edit_opacity(corner, part); });
          },
          "corner"_a, "opacity"_a, "Says which cells block sight, from the cell (x, y) on.")
      .def(
          "fill_opacity",
          [](PyTerrain& self, Whole<Area> given, Whole<int> number) {
            const Area area = whole_from(given, "area");
            const Opacity opacity = checked_opacity(whole_from(number, "opacity"));
            self.use([&](Terrain& it) { it.fill_opacity(area, opacity); });
          },
          "area"_a, "opacity"_a, "Gives one opacity to the area (x, y, width, height).")
      .def(
          "sees",
          [](const PyTerrain& self, Whole<Cell> start, Whole<Cell> goal, Whole<int> eye_height,
             std::optional<Whole<int>> target_height) {
            const Cell from = whole_from(start, "start");
            const Cell to = whole_from(goal, "goal");
            const SightOptions options = sight_from(eye_height, target_height);
            return self.use([&](const Terrain& it) { return it.sees(from, to, options); });
          },
          "start"_a, "goal"_a, nb::kw_only(), "eye_height"_a = SightOptions{}.eye_height,
          "target_height"_a = nb::none(),
          "Whether a viewer on `start` sees `goal`, as a 'sight' source would. The heights are above the ground.\n"
          "Without `target_height` both are the eye's, and sight is mutual.");
}

void bind_fog(nb::module_& module) {
  module.attr("NEVER_SEEN") = kNeverSeen;
  nb::class_<PyFog, PyLayer>(module, "FogOfWar",
                             "The ticks since each cell was last seen: 0 if it is seen now, or NEVER_SEEN.")
      .def(nb::init<const PyTerrain&>(), "terrain"_a)
      .def("update", update_from_layer, "seen"_a, "ticks"_a = 1,
           "Clears the cells where `seen` is above 0, and ages the others by `ticks`.")
      .def("update", update_from_array, "seen"_a, "ticks"_a = 1,
           "The same for a mask or whole numbers, indexed [y, x].")
      .def(
          "restore",
          [](PyFog& self, const ArrayLike& ages) {
            const Grid<Influence> grid = grid_from(ages, "ages");
            self.own.use([&](FogOfWar& fog) { fog.restore(grid); });
          },
          "ages"_a, "Goes back to what `read` gave.");
}

}  // namespace wf::python
