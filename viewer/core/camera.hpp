// Which part of the map the window shows.
#pragma once

#include "drawing/geometry.hpp"

namespace wf::view {

using namespace drawing;

/// The camera follows a pan immediately, and eases towards its target after a zoom or a `look_at`.
class Camera {
 public:
  explicit Camera(Size map) : map_(map) {}

  /// `free_corner` and `free_size` give the part of the window that no panel covers. A camera that shows the whole map
  /// keeps showing all of it.
  void set_window(Point size, Point free_corner, Point free_size);
  void show_all();
  /// `zoom` is in pixels per cell.
  void look_at(Point centre, float zoom);
  void pan(Point pixels);
  /// Zooms so that the map position under `pixel` stays there.
  void zoom_by(float factor, Point pixel);
  void advance(float seconds);
  void snap_to_target() { current_ = target_; }

  [[nodiscard]] float zoom() const { return current_.zoom; }
  [[nodiscard]] Point window() const { return window_; }
  [[nodiscard]] Point pixel_of(Point position) const {
    return (position - current_.centre) * current_.zoom + window_ * 0.5F;
  }
  [[nodiscard]] View view(float scale) const { return {pixel_of({}), zoom(), scale}; }
  [[nodiscard]] Point position_of(Point pixel) const { return position_of(current_, pixel); }
  /// The cell may be off the map.
  [[nodiscard]] Cell cell_at(Point pixel) const;

  /// The visible area plus a margin, in blocks at least `block_pixels` wide. The blocks are aligned to the map, so they
  /// do not shift when the camera pans.
  [[nodiscard]] SampleGrid visible_grid(float block_pixels) const;

 private:
  struct Pose {
    Point centre;
    float zoom = 1;
  };
  [[nodiscard]] Point position_of(Pose pose, Point pixel) const {
    return pose.centre + (pixel - window_ * 0.5F) * (1 / pose.zoom);
  }
  [[nodiscard]] Pose clamped(Pose pose) const;
  [[nodiscard]] Pose whole_map() const;

  Size map_;
  Point window_{1, 1};
  Point free_corner_;
  Point free_size_{1, 1};
  Pose current_;
  Pose target_;
  bool shows_all_ = true;
};

}  // namespace wf::view
