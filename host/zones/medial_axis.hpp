#pragma once

#include <array>
#include <cstdint>

#include "host/zones/raster.hpp"

namespace wf::detail {

inline constexpr int kWidthUnit = 16;  ///< A width of one cell.

/// The lines that are equally far from two walls, as a graph whose nodes are corners of cells.
struct MedialAxis {
  /// A cell of a mask, in half the room.
  struct Place {
    std::int16_t x;
    std::int16_t y;

    [[nodiscard]] Cell cell() const { return {x, y}; }
  };
  /// The side between two cells whose nearest walls do not touch.
  struct Edge {
    std::array<std::uint32_t, 2> nodes;
    std::array<Place, 2> walls;
    Place place;  ///< That one of the two cells which is further from its wall.
    int width;    ///< The way from one wall by this edge to the other, in `kWidthUnit`s.
  };

  explicit MedialAxis(const WallMask& mask);

  cpu::HostVector<Edge> edges;  ///< The widest first.
  std::uint32_t nodes = 0;
};

}  // namespace wf::detail
