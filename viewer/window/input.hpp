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
  /// Draws the box or the line that is being dragged.
  void draw(const Frame& frame) const;

  /// The cell under the cursor, unless a panel covers it.
  [[nodiscard]] std::optional<Cell> hover(const Frame& frame) const;

 private:
  /// What dragging does.
  enum class Gesture { box, stroke, line, pan };

  /// A mouse button that was pressed over the map and is still held.
  struct MousePress {
    int button;
    Gesture gesture;
    Point start;
    Point position;  ///< On the map, where the box, the line or the last piece of a stroke begins.
    bool dragged = false;
  };

  static Gesture gesture_of(const Frame& frame, int button);
  void move(const Frame& frame, Point to);
  void release(const Frame& frame, const InputEvent& event);

  Point cursor_{-1, -1};
  std::optional<MousePress> press_;
};

}  // namespace wf::view
