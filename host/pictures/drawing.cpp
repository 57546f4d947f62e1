#include "host/pictures/drawing.hpp"

#include <fmt/core.h>

#include <cmath>

#include "warfield/error.hpp"

namespace wf::picture {

void BlockLayout::check(Size layer, const char* what) const {
  if (layer != map_) {
    throw Error(fmt::format("the grid of {} is {} x {} cells, but the picture's map is {} x {}", what, layer.width,
                            layer.height, map_.width, map_.height));
  }
}

void BlockLayout::tint(Grid<Colour>& pixels, Cell block, Colour colour, float opacity) const {
  for (int y = block.y * zoom_; y < (block.y + 1) * zoom_; ++y) {
    for (int x = block.x * zoom_; x < (block.x + 1) * zoom_; ++x)
      pixels[{x, y}] = lerp(pixels[{x, y}], colour, opacity);
  }
}

void draw_line(Grid<Colour>& pixels, Cell first, Cell last, const LineStyle& style) {
  const Vec2 from{static_cast<float>(first.x), static_cast<float>(first.y)};
  const Vec2 to{static_cast<float>(last.x), static_cast<float>(last.y)};
  const float margin = style.radius + 1;
  const int left = std::max(static_cast<int>(std::min(from.x, to.x) - margin), 0);
  const int top = std::max(static_cast<int>(std::min(from.y, to.y) - margin), 0);
  const int right = std::min(static_cast<int>(std::max(from.x, to.x) + margin), pixels.width() - 1);
  const int bottom = std::min(static_cast<int>(std::max(from.y, to.y) + margin), pixels.height() - 1);

  const float dx = to.x - from.x;
  const float dy = to.y - from.y;
  const float square = std::max(dx * dx + dy * dy, 1.0F);
  for (int y = top; y <= bottom; ++y) {
    for (int x = left; x <= right; ++x) {
      const float px = static_cast<float>(x) - from.x;
      const float py = static_cast<float>(y) - from.y;
      const float along = std::clamp((px * dx + py * dy) / square, 0.0F, 1.0F);
      const float coverage = std::min(style.radius + 0.5F - std::hypot(px - along * dx, py - along * dy), 1.0F);
      pixels[{x, y}] = lerp(pixels[{x, y}], style.colour, coverage * style.opacity);
    }
  }
}

void draw_marker(Grid<Colour>& pixels, Cell at, Colour colour, float radius) {
  draw_line(pixels, at, at, {kInk, radius + 2});
  draw_line(pixels, at, at, {colour, radius});
}

}  // namespace wf::picture
