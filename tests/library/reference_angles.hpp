// Any-angle fields and true shortest lengths by the plainest algorithms. It shares no code with the library.
#pragma once

#include "reference_world.hpp"

namespace wf::reference {

struct AnyAngleField {
  Grid<Distance> distances;
  Grid<Direction> directions;
};

/// The arithmetic of docs/any-angle.md, by fast marching in 64 bits.
AnyAngleField any_angle_field(const Graph& graph, std::span<const Goal> goals);

/// The shortest ways among the walls of a map. They may touch a wall, but not pass between two that meet at a corner.
class VisibilityGraph {
 public:
  explicit VisibilityGraph(Grid<Cost> map);

  /// In cells, from the centre of one open cell to that of another; infinite if there is no way.
  [[nodiscard]] double length(Cell from, Cell to) const;

 private:
  /// Points are in half cells, so that centres are whole numbers too.
  struct Corner {
    Cell point;
    Cell toward_wall;
    std::vector<int> neighbours{};
  };

  [[nodiscard]] bool open(Cell at) const { return map_.size().contains(at) && map_[at] != kWall; }
  [[nodiscard]] bool visible(Cell from, Cell to) const;
  [[nodiscard]] bool clear(Cell from, Cell to, int side) const;

  Grid<Cost> map_;
  std::vector<Corner> corners_;
};

}  // namespace wf::reference
