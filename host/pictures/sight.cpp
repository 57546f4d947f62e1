// Heights, and what is seen.
#include <cmath>

#include "host/pictures/drawing.hpp"

namespace wf {
namespace {

constexpr Colour kNight{12, 26, 86};
constexpr int kHeightContours = 12;

}  // namespace

void Picture::draw_elevation(const Grid<Elevation>& elevation) {
  const picture::BlockLayout layout(map_);
  layout.check(elevation.size(), "the elevation");
  const auto [lowest, highest] = std::ranges::minmax(elevation.values());
  if (lowest == highest) return;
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
