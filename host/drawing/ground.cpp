#include "ground.hpp"

#include <cmath>

namespace wf::drawing {
namespace {

constexpr int kMaxTextureSide = 4096;
constexpr int kMinTextureSide = 690;
constexpr Colour kBuiltWall{84, 80, 88};
constexpr Colour kRemovedWall{204, 204, 166};

template <class T>
Grid<T> subsampled(const Grid<T>& whole) {
  if (whole.values().empty()) return {};
  const int stride = (std::max(whole.width(), whole.height()) + kMaxTextureSide - 1) / kMaxTextureSide;
  const SampleGrid grid{{{}, whole.size()}, stride};
  Grid<T> part(grid.blocks());
  for (int y = 0; y < part.height(); ++y) {
    for (int x = 0; x < part.width(); ++x) part[{x, y}] = whole[grid.cell_of({x, y})];
  }
  return part;
}

float at_clamped(const Grid<float>& grid, Cell at) {
  return grid[{std::clamp(at.x, 0, grid.width() - 1), std::clamp(at.y, 0, grid.height() - 1)}];
}

Grid<float> blurred(const Grid<float>& values, Cell axis, int radius) {
  Grid<float> means(values.size());
  for (int y = 0; y < values.height(); ++y) {
    for (int x = 0; x < values.width(); ++x) {
      float sum = 0;
      for (int i = -radius; i <= radius; ++i) sum += at_clamped(values, {x + axis.x * i, y + axis.y * i});
      means[{x, y}] = sum / static_cast<float>(2 * radius + 1);
    }
  }
  return means;
}

/// Lights the slopes from the top left, and makes high ground paler. Heights have no unit, so the light goes by how a
/// slope compares with the others of the map.
void shade_hills(const Grid<Elevation>& elevation, const Grid<Cost>& costs, Grid<Colour>& texture) {
  // Whole numbers make a gentle slope a stair, so the heights are smoothed. On a large map the steps are too small to
  // see.
  const int side = std::max(costs.width(), costs.height());
  Grid<float> heights(costs.size());
  std::ranges::copy(elevation.values(), heights.values().begin());
  for (int pass = 0; pass < (side > 1024 ? 1 : 3); ++pass) {
    for (const Cell axis : {Cell{1, 0}, Cell{0, 1}})
      heights = blurred(heights, axis, side > 1024 ? 1 : std::clamp(side / 60, 1, 3));
  }
  const auto height = [&](int x, int y) { return at_clamped(heights, {x, y}); };
  Grid<float> slopes(costs.size());
  double sum = 0;
  std::size_t sloping = 0;
  float low = UINT16_MAX;
  float high = 0;
  for (int y = 0; y < costs.height(); ++y) {
    for (int x = 0; x < costs.width(); ++x) {
      if (costs[{x, y}] == kWall) continue;
      float& slope = slopes[{x, y}];
      slope = height(x + 1, y) - height(x - 1, y) + height(x, y + 1) - height(x, y - 1);
      sum += std::abs(slope);
      sloping += std::abs(slope) > 0.01F ? 1 : 0;
      low = std::min(low, height(x, y));
      high = std::max(high, height(x, y));
    }
  }
  if (sloping == 0) return;
  const auto usual = static_cast<float>(sum / static_cast<double>(sloping));
  const int texels = texture.width() / costs.width();
  for (int y = 0; y < texture.height(); ++y) {
    for (int x = 0; x < texture.width(); ++x) {
      const Cell cell{x / texels, y / texels};
      if (costs[cell] == kWall) continue;
      const float light = slopes[cell] / (std::abs(slopes[cell]) + 1.5F * usual);
      const float risen = (height(cell.x, cell.y) - low) / std::max(high - low, 1.0F);
      const Colour ground = Tint::of({240, 222, 180}, 0.45F * risen).over(texture[{x, y}]);
      texture[{x, y}] = Tint::of(light > 0 ? kWhite : Colour{40, 44, 40}, 0.55F * std::abs(light)).over(ground);
    }
  }
}

}  // namespace

Ground::Ground(const Grid<Cost>& map, const Grid<Elevation>& elevation)
    : costs_(subsampled(map)), elevation_(subsampled(elevation)) {}

Grid<Colour> Ground::texture() const {
  const int texels = std::clamp(kMinTextureSide / std::max(costs_.width(), costs_.height()), 1, 8);
  Grid<Colour> texture = shade_terrain(costs_, {costs_.width() * texels, costs_.height() * texels});
  if (!elevation_.values().empty()) shade_hills(elevation_, costs_, texture);
  return texture;
}

TintImage Ground::changed_walls(const Grid<Cost>& map, SampleGrid grid) const {
  TintImage image{grid, Grid<Tint>(grid.blocks())};
  const bool whole = costs_.size() == map.size();
  image.blend([&](Cell block) {
    const Cell at = grid.cell_of(block);
    const Cell drawn = whole ? at : Cell{at.x * costs_.width() / map.width(), at.y * costs_.height() / map.height()};
    const bool wall = map[at] == kWall;
    return wall == (costs_[drawn] == kWall) ? Tint{} : Tint::of(wall ? kBuiltWall : kRemovedWall);
  });
  return image;
}

}  // namespace wf::drawing
