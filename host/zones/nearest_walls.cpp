// Each column offers its nearest wall. Along a row, the squared distance to such a wall is a parabola, and the nearest
// of all is on the lower envelope of those parabolas (Felzenszwalb and Huttenlocher). Nothing beyond the walls at the
// ends of a run can be nearer than they are, so each run is solved alone.
#include "host/zones/nearest_walls.hpp"

namespace wf::detail {

NearestWalls::NearestWalls(const WallMask& mask)
    : mask_(mask.view()), above_(mask_.size.width), below_(mask_.size.width), envelope_(mask_.size.width) {}

void NearestWalls::next_row(std::span<Cell> out) {
  const Cost* row = mask_.row(++y_);
  for (int x = 0; x < mask_.size.width;) {
    for (; x < mask_.size.width && row[x] == kWall; ++x) {
      above_[x] = below_[x] = y_;
      out[x] = {x, y_};
    }
    const int first = x;
    for (; x < mask_.size.width && row[x] != kWall; ++x) {
      if (below_[x] >= y_) continue;
      int y = y_;
      while (mask_[{x, y}] != kWall) ++y;
      below_[x] = y;
    }
    if (first < x) solve_run(first, x, out);
  }
}

void NearestWalls::solve_run(int first, int end, std::span<Cell> out) {
  const auto is_hidden = [](const Site& left, const Site& middle, const Site& right) {
    return std::int64_t{middle.height - left.height} * (right.wall.x - middle.wall.x) >=
           std::int64_t{right.height - middle.height} * (middle.wall.x - left.wall.x);
  };
  const int y = y_;
  Site* const sites = envelope_.data();
  int count = 0;
  for (int x = first - 1; x <= end; ++x) {
    const Cell wall{x, x == end ? y : y - above_[x] <= below_[x] - y ? above_[x] : below_[x]};
    const Site site{wall, squared_length(wall - Cell{0, y})};
    while (count >= 2 && is_hidden(sites[count - 2], sites[count - 1], site)) --count;
    sites[count++] = site;
  }
  for (int x = first, at = 0; x < end; ++x) {
    const auto distance = [&](const Site& site) { return site.height - 2 * x * site.wall.x; };  // Less x squared.
    while (at + 1 < count && distance(sites[at + 1]) < distance(sites[at])) ++at;
    out[x] = sites[at].wall;
  }
}

}  // namespace wf::detail
