#include "handles.hpp"
#include "records.hpp"

namespace wf::python {
namespace {

using namespace nb::literals;

using PyInfluenceSnapshot = On<const InfluenceSnapshot>;

/// `ask(layer, finder, reaches)` for some places, each with the same budget.
template <class Ask>
auto ask_within(const PyLayer& layer, const PyFinder& travel, const std::vector<Cell>& starts, Distance budget,
                const Ask& ask) {
  const std::vector<TravelRange> reaches = column(starts, [&](Cell start) { return TravelRange{start, budget}; });
  return layer.use([&](const Layer& it) {
    return travel.search([&](const PathFinder& finder) { return ask(it, finder, std::span(reaches)); });
  });
}

/// The object behind an argument that may be None.
template <class T>
const T* or_null(const On<T>* handle) {
  return handle != nullptr ? handle->it.get() : nullptr;
}

void bind_influence_snapshot(nb::module_& module) {
  using Shift = InfluenceSnapshot::Shift;
  nb::class_<Shift>(module, "Shift", "The cells where a faction has come to lead, has ceased to, and now leads.")
      .def(Record(Member{"won", &Shift::won}, Member{"lost", &Shift::lost}, Member{"held", &Shift::held}));
  nb::class_<PyInfluenceSnapshot>(module, "InfluenceSnapshot", "The influence of each faction as it stood at one time.")
      .def(
          "__init__",
          [](PyInfluenceSnapshot* self, const std::vector<PyLayer>& factions) {
            if (factions.empty()) throw Error("an influence snapshot needs at least one faction");
            const auto layers = column(factions, [](const PyLayer& layer) { return std::cref(*layer.it); });
            const PyDevice& device = factions.front().device;
            new (self) PyInfluenceSnapshot{
                device, device.run([&] {
                  return std::make_shared<const InfluenceSnapshot>(InfluenceSnapshot::Layers(layers));
                })};
          },
          "factions"_a)
      .def(
          "influence",
          [](const PyInfluenceSnapshot& self, int faction) {
            return PyLayer{self.device, {self.it, &self.it->influence(faction)}};
          },
          "faction"_a)
      .def(
          "since",
          [](const PyInfluenceSnapshot& self, const PyInfluenceSnapshot& earlier) {
            return self.use([&](const InfluenceSnapshot& it) { return it.since(*earlier.it); });
          },
          "earlier"_a);
}

}  // namespace

void bind_tactics(nb::module_& module) {
  nb::class_<Spot>(module, "Spot")
      .def(Record(Member{"cell", &Spot::cell}, Member{"value", &Spot::value},
                  Member{"way", &Spot::way, "The distance from where the question was asked."}));

  module.def(
      "safest_cell",
      [](const PyLayer& threat, const PyFinder& travel, Cell start, Distance budget) {
        return ask_within(threat, travel, {start}, budget, safest_cells).front();
      },
      "threat"_a, "travel"_a, "start"_a, "budget"_a, "The least threat within a distance; None from a wall.");
  module.def(
      "safest_cells",
      [](const PyLayer& threat, const PyFinder& travel, const ArrayLike& starts, Distance budget) {
        return ask_within(threat, travel, cells_from(starts, "starts"), budget, safest_cells);
      },
      "threat"_a, "travel"_a, "starts"_a, "budget"_a);
  module.def(
      "best_cells",
      [](const PyLayer& layer, int count, int apart, bool lowest, Size footprint, const PyLayer* mask,
         const PyCosts* mover) {
        return layer.use([&](const Layer& it) {
          return best_cells(it, {count, apart, lowest, footprint, or_null(mask), or_null(mover)});
        });
      },
      "layer"_a, nb::kw_only(), "count"_a = 1, "apart"_a = 0, "lowest"_a = false, "footprint"_a = Size{1, 1},
      "mask"_a = nb::none(), "mover"_a = nb::none(),
      "The best cells of the whole map, best first. With a `footprint`, a spot is the top left cell of an open\n"
      "rectangle, and its value is the sum of its cells. Each cell must be above 0 in `mask`, and open to `mover`.");
  module.def(
      "best_cells_within",
      [](const PyLayer& layer, const PyFinder& travel, const ArrayLike& starts, Distance budget, int count, int apart,
         bool lowest, Size footprint, const PyLayer* mask, const PyCosts* mover) {
        return ask_within(layer, travel, cells_from(starts, "starts"), budget, [&](const auto&... where) {
          return best_cells(where..., {count, apart, lowest, footprint, or_null(mask), or_null(mover)});
        });
      },
      "layer"_a, "travel"_a, "starts"_a, "budget"_a, nb::kw_only(), "count"_a = 1, "apart"_a = 0, "lowest"_a = false,
      "footprint"_a = Size{1, 1}, "mask"_a = nb::none(), "mover"_a = nb::none(), "A list for each start.");
  module.def(
      "weak_spots",
      [](const PyLayer& own, const PyLayer& enemy, const ArrayLike& targets, int count, int apart,
         std::optional<Cell> start, const std::optional<ArrayLike>& footprints, const PyCosts* mover) {
        const std::vector<Cell> cells = cells_from(targets, "targets");
        const std::vector<Size> sizes = footprints ? sizes_from(*footprints, "footprints") : std::vector<Size>();
        return own.use([&](const Layer& it) {
          return weak_spots(it, *enemy.it, cells, {count, apart, start, sizes, or_null(mover)});
        });
      },
      "own"_a, "enemy"_a, "targets"_a, nb::kw_only(), "count"_a = 1, "apart"_a = 0, "start"_a = nb::none(),
      "footprints"_a = nb::none(), "mover"_a = nb::none(),
      "The targets at which the enemy least outweighs one's own influence. `footprints` has a\n"
      "(width, height) for each target, and `mover` is who attacks.");
  bind_influence_snapshot(module);
}

}  // namespace wf::python
