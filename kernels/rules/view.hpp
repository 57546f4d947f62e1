// How a layer lies in memory, on the host and on a GPU alike.
#pragma once

#include <cstddef>
#include <type_traits>

#include "kernels/rules/atomics.hpp"
#include "warfield/types.hpp"

namespace wf::kernels {

/// Cells that exist beyond each edge of every layer. They are walls, so that rules read neighbours and vectors run
/// over the edge without a test.
inline constexpr int kMargin = 16;

/// A layer that someone else owns. All layers of a map have one pitch, so one index finds a cell in each.
template <class T>
struct View {
  T* data = nullptr;  ///< Cell (0, 0).
  Size size;
  int pitch = 0;

  WARFIELD_RULE int index(Cell at) const { return at.y * pitch + at.x; }
  WARFIELD_RULE T& operator[](Cell at) const { return data[index(at)]; }
  WARFIELD_RULE T* row(int y) const { return data + y * pitch; }

  template <class Const>
  requires std::is_same_v<Const, const T> WARFIELD_RULE
  operator View<Const>() const {  // NOLINT(google-explicit-constructor)
    return {data, size, pitch};
  }
};

/// The memory behind the views of a map, in elements.
struct Layout {
  Size size;

  /// A row's right margin is followed by the next row's left one. An odd multiple of 32 keeps rows aligned, yet
  /// spreads the rows of a tile over the cache's sets, where a power of two would put them all in one.
  [[nodiscard]] constexpr int pitch() const { return (divide_up(size.width + 2 * kMargin, 32) | 1) * 32; }
  [[nodiscard]] constexpr std::size_t origin() const { return static_cast<std::size_t>(kMargin + 1) * pitch(); }
  [[nodiscard]] constexpr std::size_t elements() const {
    return origin() + static_cast<std::size_t>(size.height + kMargin) * pitch();
  }
  template <class T>
  [[nodiscard]] constexpr View<T> view(T* memory) const {
    return {memory + origin(), size, pitch()};
  }
};

/// The bytes of a layer's rows, with the margins between them.
template <class T>
constexpr std::size_t row_bytes(View<T> view, int rows) {
  return static_cast<std::size_t>(rows) * view.pitch * sizeof(T);
}

/// The cell that comes `index`th, row by row.
WARFIELD_RULE Cell cell_at(Size size, std::uint32_t index) {
  const auto width = static_cast<std::uint32_t>(size.width);
  return {static_cast<int>(index % width), static_cast<int>(index / width)};
}

/// The map cut into stretches of a row, for rules whose work on one cell is too little to pay for finding it.
/// The last of a row ends in the margin.
struct RowRuns {
  static constexpr int kLength = kMargin;

  WARFIELD_RULE static Size grid(Size map) { return {divide_up(map.width, kLength), map.height}; }
  WARFIELD_RULE static Cell first_cell(Size map, std::uint32_t run) {
    const Cell at = cell_at(grid(map), run);
    return {at.x * kLength, at.y};
  }
};

}  // namespace wf::kernels
