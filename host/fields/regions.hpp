#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "warfield/types.hpp"

namespace wf::detail {

/// Which open cells are joined to which. It labels runs of open cells, so its size follows the walls, not the area.
class Regions {
 public:
  Regions(const Cost* costs, Size size, std::ptrdiff_t pitch);

  /// A label that the cells of one region share. The cell is open.
  [[nodiscard]] std::uint32_t region_of(Cell at) const;
  /// Both cells are open.
  [[nodiscard]] bool joined(Cell a, Cell b) const { return region_of(a) == region_of(b); }

  struct Region {
    Cell first;  ///< Row by row.
    std::size_t cells = 0;
  };
  /// The first of those with the most cells. It has none if the map is all wall.
  [[nodiscard]] Region largest() const;

 private:
  struct Run {
    std::uint16_t first;
    std::uint16_t end;
    std::uint32_t region;  ///< The index of the region's first run.
  };

  std::uint32_t root(std::uint32_t run);

  std::vector<Run> runs_;
  std::vector<std::uint32_t> row_starts_;
};

}  // namespace wf::detail
