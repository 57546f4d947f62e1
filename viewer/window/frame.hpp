// The state that the parts of the window share while one frame is drawn.
#pragma once

#include "core/runner.hpp"
#include "map_pass.hpp"
#include "unit_pass.hpp"

namespace wf::view {

/// The display settings that the user can change.
struct ViewSettings {
  Overlay overlay = Overlay::territory;
  int faction = 0;
  bool help = false;
  bool panels = true;
  std::filesystem::path save_file;
};

struct Rectangle {
  Point corner;
  Point size;

  [[nodiscard]] bool contains(Point at) const {
    return at.x >= corner.x && at.y >= corner.y && at.x < corner.x + size.x && at.y < corner.y + size.y;
  }
};

struct Frame {
  const SessionInfo& info;
  const Scene& scene;
  const MapPass& map;
  Camera& camera;
  ViewSettings& settings;
  Runner& runner;
  float scale;  ///< As `Window::scale`.
  float phase;  ///< The fraction of the time from the scene's tick to the next that has passed; 0 to 1.

  std::vector<Rectangle> panels{};  ///< The panels' rectangles. Clicks in them do not reach the map.
  std::vector<Sprite> icons{};      ///< Drawn over the panels.

  void send(ControlEvent event) const {
    runner.post([event](Session& session) { session.handle(event); });
  }
  // Each of these actions has both a button and a key.
  void toggle_pause() const {
    runner.post([](Session& session) { session.pause(!session.paused()); });
  }
  void single_step() const {
    runner.post([](Session& session) {
      session.pause(true);
      session.step();
    });
  }
  void change_speed(int notches) const {
    runner.post([notches](Session& session) { session.change_speed(notches); });
  }
  void save() const {
    runner.post([file = settings.save_file](Session& session) { session.save(file); });
  }
  void switch_backend() const { runner.post(&Session::switch_backend); }
};

// marks.cpp

bool is_selected(const Scene& scene, UnitId id);
/// Where a unit is drawn, in cells.
Point position_of(const Frame& frame, const AnimatedUnit& animated);
Sprite sprite_of(int kind, Colour colour, Point centre, float size);
/// The sprites of the units when zoomed in, and of the summon preview.
std::vector<Sprite> sprites_of(const Frame& frame);
/// Draws arrows, objectives, shots, the focused unit's path and the cursor's cell on Dear ImGui's background list.
void draw_marks(const Frame& frame);

// bars.cpp
void draw_top_bar(Frame& frame);
void draw_summon_bar(Frame& frame);
/// The two brushes alone, in the bottom left corner.
void draw_brush_bar(Frame& frame);
void draw_notices(Frame& frame);
void draw_help(Frame& frame);

// sidebars.cpp
void draw_overlay_panel(Frame& frame);
void draw_faction_panel(Frame& frame);
/// Returns the height of its panel.
float draw_minimap(Frame& frame);

// crowd.cpp
std::vector<Sprite> agent_sprites_of(const Frame& frame);
void draw_goals(const Frame& frame);
void draw_crowd_panel(Frame& frame);

// inspector.cpp
void draw_inspector(Frame& frame);

}  // namespace wf::view
