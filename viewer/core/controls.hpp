// What clicks mean: one state machine, with no window in it. docs/viewer.md has its table.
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
  std::vector<UnitId> units;  ///< In rising order.
};
struct CardSelected {
  int kind;
};
struct BrushSelected {
  bool builds;  ///< Or else erases.
};
using Mode = std::variant<Idle, UnitSelected, CellSelected, GroupSelected, CardSelected, BrushSelected>;

struct Click {
  Cell cell;
  std::optional<UnitId> unit{};  ///< The one drawn there, which may have moved on since.
  bool keep = false;             ///< Keep the choice after the order, to give another.
};
/// A box, or with a brush a stroke. The ends may be off the map.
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
using ControlEvent = std::variant<Click, Drag, PickCard, PickBrush, PickFaction, Stop, Cancel>;

class Controls {
 public:
  /// It keeps the reference.
  explicit Controls(Playback& playback);

  /// Returns why an order was refused, if one was. The mode then stays as it is.
  std::optional<std::string> handle(const ControlEvent& event);
  /// Lets go of a chosen unit that has fallen.
  void drop_dead_focus();

  [[nodiscard]] const Mode& mode() const { return mode_; }
  /// The faction that boxes, cards and brushes act for.
  [[nodiscard]] int active_faction() const { return active_faction_; }
  /// The unit that was chosen last, if it lives. Its path and its potential stay on show.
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
