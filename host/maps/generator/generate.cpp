// Builds a `TerrainModel`, and samples the map from it by bilinear interpolation.
#include "host/maps/generator/terrain_model.hpp"
#include "warfield/maps.hpp"

namespace wf {
namespace generator {
namespace {

constexpr int kRoadRadius = 3 * kSubcells;
constexpr int kBridgeRadius = 7 * kSubcells;
constexpr int kHedge = 3 * kSubcells / 2;

/// Features grow as the map's side to the power 3/4: a larger map has more of them, and wider bridges too.
Scale scale_for(Size size) {
  const std::int64_t side = isqrt(static_cast<std::int64_t>(size.cells()));
  return {std::max(48, isqrt(side * isqrt(side * 512)) / 4)};
}

TerrainModel make_model(Size map, Scale scale, HashRng rng) {
  TerrainModel model({scale.to_subcells(map.width) / kSubcells + 2, scale.to_subcells(map.height) / kSubcells + 2});
  dig_rivers(model, rng.fork(0));
  raise_ridges(model, rng.fork(1));
  lay_roads(model, rng.fork(2));
  open_passes(model);
  plant_woods(model, rng.fork(3));
  return model;
}

/// Interpolates a `ScalarGrid` along one row of the map.
class RowSampler {
 public:
  RowSampler(const ScalarGrid& grid, int subcell_y) : values_(static_cast<std::size_t>(grid.size().width)) {
    const int y = subcell_y / kSubcells;
    int x = 0;
    for (int& value : values_) {
      value = mix(grid[{x, y}], grid[{x, y + 1}], subcell_y);
      ++x;
    }
  }

  int operator()(int subcell_x) const {
    const auto x = static_cast<std::size_t>(subcell_x / kSubcells);
    return mix(values_[x], values_[x + 1], subcell_x);
  }

 private:
  static int mix(int a, int b, int subcell) { return a + (b - a) * (subcell % kSubcells) / kSubcells; }

  std::vector<int> values_;
};

/// Gives the terrain's cost along one row of the map.
class TerrainRow {
 public:
  TerrainRow(const TerrainModel& model, int subcell_y)
      : shore_(model.shore, subcell_y),
        channel_(model.channel, subcell_y),
        road_(model.road, subcell_y),
        height_(model.height, subcell_y),
        trees_(model.trees, subcell_y) {}

  [[nodiscard]] Cost cost_at(int subcell_x) const {
    const int shore = shore_(subcell_x);
    const int road = road_(subcell_x);
    if (road < kBridgeRadius + kHedge) {
      // A road widens towards a bridge.
      const int radius = lerp(kBridgeRadius, kRoadRadius, smoothstep(shore, 2 * kSubcells, 16 * kSubcells));
      if (road < radius) return kOpenGround;
      if (road < radius + kHedge) return ground::kField;
    }
    if (shore < 0) return channel_(subcell_x) < 0 ? kWall : ground::kShallows;

    const int height = height_(subcell_x);
    if (height >= kRockLine) return kWall;
    if (height >= kScreeLine) return ground::kScree;
    if (trees_(subcell_x) > 0) return ground::kWood;
    return height >= kHillLine ? ground::kHill : kOpenGround;
  }

 private:
  RowSampler shore_;
  RowSampler channel_;
  RowSampler road_;
  RowSampler height_;
  RowSampler trees_;
};

}  // namespace
}  // namespace generator

Grid<Cost> generate_map(Size size, std::uint64_t seed) {
  Grid<Cost> map(size);
  const generator::HashRng rng(seed);
  const generator::Scale scale = generator::scale_for(size);
  const generator::TerrainModel model = generator::make_model(size, scale, rng.fork(0));

  std::vector<int> columns;
  columns.reserve(static_cast<std::size_t>(size.width));
  for (int x = 0; x < size.width; ++x) columns.push_back(scale.to_subcells(x));
  auto cell = map.values().begin();
  for (int y = 0; y < size.height; ++y) {
    const generator::TerrainRow row(model, scale.to_subcells(y));
    for (const int subcell_x : columns) *cell++ = row.cost_at(subcell_x);
  }
  generator::build_towns(model, scale, rng.fork(1), map);
  return map;
}

}  // namespace wf
