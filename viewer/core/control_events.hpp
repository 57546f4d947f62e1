// What the user has chosen, and what the mouse and the keys can ask for.
#pragma once

#include <variant>

#include "camera.hpp"
#include "warfield/regiments.hpp"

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
struct RegimentsSelected {
  std::vector<int> regiments;                ///< Of one faction, in ascending order.
  Manoeuvre manoeuvre = Manoeuvre::advance;  ///< How they go where they are sent.
};
using Mode =
    std::variant<Idle, UnitSelected, CellSelected, GroupSelected, CardSelected, BrushSelected, RegimentsSelected>;

struct Click {
  Cell cell;
  std::optional<UnitId> unit{};  ///< The unit drawn under the cursor, which may have moved since.
  bool keep = false;             ///< Keep the selection: to give another order, or to add a regiment.
  std::optional<int> banner{};   ///< The regiment whose banner is under the cursor.
  bool units_only = false;       ///< A unit does not stand for its regiment.
};
/// A selection box, or a stroke if a brush is selected. The ends may be off the map.
struct Drag {
  Cell from;
  Cell to;
  bool keep = false;
  bool units_only = false;
};
/// Sends the selected regiments to a place or at an enemy. With `keep` it comes after their other orders.
struct Send {
  Click at;
};
/// Draws the selected regiments up along a line.
struct DrawUp {
  Point from;
  Point to;
  bool queued = false;
};
struct PickFormation {
  Formation formation;
};
struct PickManoeuvre {
  Manoeuvre manoeuvre;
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
struct Restart {
  bool other_luck = false;
};
/// For a crowd.
struct ToggleJams {};
using ControlEvent = std::variant<Click, Drag, Send, DrawUp, PickFormation, PickManoeuvre, PickCard, PickBrush,
                                  PickFaction, Stop, Cancel, Restart, ToggleJams>;

}  // namespace wf::view
