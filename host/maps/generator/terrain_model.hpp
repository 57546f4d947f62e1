// The plan of a battlefield: smooth fields at a scale of their own, from which a map of any size is drawn.
// Lengths are in plan cells, or where they say so in fine steps. A 512 x 512 map has a plan cell to a cell.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "host/maps/generator/noise.hpp"
#include "warfield/grid.hpp"

namespace wf::generator {

inline constexpr int kSubcells = 64;  ///< Fine steps to a plan cell.

constexpr Cell to_subcells(Cell at) { return {at.x * kSubcells, at.y * kSubcells}; }
constexpr Cell from_subcells(Cell at) { return {at.x / kSubcells, at.y / kSubcells}; }

/// A number for each plan cell. A long thin map has a plan longer than a `Grid` may be.
class ScalarGrid {
 public:
  ScalarGrid(Size size, int fill) : size_(size), values_(size.cells(), fill) {}

  [[nodiscard]] Size size() const { return size_; }
  int& operator[](Cell at) { return values_[index(at)]; }
  int operator[](Cell at) const { return values_[index(at)]; }

  /// The value of the nearest cell that the plan has.
  [[nodiscard]] int at_clamped(Cell at) const {
    return (*this)[{std::clamp(at.x, 0, size_.width - 1), std::clamp(at.y, 0, size_.height - 1)}];
  }

  /// Lowers the cells within `reach` of a disc to their distance from its rim, which is negative inside it.
  /// The centre, the radius and the distances are in fine steps.
  void add_disc(Cell centre, int radius, int reach);

 private:
  [[nodiscard]] std::size_t index(Cell at) const {
    return static_cast<std::size_t>(at.y) * static_cast<std::size_t>(size_.width) + static_cast<std::size_t>(at.x);
  }

  Size size_;
  std::vector<int> values_;
};

template <class Visit>
void for_each_cell(Size size, Visit visit) {
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) visit(Cell{x, y});
  }
}

inline constexpr int kValleyRadius = 36;  ///< How far a river is felt.
inline constexpr int kPassRadius = 16;    ///< How far a road is felt.

/// The heights at which the ground changes.
inline constexpr int kHillLine = 1200;
inline constexpr int kScreeLine = 1900;
inline constexpr int kRockLine = 2250;

struct Town {
  Cell centre;
  int radius = 0;  ///< Of the houses. Fields lie round them.
  int angle = 0;   ///< Of the streets.
};

struct TerrainModel {
  explicit TerrainModel(Size extent)
      : size(extent),
        shore(extent, kValleyRadius * kSubcells),
        channel(extent, kValleyRadius * kSubcells),
        road(extent, kPassRadius * kSubcells),
        height(extent, 0),
        trees(extent, 0) {}

  Size size;
  ScalarGrid shore;    ///< Fine steps to the water's edge; negative in the water.
  ScalarGrid channel;  ///< Fine steps to water too deep to wade; negative in it.
  ScalarGrid road;     ///< Fine steps to the middle of a road.
  ScalarGrid height;
  ScalarGrid trees;  ///< Positive in a wood.
  std::vector<Town> towns;
};

// The stages, in their order.
void dig_rivers(TerrainModel& model, HashRng rng);
void raise_ridges(TerrainModel& model, HashRng rng);
void lay_roads(TerrainModel& model, HashRng rng);  ///< Also founds the towns.
void open_passes(TerrainModel& model);
void plant_woods(TerrainModel& model, HashRng rng);

/// Relates map cells to the plan.
struct Scale {
  int cells = 1;  ///< Map cells to `kModelCells` plan cells.
  static constexpr int kModelCells = 128;

  [[nodiscard]] int to_subcells(int cell) const { return cell * kModelCells * kSubcells / cells; }
  [[nodiscard]] int to_map(int model_cell) const { return model_cell * cells / kModelCells; }
};

/// Draws houses and fields on the open ground of a map.
void build_towns(const TerrainModel& model, Scale scale, HashRng rng, Grid<Cost>& map);

}  // namespace wf::generator
