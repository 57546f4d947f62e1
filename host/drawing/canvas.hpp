#pragma once

#include <array>
#include <span>
#include <string>

#include "geometry.hpp"
#include "tints.hpp"

namespace wf::drawing {

/// Something to draw on: a picture, or the viewer's window. Edges are smooth.
class Canvas {
 public:
  Canvas() = default;
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  virtual ~Canvas() = default;

  /// Fills a convex polygon, whose corners go clockwise.
  virtual void polygon(std::span<const Point> corners, Tint tint) = 0;
  /// One line of UTF-8, `height` pixels high, from its top left.
  virtual void text(Point corner, float height, const std::string& content, Colour colour) = 0;
  [[nodiscard]] virtual float width_of(float height, const std::string& content) const = 0;

  void fill(const Rectangle& box, Tint tint) {
    polygon(std::array{box.corner, Point{box.end().x, box.corner.y}, box.end(), Point{box.corner.x, box.end().y}},
            tint);
  }
  void line(Point from, Point to, float width, Tint tint) {
    const Point aside = right_of(normalised(to - from)) * (width / 2);
    polygon(std::array{from - aside, to - aside, to + aside, from + aside}, tint);
  }
  /// A regular polygon, with its first corner at a bearing from its centre.
  template <int Corners>
  void regular(Point centre, float radius, int bearing, Tint tint) {
    std::array<Point, Corners> corners;
    for (int i = 0; i < Corners; ++i) corners[i] = centre + way_of(bearing + 360 * i / Corners) * radius;
    polygon(corners, tint);
  }
  void disc(Point centre, float radius, Tint tint) {
    radius < 6 ? regular<10>(centre, radius, 0, tint) : regular<24>(centre, radius, 0, tint);
  }
  /// A triangle whose base has its middle at `base`.
  void arrowhead(Point base, Point tip, float width, Tint tint) {
    const Point aside = right_of(normalised(tip - base)) * (width / 2);
    polygon(std::array{tip, base + aside, base - aside}, tint);
  }
};

/// Formats a count with commas between the thousands.
inline std::string with_commas(std::int64_t number) {
  std::string digits = std::to_string(number);
  for (auto place = std::ssize(digits) - 3; place > (number < 0 ? 1 : 0); place -= 3)
    digits.insert(digits.begin() + place, ',');
  return digits;
}

}  // namespace wf::drawing
