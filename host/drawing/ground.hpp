#pragma once

#include "tints.hpp"

namespace wf::drawing {

/// A map's ground as it was when the drawing began, and how its walls have changed since.
class Ground {
 public:
  /// `elevation` may be empty.
  explicit Ground(const Grid<Cost>& map, const Grid<Elevation>& elevation = {});

  /// The whole map, with its hills shaded. A small map has several texels to a cell, and a huge one fewer than one.
  [[nodiscard]] Grid<Colour> texture() const;
  /// An image that is clear, but for the walls that have been built or removed.
  [[nodiscard]] TintImage changed_walls(const Grid<Cost>& map, SampleGrid grid) const;

 private:
  // These are subsampled if the map is too large for a texture.
  Grid<Cost> costs_;
  Grid<Elevation> elevation_;
};

}  // namespace wf::drawing
