// The model of a battlefield: smooth scalar grids at a scale of their own, from which a map of any size is sampled.
// Lengths are in model cells, or in subcells where stated. On a 512 x 512 map, a model cell is one map cell.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "host/maps/generator/noise.hpp"
#include "warfield/grid.hpp"

namespace wf::generator {

inline constexpr int kSubcells = 64;  ///< Subcells along the side of a model cell.

constexpr Cell to_subcells(Cell at) { return {at.x * kSubcells, at.y * kSubcells}; }
constexpr Cell from_subcells(Cell at) { return {at.x / kSubcells, at.y / kSubcells}; }

/// A number for each model cell. It is not a `Grid`, since a long thin map's model can exceed a `Grid`'s largest side.
class ScalarGrid {
 public:
  ScalarGrid(Size size, int fill) : size_(size), values_(size.cells(), fill) {}

  [[nodiscard]] Size size() const { return size_; }
  int& operator[](Cell at) { return values_[index(at)]; }
  int operator[](Cell at) const { return values_[index(at)]; }

  /// The value at `at`, with the coordinates clamped to the grid.
  [[nodiscard]] int at_clamped(Cell at) const {
    return (*this)[{std::clamp(at.x, 0, size_.width - 1), std::clamp(at.y, 0, size_.height - 1)}];
  }

  /// Adds a disc to a signed distance field: lowers each cell within `reach` of the disc to its distance from the
  /// disc's edge, which is negative inside. The centre, the radius and the distances are in subcells.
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

inline constexpr int kValleyRadius = 36;  ///< How far from a river the land is lowered.
inline constexpr int kPassRadius = 16;    ///< How far from a road the land is lowered.

/// The heights at which hills, scree and rock begin.
inline constexpr int kHillLine = 1200;
inline constexpr int kScreeLine = 1900;
inline constexpr int kRockLine = 2250;

struct Town {
  Cell centre;
  int radius = 0;  ///< The radius of the built-up area. Farm fields lie round it.
  int angle = 0;   ///< The rotation of the street grid.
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
  ScalarGrid shore;    ///< Distance to the water's edge, in subcells; negative in the water.
  ScalarGrid channel;  ///< Distance to water too deep to wade, in subcells; negative in it.
  ScalarGrid road;     ///< Distance to the middle of a road, in subcells.
  ScalarGrid height;
  ScalarGrid trees;  ///< Positive in a wood.
  std::vector<Town> towns;
};

// The stages, in their order.
void dig_rivers(TerrainModel& model, HashRng rng);
void raise_ridges(TerrainModel& model, HashRng rng);
void lay_roads(TerrainModel& model, HashRng rng);  ///< Also places the towns.
void open_passes(TerrainModel& model);
void plant_woods(TerrainModel& model, HashRng rng);

/// Converts between map cells and the model's coordinates.
struct Scale {
  int cells = 1;  ///< The number of map cells that span `kModelCells` model cells.
  static constexpr int kModelCells = 128;

  [[nodiscard]] int to_subcells(int cell) const { return cell * kModelCells * kSubcells / cells; }
  [[nodiscard]] int to_map(int model_cell) const { return model_cell * cells / kModelCells; }
};

/// Draws houses and fields on the open ground of a map.
void build_towns(const TerrainModel& model, Scale scale, HashRng rng, Grid<Cost>& map);

}  // namespace wf::generator
