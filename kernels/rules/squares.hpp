// Work on only the parts of a map that have changed.
#pragma once

#include <span>

#include "kernels/rules/view.hpp"

namespace wf::kernels {

/// Changes are tracked in squares with this side, in cells. A square's rows are whole vectors on every CPU.
inline constexpr int kSquare = 32;

/// All of a map, or some of its squares.
struct SquareSet {
  bool whole = true;
  std::span<const Cell> squares{};  ///< Unless it is whole: counted in squares, in host memory.
};

/// How many squares cover a map, each way.
WARFIELD_RULE Size squares_of(Size map) { return {divide_up(map.width, kSquare), divide_up(map.height, kSquare)}; }

/// The cells of a square that are on the map.
WARFIELD_RULE Area area_of(Cell square, Size map) {
  const Cell corner{square.x * kSquare, square.y * kSquare};
  return {corner, {min(kSquare, map.width - corner.x), min(kSquare, map.height - corner.y)}};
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

/// Tells for each square, row by row, whether two layers of costs differ in it.
struct CompareSquares {
  View<const Cost> first;
  View<const Cost> second;
  std::uint8_t* differs;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Area area = area_of(cell_at(squares_of(first.size), index), first.size);
    Cost difference = 0;
    for (int y = 0; y < area.size.height && difference == 0; ++y) {
      const int row = first.index(area.corner + Cell{0, y});
      for (int x = 0; x < area.size.width; ++x) difference |= first.data[row + x] ^ second.data[row + x];
    }
    differs[index] = difference != 0 ? 1 : 0;
  }
};

}  // namespace wf::kernels
