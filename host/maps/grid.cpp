#include "warfield/grid.hpp"

#include <fmt/core.h>

#include "host/maps/cost_scale.hpp"
#include "warfield/error.hpp"
#include "warfield/sampling.hpp"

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

std::vector<Cell> cells_in(Area area) {
  std::vector<Cell> cells;
  cells.reserve(checked_size(area.size).cells());
  for (int y = 0; y < area.size.height; ++y) {
    for (int x = 0; x < area.size.width; ++x) cells.push_back(area.corner + Cell{x, y});
  }
  return cells;
}

Cost checked_cost(double value, Cell at, std::optional<double> scale) {
  check_scale(scale);
  if (const std::optional<Cost> cost = scaled_cost(value, scale)) return *cost;
  throw Error(fmt::format("cell ({}, {}): {}", at.x, at.y, why_no_cost(value, scale)));
}

Elevation checked_elevation(double value, Cell at, std::optional<double> scale) {
  check_scale(scale);
  const double height = scale ? std::round(value * *scale) : value;
  if (height >= 0 && height <= kMaxElevation && height == std::floor(height)) return static_cast<Elevation>(height);
  const char* advice = "";
  if (height < 0) advice = "; subtract the lowest from all";
  if (height > 0) advice = "; scale all into that range, and round them";
  throw Error(fmt::format("cell ({}, {}): the elevation is {}{}, but must be a whole number from 0 to {}{}", at.x, at.y,
                          height, scale ? " once scaled" : "", kMaxElevation, advice));
}

Area checked_area(Area area, Size size) {
  const auto [x, y] = area.corner;
  const auto [width, height] = area.size;
  if (width < 1 || height < 1) {
    throw Error(fmt::format("the area is {} x {} cells, but a side must be at least 1", width, height));
  }
  if (!size.contains(area.corner) || width > size.width - x || height > size.height - y) {
    throw Error(fmt::format("the area of {} x {} cells from ({}, {}) runs off the map, which is {} x {} cells", width,
                            height, x, y, size.width, size.height));
  }
  return area;
}

SampleGrid checked_sample_grid(SampleGrid grid, Size map) {
  constexpr int kMaxStride = 255;
  checked_area(grid.area, map);
  if (grid.stride < 1 || grid.stride > kMaxStride) {
    throw Error(fmt::format("the stride is {}, but must be 1 to {}", grid.stride, kMaxStride));
  }
  return grid;
}

}  // namespace wf
