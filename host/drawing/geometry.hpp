// Places in a picture or a window, and how those of the map are projected onto them.
#pragma once

#include <cmath>
#include <optional>

#include "warfield/sampling.hpp"

namespace wf::drawing {

/// A position, either in pixels from the top left or in cells from the map's top left.
struct Point {
  float x = 0;
  float y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, float factor) { return {a.x * factor, a.y * factor}; }
};

inline Point corner_of(Cell cell) { return {static_cast<float>(cell.x), static_cast<float>(cell.y)}; }
inline Point middle_of(Cell cell) { return corner_of(cell) + Point{0.5F, 0.5F}; }
inline Point extent_of(Size size) { return corner_of({size.width, size.height}); }
inline Cell cell_under(Point position) {
  return {static_cast<int>(std::floor(position.x)), static_cast<int>(std::floor(position.y))};
}

inline float dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline float length_of(Point way) { return std::sqrt(dot(way, way)); }
/// Of length 1, unless `way` is zero.
inline Point normalised(Point way) { return way * (1 / std::fmax(length_of(way), 1e-6F)); }
/// A quarter turn clockwise.
inline Point right_of(Point way) { return {-way.y, way.x}; }

inline constexpr float kRadiansPerDegree = 3.14159265F / 180;
/// Bearings are in degrees, clockwise from north.
inline Point way_of(int bearing) {
  const float angle = static_cast<float>(bearing) * kRadiansPerDegree;
  return {std::sin(angle), -std::cos(angle)};
}
inline int bearing_of(Point way) {
  return static_cast<int>(std::lround(std::atan2(way.x, -way.y) / kRadiansPerDegree) + 360) % 360;
}

struct Rectangle {
  Point corner;
  Point size;

  [[nodiscard]] Point end() const { return corner + size; }
  [[nodiscard]] bool contains(Point at) const { return overlaps({at, {}}); }
  [[nodiscard]] bool overlaps(const Rectangle& other) const {
    return other.end().x >= corner.x && other.end().y >= corner.y && other.corner.x < end().x &&
           other.corner.y < end().y;
  }
  [[nodiscard]] Rectangle grown(float by) const { return {corner - Point{by, by}, size + Point{by, by} * 2}; }
};

struct View {
  Point origin;     ///< The pixel of the map's top left corner.
  float zoom = 1;   ///< Pixels to a cell.
  float scale = 1;  ///< By which text and symbols are enlarged.

  [[nodiscard]] Point pixel_of(Point position) const { return origin + position * zoom; }
  [[nodiscard]] Point pixel_of(Cell cell) const { return pixel_of(middle_of(cell)); }
};

/// An area of a map, fitted into a picture.
struct Viewport {
  /// As in `PictureOptions`, and throws for what is out of range. `top` pixels, before scaling, are kept free.
  Viewport(Size map, std::optional<Area> shown, std::optional<Size> size, float top);

  [[nodiscard]] Rectangle bounds() const {
    return {view.pixel_of(corner_of(area.corner)), extent_of(area.size) * view.zoom};
  }
  /// The area in blocks that are at least that many pixels wide.
  [[nodiscard]] SampleGrid grid(float block_pixels) const;

  Area area;
  Size pixels;
  View view;
};

}  // namespace wf::drawing
