// A watershed on the medial axis. Edges are added from the widest down, so each wide place starts a basin, and two
// basins meet at the narrowest edge of the best way between them. They become one unless that edge is narrow beside
// the peaks of both.
#include "host/zones/cuts.hpp"

#include <cmath>
#include <utility>

#include "host/fields/disjoint_sets.hpp"
#include "host/zones/nearest_walls.hpp"
#include "kernels/rules/sight.hpp"

namespace wf::detail {
namespace {

/// A place must be wider than its choke by more than the grid's own roughness.
constexpr int kLeastWidening = 3 * kWidthUnit / 2;

constexpr int kNarrowGap = 16 * kWidthUnit;
constexpr int kWideGap = 64 * kWidthUnit;

/// Whether a gap is at most that many percent of the lower peak. Two things bend that rule. A narrow gap between places
/// of like size, such as a ramp down to a crossroads, is measured against their mean, up to 1.2 times the lower. A wide
/// gap holds up no army, so from `kNarrowGap` to `kWideGap` the ratio falls by a sixth.
bool is_choke(int width, int low_peak, int high_peak, int percent) {
  if (width + kLeastWidening > low_peak) return false;
  const bool by_mean = width <= kNarrowGap && high_peak <= low_peak * 8 / 5;
  const std::int64_t peak = by_mean ? std::min((low_peak + high_peak) / 2, low_peak * 6 / 5) : low_peak;
  constexpr std::int64_t kWhole = 6 * (kWideGap - kNarrowGap);
  const std::int64_t share = kWhole - (std::clamp(width, kNarrowGap, kWideGap) - kNarrowGap);
  return width * kWhole * 100 <= peak * share * percent;
}

/// Moves the ends of a gap along their walls for as long as that shortens it. An edge's width is exact only to about a
/// cell, so the narrowest edge may lie askew.
std::array<Cell, 2> tightened(kernels::View<const Cost> mask, std::array<Cell, 2> ends) {
  for (bool moved = true; std::exchange(moved, false);) {
    for (const int end : {0, 1}) {
      const Cell from = ends[end];
      for (Direction direction = 0; direction < kernels::kDirections; ++direction) {
        const Cell to = from + step_of(direction);
        if (!mask.size.contains(to) || mask[to] != kWall || touch(to, ends[1 - end])) continue;
        if (squared_length(to - ends[1 - end]) >= squared_length(ends[0] - ends[1])) continue;
        ends[end] = to;
        moved = true;
      }
    }
  }
  return ends;
}

Cut line_between(Cell from, Cell to) {
  Cut line{from};
  for (int steps = 1; line.back() != to; ++steps) line.push_back(kernels::cell_on_line(from, to, steps));
  return line;
}

/// Moves a line halfway along a passage whose walls are parallel, where every place is as narrow as the next.
void centre_in_passage(kernels::View<const Cost> mask, Cut& line) {
  const Cell span = line.back() - line.front();
  if (span.x != 0 && span.y != 0 && std::abs(span.x) != std::abs(span.y)) return;
  const Cell step = line[1] - line[0];
  const auto moved = [&](Cell cell, int steps) { return cell + Cell{-step.y * steps, step.x * steps}; };
  const auto fits = [&](int steps) {
    return std::ranges::all_of(line, [&](Cell cell) {
      return mask.size.contains(moved(cell, steps)) && mask[moved(cell, steps)] == mask[cell];
    });
  };
  int back = 0;
  int ahead = 0;
  while (fits(back - 1)) --back;
  while (fits(ahead + 1)) ++ahead;
  for (Cell& cell : line) cell = moved(cell, (back + ahead) / 2);
}

}  // namespace

std::vector<Cut> find_cuts(const WallMask& mask, const MedialAxis& axis, const ZoneOptions& options) {
  const auto percent = static_cast<int>(std::lround(options.choke_ratio * 100));
  std::vector<std::uint32_t> basins = single_sets(axis.nodes);
  std::vector<int> peaks(axis.nodes);
  std::vector<Cut> cuts;
  for (const MedialAxis::Edge& edge : axis.edges) {
    const std::uint32_t a = root_of(basins, edge.nodes[0]);
    const std::uint32_t b = root_of(basins, edge.nodes[1]);
    if (a == b) continue;
    const int low_peak = std::min(peaks[a], peaks[b]);
    const int high_peak = std::max(peaks[a], peaks[b]);
    if (is_choke(edge.width, low_peak, high_peak, percent) && edge.width / kWidthUnit <= options.max_width) {
      const auto [from, to] = tightened(mask.view(), {edge.walls[0].cell(), edge.walls[1].cell()});
      cuts.push_back(line_between(from, to));
      centre_in_passage(mask.view(), cuts.back());
    } else {
      peaks[join(basins, a, b)] = std::max(high_peak, edge.width);
    }
  }
  return cuts;
}

}  // namespace wf::detail
