// Makes a plan, and draws the map from it by interpolation.
#include "host/maps/generator/plan.hpp"
#include "warfield/maps.hpp"

namespace wf {
namespace generator {
namespace {

constexpr int kRoadRadius = 3 * kFine;
constexpr int kBridgeRadius = 7 * kFine;
constexpr int kHedge = 3 * kFine / 2;

/// Features grow as the map's side to the power 3/4: a larger map has more of them, and wider bridges too.
Scale scale_for(Size size) {
  const std::int64_t side = root(static_cast<std::int64_t>(size.cells()));
  return {std::max(48, root(side * root(side * 512)) / 4)};
}

Plan make_plan(Size map, Scale scale, Chance chance) {
  Plan plan({scale.to_fine(map.width) / kFine + 2, scale.to_fine(map.height) / kFine + 2});
  dig_rivers(plan, chance.of(0));
  raise_ridges(plan, chance.of(1));
  lay_roads(plan, chance.of(2));
  open_passes(plan);
  plant_woods(plan, chance.of(3));
  return plan;
}

/// A field along one row of the map.
class Section {
 public:
  Section(const Field& field, int fine_y) : values_(static_cast<std::size_t>(field.size().width)) {
    const int y = fine_y / kFine;
    int x = 0;
    for (int& value : values_) {
      value = mix(field[{x, y}], field[{x, y + 1}], fine_y);
      ++x;
    }
  }

  int operator()(int fine_x) const {
    const auto x = static_cast<std::size_t>(fine_x / kFine);
    return mix(values_[x], values_[x + 1], fine_x);
  }

 private:
  static int mix(int a, int b, int fine) { return a + (b - a) * (fine % kFine) / kFine; }

  std::vector<int> values_;
};

/// The ground along one row of the map.
class Row {
 public:
  Row(const Plan& plan, int fine_y)
      : shore_(plan.shore, fine_y),
        channel_(plan.channel, fine_y),
        road_(plan.road, fine_y),
        height_(plan.height, fine_y),
        trees_(plan.trees, fine_y) {}

  [[nodiscard]] Cost ground_at(int fine_x) const {
    const int shore = shore_(fine_x);
    const int road = road_(fine_x);
    if (road < kBridgeRadius + kHedge) {
      // A road widens towards a bridge.
      const int radius = between(kBridgeRadius, kRoadRadius, ramp(shore, 2 * kFine, 16 * kFine));
      if (road < radius) return kOpenGround;
      if (road < radius + kHedge) return ground::kField;
    }
    if (shore < 0) return channel_(fine_x) < 0 ? kWall : ground::kShallows;

    const int height = height_(fine_x);
    if (height >= kRockLine) return kWall;
    if (height >= kScreeLine) return ground::kScree;
    if (trees_(fine_x) > 0) return ground::kWood;
    return height >= kHillLine ? ground::kHill : kOpenGround;
  }

 private:
  Section shore_;
  Section channel_;
  Section road_;
  Section height_;
  Section trees_;
};

}  // namespace
}  // namespace generator

Grid<Cost> generate_map(Size size, std::uint64_t seed) {
  Grid<Cost> map(size);
  const generator::Chance chance(seed);
  const generator::Scale scale = generator::scale_for(size);
  const generator::Plan plan = generator::make_plan(size, scale, chance.of(0));

  std::vector<int> columns;
  columns.reserve(static_cast<std::size_t>(size.width));
  for (int x = 0; x < size.width; ++x) columns.push_back(scale.to_fine(x));
  auto cell = map.values().begin();
  for (int y = 0; y < size.height; ++y) {
    const generator::Row row(plan, scale.to_fine(y));
    for (const int fine_x : columns) *cell++ = row.ground_at(fine_x);
  }
  generator::build_towns(plan, scale, chance.of(1), map);
  return map;
}

}  // namespace wf
