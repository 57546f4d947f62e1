#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "core/camera.hpp"
#include "warfield/picture.hpp"

struct GLFWwindow;

namespace wf::view {

/// A mouse or keyboard event or a dropped file, with the cursor's position at that time.
struct InputEvent {
  enum class Kind { move, press, release, wheel, key, drop };
  Kind kind;
  Point at;
  int code = 0;  ///< GLFW's button or key.
  bool shift = false;
  bool control = false;
  float notches = 0;
  std::filesystem::path file{};
};

/// The window, with its OpenGL and Dear ImGui contexts. There is one in a program. It starts hidden.
class Window {
 public:
  /// Throws if there is no display, or no OpenGL 3.3.
  explicit Window(Size size);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  void show();
  void set_title(const std::string& title);
  /// Adds this text's characters to those that the font is built with.
  void add_glyphs(const std::string& text);
  void fix_size();

  [[nodiscard]] bool closed() const;
  [[nodiscard]] bool minimised() const;
  /// The size in screen coordinates, which the cursor uses too. They are not pixels on every system.
  [[nodiscard]] Point size() const;
  [[nodiscard]] Size pixels() const;
  /// The factor by which the interface is enlarged on a high-DPI screen, in screen coordinates.
  [[nodiscard]] float scale() const { return scale_; }
  [[nodiscard]] std::string renderer() const { return renderer_; }
  [[nodiscard]] bool drawn_by_cpu() const;

  /// Waits for `seconds`, then returns all the events since the last call, in order.
  std::vector<InputEvent> poll_events(double seconds);
  [[nodiscard]] bool held(int key) const;

  void begin_frame();
  /// Draws Dear ImGui's lists over what has been drawn.
  void draw_panels();
  [[nodiscard]] Grid<Colour> read_pixels() const;
  void present();

 private:
  void install_callbacks();
  void fit_to_screen();

  std::shared_ptr<void> library_;
  std::shared_ptr<GLFWwindow> handle_;
  std::string renderer_;
  std::string title_;
  std::string glyphs_;
  bool has_new_glyphs_ = false;
  float scale_ = 0;
  Point cursor_{-1, -1};
  std::vector<InputEvent> events_;
  std::deque<InputEvent> panel_clicks_;  ///< Presses and releases of the left button that the panels have yet to see.
};

}  // namespace wf::view
