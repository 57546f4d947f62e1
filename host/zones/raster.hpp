#pragma once

#include <span>

#include "kernels/cpu/memory.hpp"
#include "kernels/rules/view.hpp"

namespace wf::detail {

/// One value per cell, row by row with no gaps. Unlike a `Grid`, it may be larger than a map, and lies in the memory
/// that layers use.
template <class T>
class Raster {
 public:
  Raster(Size size, T fill) : size_(size), values_(size.cells(), fill) {}

  [[nodiscard]] Size size() const { return size_; }
  T& operator[](Cell at) { return view()[at]; }
  const T& operator[](Cell at) const { return view()[at]; }
  [[nodiscard]] std::span<const T> values() const { return values_; }
  [[nodiscard]] kernels::View<T> view() { return {values_.data(), size_, size_.width}; }
  [[nodiscard]] kernels::View<const T> view() const { return {values_.data(), size_, size_.width}; }

 private:
  Size size_;
  cpu::HostVector<T> values_;
};

/// A map's walls alone: each cell is `kWall` or `kOpenGround`, and the outermost are walls.
using WallMask = Raster<Cost>;

}  // namespace wf::detail
