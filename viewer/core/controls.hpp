// The state machine that turns clicks into selections and orders. It needs no window. docs/viewer.md has its table.
#pragma once

#include "control_events.hpp"
#include "playback.hpp"
#include "regiment_orders.hpp"

namespace wf::view {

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
  /// Takes the units and the regiments that are gone out of the focus and the selection.
  void drop_the_fallen();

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
  Reason on(const Send& send);
  Reason on(const DrawUp& line);
  Reason on(PickFormation pick);
  Reason on(PickManoeuvre pick);
  Reason on(Restart /*restart*/) { return on(Cancel{}); }
  static Reason on(ToggleJams /*toggle*/) { return std::nullopt; }

  /// A player cannot point at an enemy in the fog.
  [[nodiscard]] std::optional<Unit> unit_under(const Click& click) const;
  /// That of the banner, or else that of a unit in a formation.
  [[nodiscard]] std::optional<int> regiment_to_select(const Click& click, const std::optional<Unit>& unit) const;
  [[nodiscard]] RegimentOrders regiment_orders() const;
  void select_regiments(std::vector<int> regiments, bool adds);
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
