// Builds a `TerrainModel`, and samples the map from it by bilinear interpolation.
#include "host/maps/generator/terrain_model.hpp"
#include "warfield/maps.hpp"

namespace wf {
namespace generator {
namespace {

constexpr int kRoadRadius = 3 * kSubcells;
constexpr int kBridgeRadius = 7 * kSubcells;
constexpr int kHedge = 3 * kSubcells / 2;
constexpr int kHeightUnit = 40;    // The model's heights to one of the elevation.
constexpr int kPlainHeight = 500;  // Above the rivers, in the model's heights.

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

  /// The land rises from the rivers to the edge of their valleys, and the ridges stand on that. Below the hills it is
  /// flattened, or every meadow would hide the next.
  [[nodiscard]] Elevation elevation_at(int subcell_x) const {
    const int plain = smoothstep(shore_(subcell_x), 0, kValleyRadius * kSubcells) * kPlainHeight / kOne;
    const int height = height_(subcell_x);
    const int relief = height / 4 + std::max(height - kHillLine, 0);
    return static_cast<Elevation>(std::max(plain + relief + kHeightUnit / 2, 0) / kHeightUnit);
  }

 private:
  RowSampler shore_;
  RowSampler channel_;
  RowSampler road_;
  RowSampler height_;
  RowSampler trees_;
};

/// Calls `visit(row, subcell_x, cell)` for each cell of the map, row by row.
template <class Visit>
void sample_model(const TerrainModel& model, Scale scale, Size size, const Visit& visit) {
  std::vector<int> columns;
  columns.reserve(static_cast<std::size_t>(size.width));
  for (int x = 0; x < size.width; ++x) columns.push_back(scale.to_subcells(x));
  for (int y = 0; y < size.height; ++y) {
    const TerrainRow row(model, scale.to_subcells(y));
    Cell at{0, y};
    for (const int subcell_x : columns) {
      visit(row, subcell_x, at);
      ++at.x;
    }
  }
}

/// `also(row, subcell_x, cell, cost)` sees each cell before the towns are built.
template <class Also>
Grid<Cost> generate(Size size, std::uint64_t seed, const Also& also) {
  Grid<Cost> map(size);
  const HashRng rng(seed);
  const Scale scale = scale_for(size);
  const TerrainModel model = make_model(size, scale, rng.fork(0));
  sample_model(model, scale, size, [&](const TerrainRow& row, int subcell_x, Cell at) {
    map[at] = row.cost_at(subcell_x);
    also(row, subcell_x, at, map[at]);
  });
  build_towns(model, scale, rng.fork(1), map);
  return map;
}

}  // namespace
}  // namespace generator

Grid<Cost> generate_map(Size size, std::uint64_t seed) {
  return generator::generate(size, seed, [](const generator::TerrainRow&, int, Cell, Cost) {});
}

Landscape generate_landscape(Size size, std::uint64_t seed) {
  Landscape land{{}, Grid<Elevation>(size), Grid<Opacity>(size, Opacity::if_wall)};
  land.costs =
      generator::generate(size, seed, [&land](const generator::TerrainRow& row, int subcell_x, Cell at, Cost cost) {
        land.elevation[at] = row.elevation_at(subcell_x);
        if (cost == kWall) land.opacity[at] = Opacity::clear;
        if (cost == ground::kWood) land.opacity[at] = Opacity::opaque;
      });
  return land;
}

}  // namespace wf
