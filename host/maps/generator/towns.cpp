// A town is a rotated grid of plots. Those near its centre hold blocks of houses, and those further out farm fields.
#include <iterator>

#include "host/maps/generator/terrain_model.hpp"
#include "warfield/maps.hpp"

namespace wf::generator {
namespace {

constexpr int kPlot = 14 * kSubcells;
constexpr int kStreet = 4 * kSubcells;
constexpr int kHouse = (kPlot - kStreet) / 2;    // Four houses make a block.
constexpr int kFieldMargin = 3 * kSubcells / 2;  // The strip between two fields.
constexpr int kPlotsAcross = 32;                 // More than any town has, so that plot indices are never negative.

Cell rotated(Cell offset, int cos, int sin) {
  return {(offset.x * cos - offset.y * sin) / kOne, (offset.x * sin + offset.y * cos) / kOne};
}

class TownBuilder {
 public:
  TownBuilder(const TerrainModel& model, const Town& town, HashRng rng)
      : model_(&model), town_(town), rng_(rng), cos_(cosine(town.angle)), sin_(sine(town.angle)) {}

  /// How far the farm fields reach from the centre, in model cells.
  [[nodiscard]] int extent() const { return 2 * town_.radius + 2 * kPlot / kSubcells; }

  /// The cost that the town gives to a point of open ground. The point is in subcells.
  [[nodiscard]] Cost cost_at(Cell subcell) const {
    const Cell local = rotated(subcell - to_subcells(town_.centre), cos_, -sin_) + kMiddle;
    const Cell plot{local.x / kPlot, local.y / kPlot};
    const Cell corner{plot.x * kPlot, plot.y * kPlot};
    const HashRng local_rng = rng_.fork(plot);

    const Cell from_middle = from_subcells(corner + Cell{kPlot / 2, kPlot / 2} - kMiddle);
    const int square = from_middle.x * from_middle.x + from_middle.y * from_middle.y;
    const int edge = town_.radius + local_rng.uniform(0, -4, 4);
    if (square < edge * edge) return in_house(corner, local - corner, local_rng) ? kWall : kOpenGround;
    if (square < 3 * edge * edge && in_field(local - corner, local_rng) && is_clear(from_subcells(subcell), 6))
      return ground::kField;
    return kOpenGround;
  }

 private:
  static constexpr Cell kMiddle{kPlotsAcross / 2 * kPlot, kPlotsAcross / 2 * kPlot};

  [[nodiscard]] bool is_clear(Cell at, int margin) const {
    return std::min(model_->road.at_clamped(at), model_->shore.at_clamped(at)) > margin * kSubcells;
  }

  [[nodiscard]] bool in_house(Cell plot_corner, Cell within, HashRng plot_rng) const {
    const Cell in_block = within - Cell{kStreet / 2, kStreet / 2};
    if (!Size{2 * kHouse, 2 * kHouse}.contains(in_block)) return false;
    const Cell house{in_block.x / kHouse, in_block.y / kHouse};
    if (plot_rng.fork(house).uniform(0, 1, 7) == 1) return false;

    // A house stands whole or not at all, so its site is judged at its middle.
    const Cell middle =
        plot_corner + Cell{kStreet / 2 + house.x * kHouse + kHouse / 2, kStreet / 2 + house.y * kHouse + kHouse / 2};
    const Cell site = town_.centre + from_subcells(rotated(middle - kMiddle, cos_, sin_));
    return is_clear(site, 7) && model_->height.at_clamped(site) < kHillLine * 3 / 4;
  }

  static bool in_field(Cell within, HashRng plot_rng) {
    const int pattern = plot_rng.uniform(1, 0, 5);  // Fallow, halved either way, or whole.
    if (pattern < 2) return false;
    const int across = pattern == 2 ? within.x % (kPlot / 2) : within.x;
    const int down = pattern == 3 ? within.y % (kPlot / 2) : within.y;
    return std::min(across, down) >= kFieldMargin;
  }

  const TerrainModel* model_;
  Town town_;
  HashRng rng_;
  int cos_;
  int sin_;
};

}  // namespace

void build_towns(const TerrainModel& model, Scale scale, HashRng rng, Grid<Cost>& map) {
  // Where towns overlap, a cell belongs to the nearer one, so that their street grids do not cross.
  std::vector<Cell> centres;
  for (const Town& town : model.towns) centres.push_back(town.centre);
  const auto nearest_centre = [&](Cell at, std::span<const Cell> nearby_centres) {
    return *std::ranges::min_element(nearby_centres, {}, [at](Cell centre) {
      const Cell offset = centre - at;
      return offset.x * offset.x + offset.y * offset.y;
    });
  };

  for (const Town& town : model.towns) {
    const TownBuilder builder(model, town, rng.fork(town.centre));
    const int extent = builder.extent();
    std::vector<Cell> nearby_centres;
    std::ranges::copy_if(centres, std::back_inserter(nearby_centres), [&](Cell centre) {
      return Size{4 * extent, 4 * extent}.contains(centre - town.centre + Cell{2 * extent, 2 * extent});
    });

    const int right = std::min(scale.to_map(town.centre.x + extent), map.width());
    const int bottom = std::min(scale.to_map(town.centre.y + extent), map.height());
    for (int y = std::max(scale.to_map(town.centre.y - extent), 0); y < bottom; ++y) {
      for (int x = std::max(scale.to_map(town.centre.x - extent), 0); x < right; ++x) {
        Cost& cost = map[{x, y}];
        if (cost != kOpenGround && cost != ground::kField) continue;
        const Cell subcell{scale.to_subcells(x), scale.to_subcells(y)};
        const Cost built = builder.cost_at(subcell);
        if (built != kOpenGround && nearest_centre(from_subcells(subcell), nearby_centres) == town.centre) cost = built;
      }
    }
  }
}

}  // namespace wf::generator
