// Heights, and what is seen.
#include <cmath>
#include <vector>

#include "host/pictures/drawing.hpp"

namespace wf {
namespace {

constexpr Colour kNight{12, 26, 86};
constexpr Colour kLowland{40, 96, 72};
constexpr Colour kHighland{255, 232, 200};
constexpr int kHeightContours = 12;

/// Only open cells set the scale, since a border may lie far below them. Half of a tint is by height and half by rank,
/// so that one peak leaves the plateaus distinct.
void tint_by_height(Grid<Colour>& pixels, const Grid<Elevation>& elevation, const Grid<Cost>& map) {
  const picture::BlockLayout layout(map.size());
  std::vector<Elevation> heights;
  layout.for_each_block([&](Cell block) {
    if (const Cell cell = layout.cell_of(block); map[cell] != kWall) heights.push_back(elevation[cell]);
  });
  std::ranges::sort(heights);
  if (heights.empty() || heights.front() == heights.back()) return;
  // Twice the middle of the places that hold the height.
  const auto rank_of = [&](Elevation height) {
    const auto [first, last] = std::equal_range(heights.begin(), heights.end(), height);
    return static_cast<float>((first - heights.begin()) + (last - heights.begin()));
  };
  const float lowest = rank_of(heights.front());
  const float highest = rank_of(heights.back());
  const auto span = static_cast<float>(heights.back() - heights.front());
  layout.for_each_block([&](Cell block) {
    const Cell cell = layout.cell_of(block);
    if (map[cell] == kWall) return;
    const float by_rank = (rank_of(elevation[cell]) - lowest) / (highest - lowest);
    const float by_height = static_cast<float>(elevation[cell] - heights.front()) / span;
    layout.tint(pixels, block, picture::lerp(kLowland, kHighland, (by_rank + by_height) / 2), 0.5F);
  });
}

}  // namespace

void Picture::draw_elevation(const Grid<Elevation>& elevation, const Grid<Cost>& map) {
  const picture::BlockLayout layout(map_);
  layout.check(elevation.size(), "the elevation");
  layout.check(map.size(), "the map");
  const auto [lowest, highest] = std::ranges::minmax(elevation.values());
  if (lowest == highest) return;
  tint_by_height(pixels_, elevation, map);

  const auto height_at = [&](Cell block) {
    return int{elevation[layout.cell_of(
        {std::clamp(block.x, 0, layout.blocks().width - 1), std::clamp(block.y, 0, layout.blocks().height - 1)})]};
  };
  const auto rise_at = [&](Cell block) {
    return static_cast<float>(height_at(block + Cell{1, 1}) - height_at(block - Cell{1, 1}));
  };

  // The unit of height is unknown, so slopes are shaded by how they compare with the map's others.
  double squares = 0;
  layout.for_each_block([&](Cell block) { squares += rise_at(block) * rise_at(block); });
  const auto steep = static_cast<float>(1 + 3 * std::sqrt(squares / static_cast<double>(layout.blocks().cells())));
  const auto band_at = [&, low = lowest, interval = 1 + (highest - lowest) / kHeightContours](Cell block) {
    return (height_at(block) - low) / interval;
  };
  layout.for_each_block([&](Cell block) {
    const float light = std::clamp(rise_at(block) / steep, -1.0F, 1.0F);
    layout.tint(pixels_, block, light > 0 ? picture::kWhite : picture::kInk, 0.45F * std::abs(light));
    for (const Cell back : {Cell{1, 0}, Cell{0, 1}}) {
      if (band_at(block - back) == band_at(block)) continue;
      for (int along = 0; along < layout.zoom(); ++along) {
        Colour& pixel = pixels_[{block.x * layout.zoom() + along * back.y, block.y * layout.zoom() + along * back.x}];
        pixel = picture::lerp(pixel, picture::kInk, 0.25F);
      }
    }
  });
}

void Picture::draw_sight(const Grid<Influence>& seen, std::span<const Cell> viewers) {
  const picture::BlockLayout layout(map_);
  layout.check(seen.size(), "the layer of what is seen");
  for (const Cell viewer : viewers) checked_cell(viewer, map_, "the viewer");
  layout.for_each_block([&](Cell block) {
    if (seen[layout.cell_of(block)] <= 0) layout.tint(pixels_, block, kNight, 0.55F);
  });
  const float radius = viewers.size() > 50 ? 2 : 5;
  for (const Cell viewer : viewers) picture::draw_marker(pixels_, pixel_of(viewer), picture::kGoalYellow, radius);
}

}  // namespace wf
