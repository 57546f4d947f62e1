// The state machine that turns clicks into selections and orders. It needs no window. docs/viewer.md has its table.
#pragma once

#include "playback.hpp"

namespace wf::view {

struct Idle {};
struct UnitSelected {
  UnitId unit;
};
struct CellSelected {
  Cell cell;
};
struct GroupSelected {
  std::vector<UnitId> units;  ///< In ascending order.
};
struct CardSelected {
  int kind;
};
struct BrushSelected {
  bool builds;  ///< True builds walls, and false erases them.
};
using Mode = std::variant<Idle, UnitSelected, CellSelected, GroupSelected, CardSelected, BrushSelected>;

struct Click {
  Cell cell;
  std::optional<UnitId> unit{};  ///< The unit drawn under the cursor, which may have moved since.
  bool keep = false;             ///< Keep the selection after the order, to give another.
};
/// A selection box, or a stroke if a brush is selected. The ends may be off the map.
struct Drag {
  Cell from;
  Cell to;
};
struct PickCard {
  int kind;
};
struct PickBrush {
  bool builds;
};
struct PickFaction {
  int faction;
};
struct Stop {};
struct Cancel {};
// These two are for a crowd.
struct Restart {};
struct ToggleJams {};
using ControlEvent = std::variant<Click, Drag, PickCard, PickBrush, PickFaction, Stop, Cancel, Restart, ToggleJams>;

/// The cells under a stroke of a brush, in order. Some may be off the map, or come twice.
std::vector<Cell> cells_of(const Drag& stroke, bool builds);
/// The part of a selection box that is on the map. A side is 0 if there is none.
Area box_of(const Drag& drag, Size map);
/// Picking the brush that is in hand puts it down.
Mode toggled(const Mode& mode, PickBrush pick);

class Controls {
 public:
  /// `playback` must outlive this object.
  explicit Controls(Playback& playback);

  /// If an order is refused, returns the reason and leaves the mode unchanged.
  std::optional<std::string> handle(const ControlEvent& event);
  /// Clears the focus, and deselects the unit, if the focused unit has died.
  void drop_dead_focus();

  [[nodiscard]] const Mode& mode() const { return mode_; }
  /// The faction that selection boxes, summon cards and wall brushes act for.
  [[nodiscard]] int active_faction() const { return active_faction_; }
  /// The unit that was selected last, if it is alive. Its path and its potential are still drawn after an order.
  [[nodiscard]] std::optional<UnitId> focus() const { return focus_; }

 private:
  using Reason = std::optional<std::string>;

  Reason on(const Click& click);
  Reason on(const Drag& drag);
  Reason on(PickCard pick);
  Reason on(PickBrush pick);
  Reason on(PickFaction pick);
  Reason on(Stop stop);
  Reason on(Cancel cancel);
  static Reason on(Restart /*restart*/) { return std::nullopt; }
  static Reason on(ToggleJams /*toggle*/) { return std::nullopt; }

  Reason select(Cell cell, const std::optional<Unit>& unit);
  Reason command(const Unit& self, const Click& click, const std::optional<Unit>& other);
  Reason issue(const Order& order, bool keep);
  Reason paint(const Drag& stroke, bool builds);
  Reason select_box(const Drag& drag);

  Playback& playback_;
  Mode mode_;
  int active_faction_ = 0;
  std::optional<UnitId> focus_;
};

}  // namespace wf::view
