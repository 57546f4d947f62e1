#include "geometry.hpp"

#include <fmt/core.h>

#include "host/pictures/drawing.hpp"
#include "warfield/error.hpp"
#include "warfield/film.hpp"
#include "warfield/painter.hpp"

namespace wf::drawing {
namespace {

/// Symbols have their plain size in a frame of a film.
float scale_for(Size pixels) {
  const Point share{static_cast<float>(pixels.width) / kFilmSize.width,
                    static_cast<float>(pixels.height) / kFilmSize.height};
  return std::clamp(std::min(std::max(share.x, share.y), 1.5F * share.x), 0.75F, 6.0F);
}

Size pixels_for(Size cells, std::optional<Size> size, float top) {
  Size pixels = size.value_or(picture::BlockLayout(cells).pixels());
  const auto [shorter, longer] = std::minmax({pixels.width, pixels.height});
  if (shorter < 0 || longer < 1 || longer > kMaxPictureSide) {
    throw Error(fmt::format("the picture is {} x {} pixels, but a side must be 1 to {}, or 0 to follow the other",
                            pixels.width, pixels.height, kMaxPictureSide));
  }
  const float aspect = static_cast<float>(cells.width) / static_cast<float>(cells.height);
  const auto side = [](float length) { return std::clamp(static_cast<int>(std::lround(length)), 1, kMaxPictureSide); };
  const bool height_follows = !size || pixels.height == 0;
  if (pixels.height == 0) pixels.height = side(static_cast<float>(pixels.width) / aspect);
  const float free = top * scale_for(pixels);
  if (height_follows) pixels.height = side(static_cast<float>(pixels.height) + free);
  if (pixels.width == 0) pixels.width = side((static_cast<float>(pixels.height) - free) * aspect);
  return pixels;
}

}  // namespace

Viewport::Viewport(Size map, std::optional<Area> shown, std::optional<Size> size, float top)
    : area(checked_sample_grid({shown.value_or(Area{{}, map})}, map).area), pixels(pixels_for(area.size, size, top)) {
  view.scale = scale_for(pixels);
  const Point cells = extent_of(area.size);
  const Point free{0, std::min(std::round(top * view.scale), static_cast<float>(pixels.height - 1))};
  const Point room = extent_of(pixels) - free;
  view.zoom = std::min(room.x / cells.x, room.y / cells.y);
  view.origin = free + corner_of(cell_under((room - cells * view.zoom) * 0.5F + Point{0.01F, 0.01F})) -
                corner_of(area.corner) * view.zoom;
}

SampleGrid Viewport::grid(float block_pixels) const {
  return {area, std::clamp(static_cast<int>(std::ceil(block_pixels / view.zoom - 0.1F)), 1, 255)};
}

}  // namespace wf::drawing
