// The library keeps calls on zones apart by itself, so they take no device lock here.
#include "handles.hpp"
#include "records.hpp"

namespace wf::python {
namespace {

using namespace nb::literals;

/// A zone's number, an area, or cells.
class Place : public nb::object {
 public:
  NB_OBJECT_DEFAULT(Place, object, "numpy.typing.ArrayLike", is_anything)
};

std::vector<Cell> cells_of_place(const Zones& zones, const Place& place, const char* name) {
  if (ZoneId zone = 0; nb::try_cast(place, zone)) return without_gil([&] { return zones.interior(zone); });
  if (nb::isinstance<Zone>(place)) {
    throw nb::type_error(
        (std::string(name) + " is a Zone, but must be its number, which is zone_at(zone.centre)").c_str());
  }
  Area area;
  if (!nb::try_cast(place, area)) return cells_from(nb::borrow<ArrayLike>(place), name);
  return cells_in(checked_area(area, zones.size()));
}

template <class Costs>
void def_zones_init(nb::class_<Zones>& type, const char* help) {
  const ZoneOptions defaults;
  type.def(
      "__init__",
      [](Zones* self, const Costs& costs, double choke_ratio, std::optional<Whole<int>> min_area, Whole<int> max_width,
         Whole<int> clutter_size) {
        const ZoneOptions options{choke_ratio, whole_from(min_area, "min_area"), whole_from(max_width, "max_width"),
                                  whole_from(clutter_size, "clutter_size")};
        const auto make = [&](const auto& it) { return Zones(it, options); };
        if constexpr (std::is_same_v<Costs, PyCosts>) {
          new (self) Zones(costs.use(make));
        } else {
          new (self) Zones(without_gil([&] { return make(costs); }));
        }
      },
      "costs"_a, nb::kw_only(), "choke_ratio"_a = defaults.choke_ratio, "min_area"_a = nb::none(),
      "max_width"_a = defaults.max_width, "clutter_size"_a = defaults.clutter_size, help);
}

void bind_zone_records(nb::module_& module) {
  nb::class_<Zone>(module, "Zone", "A room, a plateau or a plain.")
      .def(Record(Member{"centre", &Zone::centre, "One of its cells, where it is widest."},
                  Member{"area", &Zone::area, "In cells."},
                  Member{"bounds", &Zone::bounds, "The (x, y, width, height) of the rectangle round it."},
                  Member{"chokes", &Zone::chokes, "Places in `Zones.chokes()`."},
                  Member{"neighbours", &Zone::neighbours, "The zones that a choke or a link leads to."}));
  nb::class_<Choke>(module, "Choke", "A straight line from wall to wall, across a narrow place between two zones.")
      .def_prop_ro(
          "cells", [](const Choke& self) { return cells_to_numpy(self.cells); }, nb::rv_policy::move,
          "Rows of (x, y). Walls on these close it.")
      .def_prop_ro(
          "zones", [](const Choke& self) { return std::pair(self.zones[0], self.zones[1]); }, "The lower first.")
      .def_prop_ro(
          "ends", [](const Choke& self) { return std::pair(self.ends[0], self.ends[1]); },
          "The first and the last of `cells`.")
      .def("__repr__",
           [](nb::pointer_and_handle<Choke> self) {
             return describe_record(self.h, {"zones", "ends", "middle", "width"});
           })
      .def(Record(Member{"zones", &Choke::zones}, Member{"ends", &Choke::ends}, Member{"middle", &Choke::middle},
                  Member{"width", &Choke::width, "In cells: a door of three cells is 3 wide."},
                  Member{"cells", &Choke::cells}));
  nb::class_<ZoneLink>(module, "ZoneLink", "A way along a link from the zone `start` to the zone `end`.")
      .def(Record(Member{"crossing", &ZoneLink::crossing}, Member{"start", &ZoneLink::from},
                  Member{"end", &ZoneLink::to}));
}

}  // namespace

void bind_zones(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> released;
  module.attr("NO_ZONE") = kNoZone;
  bind_zone_records(module);
  nb::class_<Zones> type(module, "Zones", "One mover's map, cut into zones with chokes between them.");
  def_zones_init<PyCosts>(type, "These follow the terrain's edits and links. New walls number the zones afresh.");
  def_zones_init<CostSnapshot>(type, "These never change.");
  type.def_prop_ro(
          "version", [](const Zones& self) { return without_gil([&] { return self.version(); }); },
          "Rises with each new analysis. The numbers of zones and chokes hold while it stays the same.")
      .def("zones", &Zones::zones, released)
      .def("chokes", &Zones::chokes, released)
      .def("links", &Zones::links, released, "Those that join different zones; a two-way link once each way.")
      .def(
          "labels", [](const Zones& self) { return to_numpy(without_gil([&] { return self.labels(); })); },
          "Each cell's place in `zones()`, or NO_ZONE on a wall.")
      .def(
          "clearance", [](const Zones& self) { return to_numpy(without_gil([&] { return self.clearance(); })); },
          "The distance in cells to the nearest wall or the map's edge: 0 on a wall, and 1 beside one.")
      .def(
          "zone_at",
          [](const Zones& self, Whole<Cell> given) {
            const Cell cell = whole_from(given, "cell");
            return without_gil([&] { return self.zone_at(cell); });
          },
          "cell"_a, "NO_ZONE on a wall.")
      .def(
          "zones_at",
          [](const Zones& self, const ArrayLike& cells) {
            const std::vector<Cell> asked = cells_from(cells, "cells");
            return to_numpy(without_gil([&] { return self.zones_at(asked); }));
          },
          "cells"_a)
      .def(
          "interior",
          [](const Zones& self, Whole<ZoneId> given) {
            const ZoneId zone = whole_from(given, "zone");
            return cells_to_numpy(without_gil([&] { return self.interior(zone); }));
          },
          "zone"_a, "Rows of (x, y): the zone's cells, without those of its chokes.")
      .def("chokes_on", &Zones::chokes_on, "path"_a, released, "The places in `chokes()` of those crossed, in order.")
      .def(
          "strength",
          [](const Zones& self, const PyLayer& influence) {
            return to_numpy(influence.use([&](const Layer& layer) { return self.strength(layer); }));
          },
          "influence"_a, "For each zone, the sum of the layer over its cells.")
      .def(
          "unit_strength",
          [](const Zones& self, const ArrayLike& units, const ArrayLike& strengths) {
            const std::vector<Cell> cells = cells_from(units, "units");
            const std::vector<int> each = numbers_from(strengths, cells.size(), "strengths");
            return to_numpy(without_gil([&] { return self.strength(cells, each); }));
          },
          "units"_a, "strengths"_a = 1,
          "For each zone, the summed strengths of the units whose cells are in it.\n"
          "A unit on a wall, such as a building or a flyer, is left out: move it to `CostSnapshot.nearest_open` first.")
      .def(
          "seal",
          [](const Zones& self, const Place& start, const Place& goal) -> std::optional<Array<int, 2>> {
            const std::vector<Cell> from = cells_of_place(self, start, "start");
            const std::vector<Cell> to = cells_of_place(self, goal, "goal");
            auto seal = without_gil([&] { return self.seal(from, to); });
            if (!seal) return std::nullopt;
            return cells_to_numpy(std::move(*seal));
          },
          "start"_a, "goal"_a,
          "Rows of (x, y): the fewest cells that, as walls, leave no path from `start` to `goal`. Each of the two\n"
          "is a zone's number, an area (x, y, width, height), or cells, and needs an open cell. The seal is empty if\n"
          "there is no path now, and None if they touch or a link joins them.");
}

}  // namespace wf::python
