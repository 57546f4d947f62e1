// What a solved field tells the units that stand on it.
#pragma once

#include "kernels/rules/way_out.hpp"

namespace wf::kernels {

struct Steer {
  View<const Direction> directions;
  const Cell* positions;
  Direction* headings;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Cell at = positions[index];
    headings[index] = directions.size.contains(at) ? directions[at] : kNoDirection;
  }
};

/// Steers, and points a unit inside a wall to the closest open cell: of equals the one nearest to a goal, and then the
/// first, row by row. That cell need not lead to a goal, or a unit that is cut off would be sent through the walls.
struct SteerOutOfWalls {
  static constexpr int kRange = 64;

  Field field;
  const Cell* positions;
  Direction* headings;

  WARFIELD_RULE void operator()(std::uint32_t index) const { headings[index] = direction_at(positions[index]); }

  WARFIELD_RULE Direction direction_at(Cell at) const {
    const bool on_map = field.costs.size.contains(at);
    const Direction own = on_map ? field.directions[at] : kNoDirection;
    return on_map && own == kNoDirection && field.costs[at] == kWall ? toward(way_out(field, at, kRange)) : own;
  }

 private:
  WARFIELD_RULE Direction toward(Cell offset) const {
    Cell step{clamp(offset.x, -1, 1), clamp(offset.y, -1, 1)};
    if (!field.diagonals) step = abs(offset.x) >= abs(offset.y) ? Cell{step.x, 0} : Cell{0, step.y};
    for (Direction direction = 0; direction < kDirections; ++direction) {
      if (step_of(direction) == step) return direction;
    }
    return kNoDirection;
  }
};

struct GatherDistances {
  View<const Distance> distances;
  const Cell* cells;
  Distance* out;

  WARFIELD_RULE void operator()(std::uint32_t index) const { out[index] = distances[cells[index]]; }
};

struct FindCrossings {
  Field field;
  const Cell* cells;
  Crossing* out;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Cell at = cells[index];
    const Arc* arc = field.directions[at] == kTakeLink
                         ? field.links.first_within(field.distances, at, field.distances[at])
                         : nullptr;
    out[index] = arc != nullptr ? Crossing{arc->link, at, arc->to} : Crossing{kNoLink, at, at};
  }
};

}  // namespace wf::kernels
