// The panels' style, and the small widgets that they share.
#pragma once

#include <fmt/core.h>
#include <imgui.h>

#include "frame.hpp"

namespace wf::view {

ImGuiStyle style_for(float scale);

inline ImVec2 vec(Point point) { return {point.x, point.y}; }
inline Point point(ImVec2 vector) { return {vector.x, vector.y}; }
inline ImU32 im_colour(Colour colour, float opacity = 1) {
  return IM_COL32(colour.red, colour.green, colour.blue, static_cast<int>(opacity * 255));
}

/// Draws on one of Dear ImGui's lists.
class ListCanvas final : public Canvas {
 public:
  explicit ListCanvas(ImDrawList* list = ImGui::GetBackgroundDrawList()) : list_(*list) {}

  void polygon(std::span<const Point> corners, Tint tint) override;
  void text(Point corner, float height, const std::string& content, Colour colour) override;
  [[nodiscard]] float width_of(float height, const std::string& content) const override;

 private:
  ImDrawList& list_;
};

/// A Dear ImGui window at a fixed position, open for this object's lifetime. A size of 0 on an axis fits the contents.
class Panel {
 public:
  /// `anchor` is the point of the panel that is placed at `at`, from (0, 0) at its top left to (1, 1) at its bottom
  /// right.
  Panel(Frame& frame, const char* name, Point at, Point size, Point anchor = {}, float max_height = FLT_MAX);
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel();

 private:
  Frame& frame_;
};

/// Draws text verbatim. A name may contain `%` or `##`, which Dear ImGui's other calls would interpret.
void text(const std::string& content, Colour colour = {235, 237, 242});
/// Draws dim text with word wrap.
void note(const std::string& content);
/// A label, and a value at the right edge.
void row(const std::string& label, const std::string& value);
/// A square of colour, with the next item beside it.
void swatch(Colour colour);
bool button(const char* label, const char* hint, float width = 0);
/// A drop-down list of all factions, or only the commandable ones. Returns the one that was picked, if any.
std::optional<int> pick_faction(const Frame& frame, const char* id, int selected, bool only_commandable, float width);

/// A kind's shape in a faction's shade, as it looks on the map, with the next item beside it.
void kind_icon(const Frame& frame, int faction, int kind);

std::string text_of(Cell cell);
inline const char* name_of_tick(const Scene& scene) { return scene.crowd ? "step" : "tick"; }

}  // namespace wf::view
