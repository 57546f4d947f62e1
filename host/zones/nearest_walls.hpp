#pragma once

#include <cmath>
#include <cstdint>
#include <span>

#include "host/zones/raster.hpp"

namespace wf::detail {

inline int squared_length(Cell offset) { return offset.x * offset.x + offset.y * offset.y; }
inline bool touch(Cell a, Cell b) { return squared_length(a - b) <= 2; }
/// A square root is correctly rounded, so this is the same on every machine.
inline float length_in_cells(Cell offset) { return static_cast<float>(std::sqrt(squared_length(offset))); }

/// The exact Euclidean feature transform of a mask: the nearest wall to each cell, a row at a time.
class NearestWalls {
 public:
  explicit NearestWalls(const WallMask& mask);

  /// Gives those of the next row, from the top. A wall is its own nearest.
  void next_row(std::span<Cell> out);

 private:
  /// The nearest wall of one column.
  struct Site {
    Cell wall;
    int height;  ///< Its squared distance from the row's first cell.
  };

  void solve_run(int first, int end, std::span<Cell> out);

  kernels::View<const Cost> mask_;
  int y_ = -1;
  std::vector<int> above_;  ///< By column: the row of the last wall so far.
  std::vector<int> below_;  ///< By column: the row of the next wall.
  std::vector<Site> envelope_;
};

}  // namespace wf::detail
