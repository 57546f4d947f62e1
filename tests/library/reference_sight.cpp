#include "reference_sight.hpp"

#include <algorithm>
#include <cmath>

#include "reference.hpp"

namespace wf::reference {
namespace {

bool opaque(const Landscape& land, Cell at) {
  const Opacity kind = land.opacity.values().empty() ? Opacity::if_wall : land.opacity[at];
  return kind == Opacity::opaque || (kind == Opacity::if_wall && land.costs[at] == kWall);
}
std::int64_t ground(const Landscape& land, Cell at) { return land.elevation.values().empty() ? 0 : land.elevation[at]; }

bool line_is_clear(const Landscape& land, const SightOptions& options, Cell from, Cell to) {
  const auto [dx, dy] = to - from;
  const int length = std::max(std::abs(dx), std::abs(dy));
  const std::int64_t eye = ground(land, from) + options.eye_height;
  const std::int64_t target = ground(land, to) + options.target_height.value_or(options.eye_height);
  Cell before = from;
  for (int step = 1; step <= length; ++step) {
    // The nearest cell, with halves rounded down and rounded up.
    const double x = from.x + static_cast<double>(dx * step) / length;
    const double y = from.y + static_cast<double>(dy * step) / length;
    const Cell low{static_cast<int>(std::ceil(x - 0.5)), static_cast<int>(std::ceil(y - 0.5))};
    const Cell high{static_cast<int>(std::floor(x + 0.5)), static_cast<int>(std::floor(y + 0.5))};
    for (const Cell at : {low, high}) {
      if (step < length && (opaque(land, at) || (ground(land, at) - eye) * length > (target - eye) * step))
        return false;
      if (at.x != before.x && at.y != before.y && opaque(land, {at.x, before.y}) && opaque(land, {before.x, at.y}))
        return false;
    }
    before = low;
  }
  return true;
}

std::vector<Cell> ends_for(const Landscape& land, Cell at, Cell other) {
  std::vector<Cell> ends{at};
  for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
    const bool towards = step.x * (other.x - at.x) + step.y * (other.y - at.y) > 0;
    if (opaque(land, at) && towards && !opaque(land, at + step)) ends.push_back(at + step);
  }
  return ends;
}

}  // namespace

bool PlainSight::sees(Cell from, Cell to) const {
  for (const Cell eye : ends_for(land, from, to)) {
    for (const Cell target : ends_for(land, to, from)) {
      if (line_is_clear(land, options, eye, target)) return true;
    }
  }
  return false;
}

Grid<Influence> PlainSight::influence(std::span<const AreaSource> areas) const {
  Grid<Influence> sums(land.costs.size());
  for (const Cell at : cells_of(sums.size())) {
    for (const auto& [source, footprint] : areas) {
      const Cell eye{std::clamp(at.x, source.cell.x, source.cell.x + footprint.width - 1),
                     std::clamp(at.y, source.cell.y, source.cell.y + footprint.height - 1)};
      const auto [dx, dy] = at - eye;
      const int weight = reference::weight(static_cast<int>(std::sqrt(4900.0 * (dx * dx + dy * dy))), 70 * source.hold,
                                           70 * source.reach);
      if (weight != 0 && sees(eye, at)) sums[at] += (source.strength * weight + 16384) >> 15;
    }
  }
  return sums;
}

}  // namespace wf::reference
