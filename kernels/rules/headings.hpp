// The way down a field, at any angle. These rules read distances and directions but no costs, so a stale field still
// leads as it did when it was solved.
#pragma once

#include "kernels/rules/fixed_point.hpp"
#include "kernels/rules/steering.hpp"

namespace wf::kernels {

/// The unit vector along a step, or (0, 0) for none.
WARFIELD_RULE Fixed2 heading_of(Cell step) {
  constexpr int kUnitOverRoot2 = 11585;
  const int length = step.x != 0 && step.y != 0 ? kUnitOverRoot2 : kUnitLength;
  return {step.x * length, step.y * length};
}

/// The unit vector that goes `forward` along one straight step and `sideways`, which is no more, along another.
WARFIELD_RULE Fixed2 heading_between(Cell ahead, Distance forward, Cell aside, Distance sideways) {
  // Both are scaled to 14 bits, so that the divisions need only 32.
  const int zeros = countl_zero(forward);
  const auto along = static_cast<int>(forward << zeros >> (32 - kUnitBits));
  const auto across = static_cast<int>(sideways << zeros >> (32 - kUnitBits));
  const int length = floor_sqrt(along * along + across * across);
  const int cosine = along * kUnitLength / length;
  const int sine = across * kUnitLength / length;
  return {ahead.x * cosine + aside.x * sine, ahead.y * cosine + aside.y * sine};
}

/// The unit vector from the centre of a cell on the map; (0, 0) if its direction names no step. From anywhere in the
/// cell, it leads only into open cells. In an any-angle field it is the gradient in the lower of the two wedges beside
/// the cell's direction.
WARFIELD_RULE Fixed2 cell_heading(const Field& field, Cell at) {
  const Direction direction = field.directions[at];
  const Cell step = step_of(direction);
  if (!field.any_angle || direction >= kDirections) return heading_of(step);
  const Distance* const centre = &field.distances[at];
  const auto distance = [&](Cell offset) { return centre[field.distances.index(offset)]; };
  const Distance here = *centre;
  const Distance next = distance(step);

  if (is_diagonal(direction)) {
    const Cell ahead = distance({step.x, 0}) <= distance({0, step.y}) ? Cell{step.x, 0} : Cell{0, step.y};
    const Distance straight = distance(ahead);
    if (straight >= here || straight <= next) return heading_of(step);
    return heading_between(ahead, here - straight, step - ahead, min(straight - next, here - straight));
  }

  const auto corner = [&](Cell aside) { return distance(aside) != kNoDistance ? distance(step + aside) : kNoDistance; };
  const Distance left = corner({step.y, -step.x});
  const Distance right = corner({-step.y, step.x});
  // The diagonal step has lost, perhaps for its cost, so the heading keeps to the straight neighbour's half of the
  // wedge.
  return heading_between(step, here - next, left <= right ? Cell{step.y, -step.x} : Cell{-step.y, step.x},
                         min(next - min(next, min(left, right)), (here - next) / 2));
}

/// The heading at any position. It leads only into cells that are lower than the position's own, so a walk in steps of
/// less than a cell enters no wall and never loops.
struct FindHeadings {
  Field field;
  bool leave_walls;
  const Vec2* positions;
  Vec2* headings;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Vec2 at = positions[index];
    headings[index] = normalized(on_map(at) ? way_from(to_fixed(at)) : Fixed2{});
  }

  /// False for NaN.
  WARFIELD_RULE bool on_map(Vec2 at) const {
    const Size map = field.costs.size;
    return at.x >= 0 && at.y >= 0 && at.x < static_cast<float>(map.width) && at.y < static_cast<float>(map.height);
  }

 private:
  /// Headings with a lesser dot product, 53 degrees apart, lie on the two sides of a ridge.
  static constexpr int kLeastAgreement = kUnitLength * kUnitLength / 5 * 3;
  static constexpr int kWeightBits = 8;

  WARFIELD_RULE static int sign(int value) { return clamp(value, -1, 1); }

  /// Each float operation is rounded on its own and correctly, so every back end gives the same bits.
  WARFIELD_RULE static Vec2 normalized(Fixed2 way) {
    if (way == Fixed2{}) return {};
    const float length = std::sqrt(static_cast<float>(dot(way, way)));
    return {static_cast<float>(way.x) / length, static_cast<float>(way.y) / length};
  }

  /// A vector of any length below 2^24.
  WARFIELD_RULE Fixed2 way_from(Fixed2 position) const {
    const Cell at = cell_of(position);
    const Direction direction = field.directions[at];
    if (direction == kNoDirection && leave_walls)
      return heading_of(step_of(SteerOutOfWalls{field, nullptr, nullptr}.direction_at(at)));
    const Cell step = step_of(direction);
    if (direction >= kDirections || !field.diagonals) return heading_of(step);

    const auto lower = [&](Cell offset) { return field.distances[at + offset] < field.distances[at]; };
    if (is_diagonal(direction) && !(lower({step.x, 0}) && lower({0, step.y}))) {
      // A costly cell lies beside the step, so the way leads through the corner.
      const Fixed2 way = centre_of(at) + Fixed2{step.x * kOneCell / 2, step.y * kOneCell / 2} - position;
      return way != Fixed2{} ? way : heading_of(step);
    }

    Fixed2 way = blend_at(position);
    if (way.x * step.x < 0 || !lower({sign(way.x), 0})) way.x = 0;
    if (way.y * step.y < 0 || !lower({0, sign(way.y)})) way.y = 0;
    return way != Fixed2{} && lower({sign(way.x), sign(way.y)}) ? way : heading_of(step);
  }

  /// The bilinear blend of the four nearest cells' headings, without those beyond a wall's corner or a ridge.
  WARFIELD_RULE Fixed2 blend_at(Fixed2 position) const {
    const Cell at = cell_of(position);
    const Fixed2 offset = position - centre_of(at);
    const Cell toward{offset.x < 0 ? -1 : 1, offset.y < 0 ? -1 : 1};
    const Fixed2 far{abs(offset.x) >> (kCellBits - kWeightBits), abs(offset.y) >> (kCellBits - kWeightBits)};
    const Fixed2 near = Fixed2{1 << kWeightBits, 1 << kWeightBits} - far;
    const auto reached = [&](Cell step) { return field.distances[at + step] != kNoDistance; };

    const Fixed2 own = cell_heading(field, at);
    Fixed2 sum{own.x * near.x * near.y, own.y * near.x * near.y};
    for (int corner = 1; corner < 4; ++corner) {
      const Cell step{corner % 2 * toward.x, corner / 2 * toward.y};
      if (!reached(step) || !reached({step.x, 0}) || !reached({0, step.y})) continue;
      const Fixed2 other = cell_heading(field, at + step);
      const int weight = (step.x != 0 ? far.x : near.x) * (step.y != 0 ? far.y : near.y);
      if (dot(own, other) > kLeastAgreement) sum = sum + Fixed2{other.x * weight, other.y * weight};
    }
    return {sum.x / (1 << kWeightBits), sum.y / (1 << kWeightBits)};
  }
};

}  // namespace wf::kernels
