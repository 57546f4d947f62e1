#include "camera.hpp"

#include <algorithm>
#include <cmath>

namespace wf::view {
namespace {

constexpr float kClosest = 160;       // Pixels a cell.
constexpr float kGlideRate = 14;      // A second.
constexpr float kLensMargin = 0.08F;  // Of the window, on each side.

}  // namespace

Camera::Pose Camera::whole_map() const {
  const Point map = extent_of(map_);
  const float zoom = std::min({free_size_.x / map.x, free_size_.y / map.y, kClosest});
  return {map * 0.5F - (free_corner_ + (free_size_ - window_) * 0.5F) * (1 / zoom), zoom};
}

Camera::Pose Camera::limited(Pose pose) const {
  const Point map = extent_of(map_);
  return {{std::clamp(pose.centre.x, 0.0F, map.x), std::clamp(pose.centre.y, 0.0F, map.y)},
          std::clamp(pose.zoom, whole_map().zoom / 2, kClosest)};
}

void Camera::set_window(Point size, Point free_corner, Point free_size) {
  const bool resized = size.x != window_.x || size.y != window_.y;
  window_ = size;
  free_corner_ = free_corner;
  free_size_ = {std::max(free_size.x, 1.0F), std::max(free_size.y, 1.0F)};
  if (shows_all_) goal_ = whole_map();
  if (shows_all_ && resized) arrive();
}

void Camera::show_all() {
  shows_all_ = true;
  goal_ = whole_map();
}

void Camera::look_at(Point centre, float zoom) {
  shows_all_ = false;
  goal_ = limited({centre, zoom});
}

void Camera::pan(Point pixels) {
  const Point before = goal_.centre;
  look_at(before - pixels * (1 / now_.zoom), goal_.zoom);
  now_.centre = now_.centre + (goal_.centre - before);
}

void Camera::zoom_by(float factor, Point pixel) {
  const float zoom = limited({{}, goal_.zoom * factor}).zoom;
  look_at(place_of(now_, pixel) - (pixel - window_ * 0.5F) * (1 / zoom), zoom);
}

// Blending cells a pixel, rather than pixels a cell, keeps the place under the cursor still on the way.
void Camera::advance(float seconds) {
  const float share = 1 - std::exp(-kGlideRate * seconds);
  now_ = {now_.centre + (goal_.centre - now_.centre) * share, 1 / std::lerp(1 / now_.zoom, 1 / goal_.zoom, share)};
  const Point off = (goal_.centre - now_.centre) * now_.zoom;
  if (std::hypot(off.x, off.y) < 0.3F && std::abs(goal_.zoom / now_.zoom - 1) < 0.001F) arrive();
}

Cell Camera::cell_at(Point pixel) const {
  const Point place = place_of(pixel);
  return {static_cast<int>(std::floor(place.x)), static_cast<int>(std::floor(place.y))};
}

SampleGrid Camera::lens(float block_pixels) const {
  const int stride = std::clamp(static_cast<int>(std::ceil(block_pixels / now_.zoom)), 1, 255);
  const Cell first = cell_at(window_ * -kLensMargin);
  const Cell last = cell_at(window_ * (1 + kLensMargin));
  const auto span = [stride](int low, int high, int side) {
    const int begin = std::clamp(low - 1, 0, side - 1) / stride * stride;
    return std::pair(begin, std::clamp((high / stride + 2) * stride, begin + 1, side) - begin);
  };
  const auto [x, width] = span(first.x, last.x, map_.width);
  const auto [y, height] = span(first.y, last.y, map_.height);
  return {{{x, y}, {width, height}}, stride};
}

}  // namespace wf::view
