#include "host/maps/generator/terrain_model.hpp"

namespace wf::generator {

void ScalarGrid::add_disc(Cell centre, int radius, int reach) {
  const Cell middle = from_subcells(centre);
  const int span = reach + radius / kSubcells + 1;
  for (int y = std::max(middle.y - span, 0); y <= std::min(middle.y + span, size_.height - 1); ++y) {
    for (int x = std::max(middle.x - span, 0); x <= std::min(middle.x + span, size_.width - 1); ++x) {
      const Cell offset = to_subcells({x, y}) - centre;
      const int square = offset.x * offset.x + offset.y * offset.y;
      int& distance = (*this)[{x, y}];
      const int to_beat = distance + radius;
      if (to_beat > 0 && square < to_beat * to_beat) distance = isqrt(square) - radius;
    }
  }
}

}  // namespace wf::generator
