#pragma once

#include "canvas.hpp"

namespace wf::drawing {

/// A canvas of pixels in host memory.
class Raster final : public Canvas {
 public:
  explicit Raster(Grid<Colour> pixels) : pixels_(std::move(pixels)), end_{pixels_.width(), pixels_.height()} {}

  void polygon(std::span<const Point> corners, Tint tint) override;
  void text(Point corner, float height, const std::string& content, Colour colour) override;
  [[nodiscard]] float width_of(float height, const std::string& content) const override;

  /// Lays tints over their part of the map. An image may be empty.
  void lay(const TintImage& image, const View& view);
  /// Nothing is drawn outside this from now on.
  void clip(const Rectangle& bounds);

  [[nodiscard]] Grid<Colour> pixels() && { return std::move(pixels_); }

 private:
  void blend(Cell at, Tint tint, float coverage);

  Grid<Colour> pixels_;
  Cell first_;
  Cell end_;
};

/// The ground of a viewport's area, from a texture of the whole map, with a dark border where the picture is larger.
Grid<Colour> backdrop_of(const Grid<Colour>& texture, Size map, const Viewport& viewport);

}  // namespace wf::drawing
