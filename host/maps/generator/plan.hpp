// The plan of a battlefield: smooth fields at a scale of their own, from which a map of any size is drawn.
// Lengths are in plan cells, or where they say so in fine steps. A 512 x 512 map has a plan cell to a cell.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "host/maps/generator/noise.hpp"
#include "warfield/grid.hpp"

namespace wf::generator {

inline constexpr int kFine = 64;  ///< Fine steps to a plan cell.

constexpr Cell to_fine(Cell at) { return {at.x * kFine, at.y * kFine}; }
constexpr Cell from_fine(Cell at) { return {at.x / kFine, at.y / kFine}; }

/// A number for each plan cell. A long thin map has a plan longer than a `Grid` may be.
class Field {
 public:
  Field(Size size, int fill) : size_(size), values_(size.cells(), fill) {}

  [[nodiscard]] Size size() const { return size_; }
  int& operator[](Cell at) { return values_[index(at)]; }
  int operator[](Cell at) const { return values_[index(at)]; }

  /// The value of the nearest cell that the plan has.
  [[nodiscard]] int near(Cell at) const {
    return (*this)[{std::clamp(at.x, 0, size_.width - 1), std::clamp(at.y, 0, size_.height - 1)}];
  }

  /// Lowers the cells within `reach` of a disc to their distance from its rim, which is negative inside it.
  /// The centre, the radius and the distances are in fine steps.
  void approach(Cell centre, int radius, int reach);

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

inline constexpr int kValley = 36;  ///< How far a river is felt.
inline constexpr int kPass = 16;    ///< How far a road is felt.

/// The heights at which the ground changes.
inline constexpr int kHillLine = 1200;
inline constexpr int kScreeLine = 1900;
inline constexpr int kRockLine = 2250;

struct Town {
  Cell centre;
  int radius = 0;  ///< Of the houses. Fields lie round them.
  int angle = 0;   ///< Of the streets.
};

struct Plan {
  explicit Plan(Size extent)
      : size(extent),
        shore(extent, kValley * kFine),
        channel(extent, kValley * kFine),
        road(extent, kPass * kFine),
        height(extent, 0),
        trees(extent, 0) {}

  Size size;
  Field shore;    ///< Fine steps to the water's edge; negative in the water.
  Field channel;  ///< Fine steps to water too deep to wade; negative in it.
  Field road;     ///< Fine steps to the middle of a road.
  Field height;
  Field trees;  ///< Positive in a wood.
  std::vector<Town> towns;
};

// The stages, in their order.
void dig_rivers(Plan& plan, Chance chance);
void raise_ridges(Plan& plan, Chance chance);
void lay_roads(Plan& plan, Chance chance);  ///< Also founds the towns.
void open_passes(Plan& plan);
void plant_woods(Plan& plan, Chance chance);

/// Relates map cells to the plan.
struct Scale {
  int cells = 1;  ///< Map cells to `kPlanCells` plan cells.
  static constexpr int kPlanCells = 128;

  [[nodiscard]] int to_fine(int cell) const { return cell * kPlanCells * kFine / cells; }
  [[nodiscard]] int to_map(int plan_cell) const { return plan_cell * cells / kPlanCells; }
};

/// Draws houses and fields on the open ground of a map.
void build_towns(const Plan& plan, Scale scale, Chance chance, Grid<Cost>& map);

}  // namespace wf::generator
