#pragma once

#include "input.hpp"

namespace wf::view {

/// How the window starts.
struct Look {
  Overlay overlay = Overlay::territory;
  std::string faction;                          ///< Empty for the first.
  std::optional<std::pair<Point, float>> view;  ///< The middle and the zoom.
  std::filesystem::path save_file = "warfield.save";
};

/// Makes the frames.
class App {
 public:
  /// It keeps the references.
  App(Window& window, Runner& runner, const Look& look);

  /// Shows the window, and waits for the first scene.
  void open();
  /// Waits until the next frame is due, and draws it unless the window is minimised. Returns the seconds that drawing
  /// took, which with `to_the_end` include all that OpenGL would otherwise finish later.
  std::optional<double> frame(bool to_the_end);
  /// A picture of the window once it shows the battle as it stands. The session is paused.
  Grid<Colour> still();

  [[nodiscard]] bool closed() const { return window_.closed(); }
  [[nodiscard]] const Scene& scene() const { return *scene_; }

 private:
  void place_camera();
  [[nodiscard]] Wish wish() const;
  void show(std::shared_ptr<const Scene> scene);
  void wait_for_scene();
  void draw(const std::vector<Happening>& happenings, float seconds);

  Window& window_;
  Runner& runner_;
  Backdrop backdrop_;
  MapPass map_pass_{backdrop_};
  UnitPass unit_pass_;
  Camera camera_{backdrop_.map};
  std::optional<std::pair<Point, float>> first_view_;
  Choices choices_;
  Input input_;
  std::optional<Cell> hover_;
  std::shared_ptr<const Scene> scene_;
  Clock::time_point frame_began_ = Clock::now();
};

}  // namespace wf::view
