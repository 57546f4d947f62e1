#include "host/maps/generator/plan.hpp"

namespace wf::generator {

void Field::approach(Cell centre, int radius, int reach) {
  const Cell middle = from_fine(centre);
  const int span = reach + radius / kFine + 1;
  for (int y = std::max(middle.y - span, 0); y <= std::min(middle.y + span, size_.height - 1); ++y) {
    for (int x = std::max(middle.x - span, 0); x <= std::min(middle.x + span, size_.width - 1); ++x) {
      const Cell offset = to_fine({x, y}) - centre;
      const int square = offset.x * offset.x + offset.y * offset.y;
      int& distance = (*this)[{x, y}];
      const int to_beat = distance + radius;
      if (to_beat > 0 && square < to_beat * to_beat) distance = root(square) - radius;
    }
  }
}

}  // namespace wf::generator
