#pragma once

#include <array>
#include <vector>

#include "warfield/grid.hpp"

namespace wf::bench {

/// A map inside a border of walls, so that a search needs no test for the edge.
class Bordered {
 public:
  explicit Bordered(const Grid<Cost>& map) : pitch_(map.width() + 2), costs_(Size{pitch_, map.height() + 2}.cells()) {
    for (int y = 0; y < map.height(); ++y) {
      for (int x = 0; x < map.width(); ++x) costs_[index({x, y})] = map[{x, y}];
    }
  }

  [[nodiscard]] std::size_t cells() const { return costs_.size(); }
  [[nodiscard]] int index(Cell at) const { return (at.y + 1) * pitch_ + at.x + 1; }
  [[nodiscard]] Cost operator[](int index) const { return costs_[index]; }

  /// Calls `visit(step, neighbour's index, length)` for each step that enters no wall and cuts no corner. The length is
  /// 70 for a straight step and 99 for a diagonal.
  template <class Visit>
  [[gnu::always_inline]] void for_each_step(int from, const Visit& visit) const {
    const std::array<bool, 4> open{costs_[from + 1] != kWall, costs_[from + pitch_] != kWall, costs_[from - 1] != kWall,
                                   costs_[from - pitch_] != kWall};
#pragma GCC unroll 8
    for (Direction direction = 0; direction < 8; ++direction) {
      const Cell step = step_of(direction);
      const int to = from + step.y * pitch_ + step.x;
      const bool diagonal = direction % 2 != 0;
      if (!open[direction / 2] || (diagonal && (!open[(direction / 2 + 1) % 4] || costs_[to] == kWall))) continue;
      visit(step, to, diagonal ? 99 : 70);
    }
  }

 private:
  int pitch_;
  std::vector<Cost> costs_;
};

}  // namespace wf::bench
