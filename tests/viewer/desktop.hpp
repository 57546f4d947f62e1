// The real viewer on an X server of the test's own, driven by xdotool and watched through the server's pixels.
#pragma once

#include <functional>

#include "program.hpp"
#include "warfield/picture.hpp"

struct _XDisplay;

namespace wf::test {

/// Whether no channel differs by more than a little.
bool alike(Colour a, Colour b);

class OnDesktop : public WithProgram {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// Starts the viewer, and waits until it has drawn.
  void open(Words arguments);
  /// Ends it with Ctrl-C, and returns what it printed.
  Json close();

  /// Runs xdotool with these words.
  void xdotool(const std::string& words);
  void key(const std::string& name) { xdotool("key " + name); }
  void move_to(Cell pixel);
  /// It lingers as a hand would: Dear ImGui looks at the mouse once a frame.
  void click(Cell pixel);
  void drag(Cell from, Cell to, int button = 1);

  /// Waits for it to hold. It fails only after long, so that a busy machine does not.
  static testing::AssertionResult eventually(const std::function<bool()>& holds);
  testing::AssertionResult titled(const std::string& ending);
  testing::AssertionResult shows(Cell pixel, Colour colour);
  [[nodiscard]] std::string title() const;
  [[nodiscard]] Colour colour_at(Cell pixel) const;
  [[nodiscard]] Size window_size() const;
  [[nodiscard]] std::string window_id() const { return std::to_string(window_); }

  /// The battle as the viewer has it, by way of its Save key.
  Battle saved();
  /// Has the paused battle run so many ticks.
  void step(int ticks);

  // What a desktop does.
  void set_dots_per_inch(int dots);
  void set_minimised(bool minimised);

 private:
  pid_t server_ = 0;
  pid_t viewer_ = 0;
  _XDisplay* display_ = nullptr;
  unsigned long window_ = 0;
};

}  // namespace wf::test
