// Work on only the parts of a map that have changed.
#pragma once

#include <span>

#include "kernels/rules/view.hpp"

namespace wf::kernels {

/// Changes are tracked in squares of so many cells a side. A square's rows are whole vectors on every CPU.
inline constexpr int kSquare = 32;

/// All of a map, or some of its squares.
struct Extent {
  bool whole = true;
  std::span<const Cell> squares{};  ///< Unless it is whole: counted in squares, in host memory.
};

/// The cells of a square that are on the map.
WARFIELD_RULE Area area_of(Cell square, Size map) {
  const Cell corner{square.x * kSquare, square.y * kSquare};
  return {corner, {least(kSquare, map.width - corner.x), least(kSquare, map.height - corner.y)}};
}

/// Squares in device memory, with an index for each of their cells. Some of those may be off the map.
struct Squares {
  static constexpr std::uint32_t kCells = kSquare * kSquare;
  const Cell* squares;

  WARFIELD_RULE Cell cell(std::uint32_t index) const {
    const Cell square = squares[index / kCells];
    return Cell{square.x * kSquare, square.y * kSquare} + cell_at({kSquare, kSquare}, index % kCells);
  }
};

}  // namespace wf::kernels
