#pragma once

#include "input.hpp"

namespace wf::view {

/// The window's initial settings, from the command line.
struct StartOptions {
  Overlay overlay = Overlay::territory;
  std::string faction;                          ///< Empty for the first.
  std::optional<std::pair<Point, float>> view;  ///< The camera's centre and zoom.
  std::filesystem::path save_file = "warfield.save";
};

/// Draws the frames and handles their input.
class App {
 public:
  /// `window` and `runner` must outlive this object.
  App(Window& window, Runner& runner, const StartOptions& options);

  /// Shows the window, and waits for the first scene.
  void open();
  /// Waits until the next frame is due, and draws it unless the window is minimised. Returns the seconds that drawing
  /// took. With `wait_for_gl`, that includes waiting for OpenGL to finish its queued work.
  std::optional<double> frame(bool wait_for_gl);
  /// Draws the session's current state and returns the window's pixels. The session must be paused.
  Grid<Colour> screenshot();

  [[nodiscard]] bool closed() const { return window_.closed(); }
  [[nodiscard]] const Scene& scene() const { return *scene_; }

 private:
  void place_camera();
  [[nodiscard]] ViewRequest request() const;
  void show(std::shared_ptr<const Scene> scene);
  void wait_for_scene();
  void draw(const std::vector<InputEvent>& events, float seconds);

  Window& window_;
  Runner& runner_;
  SessionInfo info_;
  MapPass map_pass_{info_};
  UnitPass unit_pass_;
  Camera camera_{info_.map};
  std::optional<std::pair<Point, float>> first_view_;
  ViewSettings settings_;
  Input input_;
  std::optional<Cell> hover_;
  std::shared_ptr<const Scene> scene_;
  Clock::time_point frame_began_ = Clock::now();
};

}  // namespace wf::view
