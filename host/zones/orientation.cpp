// The canonical orientation is the first of the eight by size, and then by the mask's cells, row by row.
#include "host/zones/orientation.hpp"

#include <algorithm>

#include "host/zones/bounds.hpp"

namespace wf::detail {
namespace {

using kernels::View;

Bounds bounds_of_open_cells(View<const Cost> costs) {
  Bounds bounds;
  for (int y = 0; y < costs.size.height; ++y) {
    int first = 0;
    int end = costs.size.width;
    while (first < end && costs[{first, y}] == kWall) ++first;
    while (first < end && costs[{end - 1, y}] == kWall) --end;
    if (first < end) bounds.add_run(y, first, end);
  }
  return bounds;
}

bool comes_before(View<const Cost> costs, const Orientation& a, const Orientation& b) {
  if (a.size != b.size) return a.size.width > b.size.width;
  for (int y = 0; y < a.size.height; ++y) {
    for (int x = 0; x < a.size.width; ++x) {
      const bool wall = costs[a.on_map({x, y})] == kWall;
      if (wall != (costs[b.on_map({x, y})] == kWall)) return wall;
    }
  }
  return false;
}

}  // namespace

Orientation Orientation::canonical(View<const Cost> costs) {
  const Area open = bounds_of_open_cells(costs).area();
  const Size size{open.size.width + 2, open.size.height + 2};
  std::vector<Orientation> all;
  for (const int x : {1, -1}) {
    for (const int y : {1, -1}) {
      const Cell origin = open.corner + Cell{x > 0 ? -1 : open.size.width, y > 0 ? -1 : open.size.height};
      all.push_back({origin, {x, 0}, {0, y}, size});
      all.push_back({origin, {0, y}, {x, 0}, {size.height, size.width}});
    }
  }
  return std::ranges::min(all, [&](const Orientation& a, const Orientation& b) { return comes_before(costs, a, b); });
}

WallMask Orientation::mask_of(View<const Cost> costs) const {
  WallMask mask(size, kWall);
  const View<Cost> out = mask.view();
  const int stride = costs.index(right);
  // Where the mask's rows are the map's columns, a narrow strip keeps the map's rows in the cache.
  const int strip = right.y == 0 ? size.width : 128;
  for (int left = 0; left < size.width; left += strip) {
    const int count = std::min(strip, size.width - left);
    for (int y = 0; y < size.height; ++y) {
      const Cost* from = &costs[on_map({left, y})];
      Cost* to = &out[{left, y}];
      for (int x = 0; x < count; ++x) to[x] = from[x * stride] == kWall ? kWall : kOpenGround;
    }
  }
  return mask;
}

}  // namespace wf::detail
