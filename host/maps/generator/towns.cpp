// A town is a turned lattice of lots. Those near its middle hold blocks of houses, and those further out fields.
#include <iterator>

#include "host/maps/generator/plan.hpp"
#include "warfield/maps.hpp"

namespace wf::generator {
namespace {

constexpr int kLot = 14 * kFine;
constexpr int kStreet = 4 * kFine;
constexpr int kHouse = (kLot - kStreet) / 2;  // Four houses make a block.
constexpr int kHeadland = 3 * kFine / 2;      // The strip between two fields.
constexpr int kLotsAcross = 32;               // More than any town has, so that lots count from 0.

Cell turned(Cell offset, int cos, int sin) {
  return {(offset.x * cos - offset.y * sin) / kOne, (offset.x * sin + offset.y * cos) / kOne};
}

class TownBuilder {
 public:
  TownBuilder(const Plan& plan, const Town& town, Chance chance)
      : plan_(&plan), town_(town), chance_(chance), cos_(cosine(town.angle)), sin_(sine(town.angle)) {}

  /// How far the fields go, in plan cells.
  [[nodiscard]] int extent() const { return 2 * town_.radius + 2 * kLot / kFine; }

  /// What stands on a point of open ground, given in fine steps.
  [[nodiscard]] Cost ground_at(Cell fine) const {
    const Cell local = turned(fine - to_fine(town_.centre), cos_, -sin_) + kMiddle;
    const Cell lot{local.x / kLot, local.y / kLot};
    const Cell corner{lot.x * kLot, lot.y * kLot};
    const Chance own = chance_.of(lot);

    const Cell from_middle = from_fine(corner + Cell{kLot / 2, kLot / 2} - kMiddle);
    const int square = from_middle.x * from_middle.x + from_middle.y * from_middle.y;
    const int edge = town_.radius + own.pick(0, -4, 4);
    if (square < edge * edge) return in_house(corner, local - corner, own) ? kWall : kOpenGround;
    if (square < 3 * edge * edge && in_field(local - corner, own) && clear(from_fine(fine), 6)) return ground::kField;
    return kOpenGround;
  }

 private:
  static constexpr Cell kMiddle{kLotsAcross / 2 * kLot, kLotsAcross / 2 * kLot};

  [[nodiscard]] bool clear(Cell at, int margin) const {
    return std::min(plan_->road.near(at), plan_->shore.near(at)) > margin * kFine;
  }

  [[nodiscard]] bool in_house(Cell lot_corner, Cell within, Chance lot) const {
    const Cell in_block = within - Cell{kStreet / 2, kStreet / 2};
    if (!Size{2 * kHouse, 2 * kHouse}.contains(in_block)) return false;
    const Cell house{in_block.x / kHouse, in_block.y / kHouse};
    if (lot.of(house).pick(0, 1, 7) == 1) return false;

    // A house stands whole or not at all, so its site is judged at its middle.
    const Cell middle =
        lot_corner + Cell{kStreet / 2 + house.x * kHouse + kHouse / 2, kStreet / 2 + house.y * kHouse + kHouse / 2};
    const Cell site = town_.centre + from_fine(turned(middle - kMiddle, cos_, sin_));
    return clear(site, 7) && plan_->height.near(site) < kHillLine * 3 / 4;
  }

  static bool in_field(Cell within, Chance lot) {
    const int pattern = lot.pick(1, 0, 5);  // Fallow, halved either way, or whole.
    if (pattern < 2) return false;
    const int across = pattern == 2 ? within.x % (kLot / 2) : within.x;
    const int down = pattern == 3 ? within.y % (kLot / 2) : within.y;
    return std::min(across, down) >= kHeadland;
  }

  const Plan* plan_;
  Town town_;
  Chance chance_;
  int cos_;
  int sin_;
};

}  // namespace

void build_towns(const Plan& plan, Scale scale, Chance chance, Grid<Cost>& map) {
  // Where towns meet, the nearer has the ground, so that their lattices do not cross.
  std::vector<Cell> centres;
  for (const Town& town : plan.towns) centres.push_back(town.centre);
  const auto nearest_centre = [&](Cell at, std::span<const Cell> rivals) {
    return *std::ranges::min_element(rivals, {}, [at](Cell centre) {
      const Cell offset = centre - at;
      return offset.x * offset.x + offset.y * offset.y;
    });
  };

  for (const Town& town : plan.towns) {
    const TownBuilder builder(plan, town, chance.of(town.centre));
    const int extent = builder.extent();
    std::vector<Cell> rivals;
    std::ranges::copy_if(centres, std::back_inserter(rivals), [&](Cell centre) {
      return Size{4 * extent, 4 * extent}.contains(centre - town.centre + Cell{2 * extent, 2 * extent});
    });

    const int right = std::min(scale.to_map(town.centre.x + extent), map.width());
    const int bottom = std::min(scale.to_map(town.centre.y + extent), map.height());
    for (int y = std::max(scale.to_map(town.centre.y - extent), 0); y < bottom; ++y) {
      for (int x = std::max(scale.to_map(town.centre.x - extent), 0); x < right; ++x) {
        Cost& cost = map[{x, y}];
        if (cost != kOpenGround && cost != ground::kField) continue;
        const Cell fine{scale.to_fine(x), scale.to_fine(y)};
        const Cost built = builder.ground_at(fine);
        if (built != kOpenGround && nearest_centre(from_fine(fine), rivals) == town.centre) cost = built;
      }
    }
  }
}

}  // namespace wf::generator
