// Discs among walls. An agent's centre only ever moves from an open cell to an open cell beside it, which keeps it out
// of every wall whatever pushes it. Its disc is then kept clear as far as there is room.
#pragma once

#include "kernels/rules/crowd/agent_state.hpp"
#include "kernels/rules/way_out.hpp"

namespace wf::kernels {

struct Walls {
  static constexpr int kWayOutRange = 255;

  View<const Cost> costs;

  WARFIELD_RULE bool at(Cell cell) const { return costs[cell] == kWall; }

  /// Whether a wall may lie within `reach` of some point of a cell.
  WARFIELD_RULE bool near(Cell cell, int reach) const {
    constexpr int kWidestSearch = 6;
    const int range = divide_up(reach, kOneCell);
    if (range > kWidestSearch) return true;
    bool found = false;
    for (int y = -range; y <= range; ++y) {
      const Cost* row = &costs[cell + Cell{0, y}];
      for (int x = -range; x <= range; ++x) found |= row[x] == kWall;
    }
    return found;
  }

  /// Calls `visit(unit vector, distance)` for each face and outer corner within `reach` of a position in an open cell.
  /// The seams between the cells of a straight wall are not corners.
  template <class Visit>
  WARFIELD_RULE void for_each_within(Fixed2 position, int reach, const Visit& visit) const {
    const Cell first = cell_of(position - Fixed2{reach, reach});
    const Cell last = cell_of(position + Fixed2{reach, reach});
    for (Cell cell = first; cell.y <= last.y; ++cell.y) {
      for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
        if (!at(cell)) continue;
        const Fixed2 offset = nearest_in(cell, position, 0) - position;
        const Cell side{clamp(offset.x, -1, 1), clamp(offset.y, -1, 1)};
        if ((side.x != 0 && at(cell - Cell{side.x, 0})) || (side.y != 0 && at(cell - Cell{0, side.y}))) continue;
        const bool face = side.x == 0 || side.y == 0;
        const int distance = face ? abs(offset.x + offset.y) : length_of(offset);
        if (distance >= reach) continue;
        visit(face ? Fixed2{side.x * kUnitLength, side.y * kUnitLength} : unit_vector(offset), distance);
      }
    }
  }

  /// Where a disc ends that tries to make a move of any length. In a wall it stays where it is.
  WARFIELD_RULE Fixed2 slide(Fixed2 position, Fixed2 move, int radius) const {
    if (at(cell_of(position))) return position;
    for (int pieces = max(abs(move.x), abs(move.y)) / kLongestHop + 1; pieces > 0; --pieces) {
      const Fixed2 piece = pieces == 1 ? move : Fixed2{move.x / pieces, move.y / pieces};
      move = move - piece;
      position = hop(position, piece);
      position = hop(position, push_on(position, radius));
    }
    return position;
  }

  /// The closest place in an open cell for a disc whose centre is in a wall, or the same place if none is in range.
  WARFIELD_RULE Fixed2 outside(Fixed2 position, int radius) const {
    const Cell offset = way_out(costs, cell_of(position), kWayOutRange, [](Cell) { return Distance{0}; });
    if (offset == Cell{}) return position;
    return nearest_in(cell_of(position) + offset, position, min(radius, kOneCell / 2 - 1));
  }

  WARFIELD_RULE Fixed2 onto_map(Fixed2 position) const {
    return {clamp(position.x, 0, costs.size.width * kOneCell - 1),
            clamp(position.y, 0, costs.size.height * kOneCell - 1)};
  }

 private:
  static constexpr int kLongestHop = kOneCell / 2;
  static constexpr int kSlack = 1 << kCoarseShift;  ///< An overlap so small is left, so that agents come to rest.

  WARFIELD_RULE static Fixed2 nearest_in(Cell cell, Fixed2 position, int inset) {
    return {clamp(position.x, cell.x * kOneCell + inset, (cell.x + 1) * kOneCell - 1 - inset),
            clamp(position.y, cell.y * kOneCell + inset, (cell.y + 1) * kOneCell - 1 - inset)};
  }

  /// A move of under a cell each way, along one axis and then the other.
  WARFIELD_RULE Fixed2 hop(Fixed2 position, Fixed2 move) const {
    const auto toward = [&](Fixed2 from, Fixed2 to) { return at(cell_of(to)) ? nearest_in(cell_of(from), to, 0) : to; };
    position = toward(position, position + Fixed2{move.x, 0});
    return toward(position, position + Fixed2{0, move.y});
  }

  /// The hop that takes a disc off the walls that it overlaps, or midway between them.
  WARFIELD_RULE Fixed2 push_on(Fixed2 position, int radius) const {
    Fixed2 least;
    Fixed2 most;
    for_each_within(position, radius - kSlack, [&](Fixed2 toward, int distance) {
      const Fixed2 push = scaled(toward, distance - radius, kUnitLength);
      least = {min(least.x, push.x), min(least.y, push.y)};
      most = {max(most.x, push.x), max(most.y, push.y)};
    });
    const auto balance = [](int back, int forth) {
      return clamp(back != 0 && forth != 0 ? (back + forth) / 2 : back + forth, 1 - kOneCell, kOneCell - 1);
    };
    return {balance(least.x, most.x), balance(least.y, most.y)};
  }
};

}  // namespace wf::kernels
