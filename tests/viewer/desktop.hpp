// The real viewer on an X server of the test's own, driven by xdotool and watched through the server's pixels.
#pragma once

#include <functional>

#include "program.hpp"
#include "warfield/picture.hpp"

struct _XDisplay;

namespace wf::test {

/// Whether two colours are nearly equal in every channel.
bool alike(Colour a, Colour b);

class OnDesktop : public WithProgram {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// Starts the viewer, and waits until it has drawn.
  void open(Words arguments);
  /// The same without `--save`, which a crowd does not take.
  void open_as_given(Words arguments);
  /// Stops the viewer with SIGINT, and returns the JSON that it printed.
  Json close();

  /// Runs xdotool with these words.
  void xdotool(const std::string& words);
  void key(const std::string& name) { xdotool("key " + name); }
  void move_to(Cell pixel);
  /// It takes a moment, as a person does, so that the window has shown what the last input changed.
  void click(Cell pixel, int button = 1);
  void drag(Cell from, Cell to, int button = 1);
  /// Drops a file on the window, as a file manager does.
  void drop(const std::filesystem::path& file);

  /// Polls until the condition holds. The timeout is long, so that a busy machine does not fail the test.
  static testing::AssertionResult eventually(const std::function<bool()>& holds);
  testing::AssertionResult titled(const std::string& ending);
  testing::AssertionResult shows(Cell pixel, Colour colour);
  [[nodiscard]] std::string title() const;
  [[nodiscard]] Colour colour_at(Cell pixel) const;
  /// How many pixels of a part of the window are like a colour.
  [[nodiscard]] int count_of(Colour colour, Area part) const;
  /// If WARFIELD_SCREENSHOTS names a folder, leaves a picture of the window there, for a person to look at.
  void keep_screenshot(const std::string& name) const;
  [[nodiscard]] Size window_size() const;
  [[nodiscard]] std::string window_id() const { return std::to_string(window_); }

  /// Presses the Save key and loads the file, to get the viewer's current battle.
  Battle saved();
  /// Advances the paused battle by `ticks` with the step key.
  void step(int ticks);

  // These do what a desktop environment would, since the test's X server has none.
  void set_dots_per_inch(int dots);
  void set_minimised(bool minimised);

 private:
  [[nodiscard]] Grid<Colour> pixels_of(Area part) const;

  pid_t server_ = 0;
  pid_t viewer_ = 0;
  _XDisplay* display_ = nullptr;
  unsigned long window_ = 0;
};

}  // namespace wf::test
