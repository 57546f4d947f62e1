// The look of the panels, and small things that several of them use.
#pragma once

#include <fmt/core.h>
#include <imgui.h>

#include "frame.hpp"

namespace wf::view {

ImGuiStyle style_for(float scale);

inline constexpr Colour kAccent{255, 200, 70};
inline constexpr Colour kDim{150, 156, 170};

inline ImVec2 vec(Point point) { return {point.x, point.y}; }
inline Point point(ImVec2 vector) { return {vector.x, vector.y}; }
inline ImU32 im_colour(Colour colour, float opacity = 1) {
  return IM_COL32(colour.red, colour.green, colour.blue, static_cast<int>(opacity * 255));
}

/// A window of Dear ImGui that stays where it is put, for as long as this lives. A side of 0 fits the contents.
class Panel {
 public:
  /// `anchor` is the share of its own size that lies before `at`.
  Panel(Frame& frame, const char* name, Point at, Point size, Point anchor = {}, float max_height = FLT_MAX);
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel();

 private:
  Frame& frame_;
};

/// Text as it is: a name may hold `%` or `##`, which Dear ImGui's other calls would act on.
void text(const std::string& content, Colour colour = {235, 237, 242});
/// Wrapped, and dim.
void note(const std::string& content);
/// A label, and a value at the right edge.
void row(const std::string& label, const std::string& value);
/// A square of colour, with the next item beside it.
void swatch(Colour colour);
bool button(const char* label, const char* hint, float width = 0);
/// A drop-down list of the factions that `offered`. Returns the one that was picked, if one was.
std::optional<int> pick_faction(const Frame& frame, const char* id, int selected, bool only_commandable, float width);

/// With commas between the thousands.
std::string with_commas(std::int64_t number);
std::string text_of(Cell cell);

}  // namespace wf::view
