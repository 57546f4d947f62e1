#pragma once

#include "frame.hpp"
#include "window.hpp"

namespace wf::view {

/// Turns the mouse and the keys into moves of the camera and events for the controls.
class Input {
 public:
  /// Call this after the frame's panels have been laid out.
  void handle(Frame& frame, const InputEvent& event);
  /// Pans by the keys that are held.
  static void pan_with_keys(const Window& window, const Frame& frame, float seconds);
  /// Draws the box that is being dragged.
  void draw(const Frame& frame) const;

  /// The cell under the cursor, unless a panel covers it.
  [[nodiscard]] std::optional<Cell> hover(const Frame& frame) const;

 private:
  /// A mouse button that was pressed over the map and is still held.
  struct MousePress {
    int button;
    Point start;
    Cell cell;  ///< Where the box or the last piece of a stroke begins.
    bool paints;
    bool dragged = false;
  };

  void move(const Frame& frame, Point to);
  void release(const Frame& frame, bool shift);

  Point cursor_{-1, -1};
  std::optional<MousePress> press_;
};

}  // namespace wf::view
