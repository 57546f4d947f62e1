#include "camera.hpp"

#include <algorithm>
#include <cmath>

namespace wf::view {
namespace {

constexpr float kMaxZoom = 160;       // Pixels per cell.
constexpr float kSmoothingRate = 14;  // Per second.
constexpr float kViewMargin = 0.08F;  // A fraction of the window, on each side.

}  // namespace

Camera::Pose Camera::whole_map() const {
  const Point map = extent_of(map_);
  const float zoom = std::min({free_size_.x / map.x, free_size_.y / map.y, kMaxZoom});
  return {map * 0.5F - (free_corner_ + (free_size_ - window_) * 0.5F) * (1 / zoom), zoom};
}

Camera::Pose Camera::clamped(Pose pose) const {
  const Point map = extent_of(map_);
  return {{std::clamp(pose.centre.x, 0.0F, map.x), std::clamp(pose.centre.y, 0.0F, map.y)},
          std::clamp(pose.zoom, whole_map().zoom / 2, kMaxZoom)};
}

void Camera::set_window(Point size, Point free_corner, Point free_size) {
  const bool resized = size.x != window_.x || size.y != window_.y;
  window_ = size;
  free_corner_ = free_corner;
  free_size_ = {std::max(free_size.x, 1.0F), std::max(free_size.y, 1.0F)};
  if (shows_all_) target_ = whole_map();
  if (shows_all_ && resized) snap_to_target();
}

void Camera::show_all() {
  shows_all_ = true;
  target_ = whole_map();
}

void Camera::look_at(Point centre, float zoom) {
  shows_all_ = false;
  target_ = clamped({centre, zoom});
}

void Camera::pan(Point pixels) {
  const Point before = target_.centre;
  look_at(before - pixels * (1 / current_.zoom), target_.zoom);
  current_.centre = current_.centre + (target_.centre - before);
}

void Camera::zoom_by(float factor, Point pixel) {
  const float zoom = clamped({{}, target_.zoom * factor}).zoom;
  look_at(position_of(current_, pixel) - (pixel - window_ * 0.5F) * (1 / zoom), zoom);
}

// Interpolating cells per pixel, not pixels per cell, keeps the position under the cursor still during a zoom.
void Camera::advance(float seconds) {
  const float fraction = 1 - std::exp(-kSmoothingRate * seconds);
  current_ = {current_.centre + (target_.centre - current_.centre) * fraction,
              1 / std::lerp(1 / current_.zoom, 1 / target_.zoom, fraction)};
  const Point off = (target_.centre - current_.centre) * current_.zoom;
  if (std::hypot(off.x, off.y) < 0.3F && std::abs(target_.zoom / current_.zoom - 1) < 0.001F) snap_to_target();
}

Cell Camera::cell_at(Point pixel) const { return cell_under(position_of(pixel)); }

SampleGrid Camera::visible_grid(float block_pixels) const {
  const int stride = std::clamp(static_cast<int>(std::ceil(block_pixels / current_.zoom)), 1, 255);
  const Cell first = cell_at(window_ * -kViewMargin);
  const Cell last = cell_at(window_ * (1 + kViewMargin));
  const auto span = [stride](int low, int high, int side) {
    const int begin = std::clamp(low - 1, 0, side - 1) / stride * stride;
    return std::pair(begin, std::clamp((high / stride + 2) * stride, begin + 1, side) - begin);
  };
  const auto [x, width] = span(first.x, last.x, map_.width);
  const auto [y, height] = span(first.y, last.y, map_.height);
  return {{{x, y}, {width, height}}, stride};
}

}  // namespace wf::view
