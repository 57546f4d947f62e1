#pragma once

#include <optional>
#include <span>
#include <vector>

#include "warfield/types.hpp"

namespace wf {

/// Returns `size`, or throws if a side is not within 1 to `kMaxSide`.
WARFIELD_API Size checked_size(Size size);

/// Returns `at`, or throws if it lies off a map of that size. `what` starts the message: "the goal".
WARFIELD_API Cell checked_cell(Cell at, Size size, const char* what);

/// Returns `area`, or throws if it is empty or does not lie wholly on a map of that size.
WARFIELD_API Area checked_area(Area area, Size size);

/// The cells of an area, row by row.
WARFIELD_API std::vector<Cell> cells_in(Area area);

/// A number from a user's array as a cost; 0 and infinity are walls. Throws, naming the cell, if it is not one.
/// Without a `scale` the number must be whole. With one, which must be above 0, it is multiplied and rounded to the
/// nearest cost, halves upward. An open cell never rounds to a wall, and a result past `kMaxCost` is an error.
WARFIELD_API Cost checked_cost(double value, Cell at, std::optional<double> scale = {});

/// A number from a user's array as an elevation. Throws, naming the cell, unless it is whole and 0 to `kMaxElevation`.
/// With a `scale`, which must be above 0, it is first multiplied and rounded.
WARFIELD_API Elevation checked_elevation(double value, Cell at, std::optional<double> scale = {});

/// One value per cell, in host memory, row by row with no gaps.
template <class T>
class Grid {
 public:
  Grid() = default;
  explicit Grid(Size size, T fill = T{}) : size_(checked_size(size)), values_(size.cells(), fill) {}

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int width() const { return size_.width; }
  [[nodiscard]] int height() const { return size_.height; }

  /// Unchecked, as in a vector.
  T& operator[](Cell at) { return values_[index(at)]; }
  const T& operator[](Cell at) const { return values_[index(at)]; }

  [[nodiscard]] std::span<T> values() { return values_; }
  [[nodiscard]] std::span<const T> values() const { return values_; }

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  [[nodiscard]] std::size_t index(Cell at) const {
    return static_cast<std::size_t>(at.y) * static_cast<std::size_t>(size_.width) + static_cast<std::size_t>(at.x);
  }

  Size size_;
  std::vector<T> values_;
};

/// A map with what sight needs. The grids have one size, but either of the last two may be left empty.
struct Landscape {
  Grid<Cost> costs;
  Grid<Elevation> elevation{};
  Grid<Opacity> opacity{};
};

}  // namespace wf
