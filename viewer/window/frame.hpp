// The state that the parts of the window share while one frame is drawn.
#pragma once

#include "core/examples.hpp"
#include "core/loader.hpp"
#include "drawing/banners.hpp"
#include "map_pass.hpp"
#include "unit_pass.hpp"

namespace wf::view {

/// The display settings that the user can change.
struct ViewSettings {
  Overlay overlay = Overlay::territory;
  int faction = 0;
  bool fog = false;
  bool banners = true;
  bool panels = true;
  // These are open or closed.
  bool help = false;
  bool profiler = false;
  bool examples = false;
  bool summary = true;  ///< It is shown only once the battle has ended.
  std::filesystem::path save_file;
};

/// An overlay's line in the panel, and its key.
struct OverlayEntry {
  const char* title;
  char key;
  bool per_faction;
};

/// Indexed by `Overlay`.
inline constexpr std::array<OverlayEntry, kOverlayNames.size()> kOverlayEntries{{{"None", '0', false},
                                                                                 {"Terrain cost", '1', false},
                                                                                 {"Territory", '2', false},
                                                                                 {"Influence", '3', true},
                                                                                 {"Balance", '4', false},
                                                                                 {"Blended cost", '5', true},
                                                                                 {"Distance", '6', true},
                                                                                 {"Flow arrows", '7', true},
                                                                                 {"Unit's potential", '8', false},
                                                                                 {"Front line", '9', true},
                                                                                 {"Forecast", 'P', true},
                                                                                 {"Height", 'T', false},
                                                                                 {"Sight", 'V', true},
                                                                                 {"Zones", 'Z', false}}};

inline constexpr std::array kFormationCards{Formation::line, Formation::column, Formation::square, Formation::wedge,
                                            Formation::loose};

struct Frame {
  const SessionInfo& info;
  const Scene& scene;
  const MapPass& map;
  Camera& camera;
  ViewSettings& settings;
  Loader& loader;
  float scale;  ///< As `Window::scale`.
  float phase;  ///< The fraction of the time from the scene's tick to the next that has passed; 0 to 1.

  std::vector<Rectangle> panels{};  ///< The panels' rectangles. Clicks in them do not reach the map.
  std::vector<PlacedBanner> banners{};
  std::vector<Sprite> icons{};  ///< Drawn over the panels.

  [[nodiscard]] View view() const { return camera.view(scale); }
  /// Whether regiments are selected that take the user's orders.
  [[nodiscard]] bool commands_regiments() const {
    return !scene.selected.empty() && info.commandable[scene.selected.front().status.faction];
  }
  /// Whether the inspector is open.
  [[nodiscard]] bool inspects() const {
    return scene.cell || !scene.selected.empty() || std::holds_alternative<UnitSelected>(scene.mode);
  }

  void post(std::function<void(Session&)> job) const { loader.runner().post(std::move(job)); }
  void send(ControlEvent event) const {
    post([event](Session& session) { session.handle(event); });
  }
  // Each of these actions has both a button and a key.
  void toggle_pause() const {
    post([](Session& session) { session.pause(!session.paused()); });
  }
  void single_step() const {
    post([](Session& session) {
      session.pause(true);
      session.step();
    });
  }
  void seek(std::int64_t tick) const {
    post([tick](Session& session) {
      session.pause(true);
      session.seek(tick);
    });
  }
  void change_speed(int notches) const {
    post([notches](Session& session) { session.change_speed(notches); });
  }
  void save() const {
    post([file = settings.save_file](Session& session) { session.save(file); });
  }
  void switch_backend() const { post(&Session::switch_backend); }
};

// marks.cpp

bool is_selected(const Scene& scene, UnitId id);
/// Where a unit is drawn, in cells.
Point position_of(const Frame& frame, const AnimatedUnit& animated);
Sprite sprite_of(int kind, Colour colour, Point centre, float size);
/// The sprites of the fallen and the units when zoomed in, and of the summon preview.
std::vector<Sprite> sprites_of(const Frame& frame);
/// Sets `Frame::banners`.
void place_banners(Frame& frame);
// These draw on Dear ImGui's background list.
void draw_marks_under_units(const Frame& frame);
/// Objectives, shots, banners, the focused unit's path and the cursor's cell.
void draw_marks(const Frame& frame);
/// Where the selected regiments would stand, if they were drawn up between two places of the map.
void draw_line_preview(const Frame& frame, Point from, Point to);

// top_bar.cpp
void draw_top_bar(Frame& frame);
/// Seeks to the next mark of the timeline, or to the one before.
void seek_mark(const Frame& frame, bool forward);

// cards.cpp
/// The formations of the selected regiments, or else the kinds to summon and the brushes.
void draw_cards(Frame& frame);

// dialogs.cpp
void draw_notices(Frame& frame);
void draw_help(Frame& frame);
void draw_examples(Frame& frame, std::span<const Example> examples);
void draw_summary(Frame& frame);

// sidebars.cpp
void draw_overlay_panel(Frame& frame);
void draw_faction_panel(Frame& frame);
void draw_profiler(Frame& frame);
/// Returns the height of its panel.
float draw_minimap(Frame& frame);

// crowd.cpp
std::vector<Sprite> agent_sprites_of(const Frame& frame);
void draw_goals(const Frame& frame);
void draw_crowd_panel(Frame& frame);

// inspector.cpp
void draw_inspector(Frame& frame);

}  // namespace wf::view
