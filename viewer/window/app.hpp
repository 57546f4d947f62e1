#pragma once

#include "input.hpp"

namespace wf::view {

/// The window's initial settings, from the command line.
struct StartOptions {
  /// Sets the overlay, the faction and the fog, as far as the command line names them.
  std::function<void(PictureOptions&, const std::vector<Faction>&)> choose_overlay;
  std::optional<std::pair<Point, float>> view;  ///< The camera's centre and zoom.
  std::filesystem::path save_file = "warfield.save";
  std::filesystem::path examples;
  bool panels = true;
};

/// Draws the frames and handles their input.
class App {
 public:
  /// `window` and `loader` must outlive this object.
  App(Window& window, Loader& loader, const StartOptions& options);

  /// Shows the window, and waits for the first scene.
  void open();
  /// Waits until the next frame is due, and draws it unless the window is minimised. Returns the seconds that drawing
  /// took. With `wait_for_gl`, that includes waiting for OpenGL to finish its queued work.
  std::optional<double> frame(bool wait_for_gl);
  /// Runs the ticks that are due, up to the next of every `every`th, and draws a frame. Returns its pixels if a film
  /// should have them. The session's ticks must have been taken over.
  std::optional<Grid<Colour>> film_frame(int every);
  /// Draws the session's current state and returns the window's pixels. The session must be paused.
  Grid<Colour> screenshot();

  [[nodiscard]] bool closed() const { return window_.closed(); }
  [[nodiscard]] const Scene& scene() const { return *scene_; }
  [[nodiscard]] bool has_player() const { return info_.player.has_value(); }

 private:
  /// Takes on the loader's session.
  void adopt();
  void follow_loader();
  void place_camera();
  [[nodiscard]] ViewRequest request() const;
  void show(std::shared_ptr<const Scene> scene);
  void wait_for_scene();
  /// Returns the events, and the seconds since the last frame.
  std::pair<std::vector<InputEvent>, float> wait_for_frame(double period);
  void draw_panels(Frame& frame) const;
  void draw(const std::vector<InputEvent>& events, float seconds);
  void present();

  Window& window_;
  Loader& loader_;
  SessionInfo info_{};
  std::optional<MapPass> map_pass_;
  UnitPass unit_pass_;
  Camera camera_{{1, 1}};
  std::optional<std::pair<Point, float>> first_view_;
  std::vector<Example> examples_;
  ViewSettings settings_;
  Input input_;
  std::optional<Cell> hover_;
  std::shared_ptr<const Scene> scene_;
  Clock::time_point frame_began_ = Clock::now();
  std::optional<std::int64_t> filmed_tick_;
  Size film_size_;
};

}  // namespace wf::view
