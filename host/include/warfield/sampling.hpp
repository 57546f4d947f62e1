// Queries for a renderer, which read only the visible part of a battle at the resolution that is shown.
#pragma once

#include <cstdint>

#include "warfield/types.hpp"

namespace wf {

/// An area cut into square blocks, each of which gives one value. The last of a row or column may be smaller.
struct SampleGrid {
  Area area;
  int stride = 1;  ///< A block's side in cells; 1 to 255.

  [[nodiscard]] constexpr Size blocks() const {
    return {(area.size.width + stride - 1) / stride, (area.size.height + stride - 1) / stride};
  }
  /// The cell that is sampled for a block: its centre, clamped to the area.
  [[nodiscard]] constexpr Cell cell_of(Cell block) const {
    const int x = block.x * stride + stride / 2;
    const int y = block.y * stride + stride / 2;
    return area.corner +
           Cell{x < area.size.width ? x : area.size.width - 1, y < area.size.height ? y : area.size.height - 1};
  }
  friend constexpr bool operator==(SampleGrid, SampleGrid) = default;
};

/// Returns `grid`, or throws if its area is not on a map of that size or its stride is out of range.
WARFIELD_API SampleGrid checked_sample_grid(SampleGrid grid, Size map);

/// The values that `Battle::sample` gives. All but the first are one faction's.
enum class Sample : std::uint8_t {
  territory,  ///< The owner, or `kNobody`.
  influence,
  cost,        ///< Terrain plus weighted threat, as used for orders.
  distance,    ///< Along its stance's flow field, or else along one of its groups'; -1 for none.
  direction,   ///< The best step down that field, as a `Direction`.
  visibility,  ///< A `Visibility`.
};

/// What a faction's team knows of a cell. Without fog, every cell is in view.
enum Visibility : std::int32_t { kUnexploredCell, kExploredCell, kCellInView };

/// The units on a block.
struct BlockOccupancy {
  std::uint16_t count = 0;
  std::uint8_t faction = 0;  ///< The faction with the most units; ties go to the lowest index.
  bool attacked = false;     ///< One of them is being attacked.
  // These two are of one unit of that faction.
  std::uint8_t kind = 0;
  bool fleeing = false;

  friend constexpr bool operator==(BlockOccupancy, BlockOccupancy) = default;
};

// Aliases that keep earlier names working.
using Lens = SampleGrid;
using Crowd = BlockOccupancy;
inline SampleGrid checked_lens(SampleGrid grid, Size map) { return checked_sample_grid(grid, map); }

}  // namespace wf
