#include "warfield/grid.hpp"

#include <fmt/core.h>

#include "warfield/error.hpp"

namespace wf {

Size checked_size(Size size) {
  if (size.width < 1 || size.height < 1 || size.width > kMaxSide || size.height > kMaxSide) {
    throw Error(fmt::format("the map is {} x {} cells, but a side must be 1 to {}", size.width, size.height, kMaxSide));
  }
  return size;
}

Cell checked_cell(Cell at, Size size, const char* what) {
  if (!size.contains(at)) {
    throw Error(
        fmt::format("{} ({}, {}) is off the map, which is {} x {} cells", what, at.x, at.y, size.width, size.height));
  }
  return at;
}

}  // namespace wf
