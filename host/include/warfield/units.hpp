// Units in bulk: what they can be told for one tick, and what a battle says of them. docs/agents.md has the rules.
// Every record here is made of 32-bit numbers with no padding, so an array of them is a matrix to other libraries.
#pragma once

#include <array>
#include <cstdint>

#include "warfield/types.hpp"

namespace wf {

/// Names a unit. It never changes, and is never used again.
using UnitId = std::uint32_t;

inline constexpr UnitId kNoUnit = 0xFFFFFFFF;

/// What a unit does in one tick. Every `Direction` is one: 0 to 7 step that way, and `kTakeLink` takes the cheapest
/// link from its cell. Replays and saves hold these numbers.
using UnitAction = std::uint8_t;

inline constexpr UnitAction kStay = kArrived;     ///< It neither steps nor strikes.
inline constexpr UnitAction kStrike = 10;         ///< At the enemy in range that has least health.
inline constexpr UnitAction kStrikeTowards = 11;  ///< Add a direction: the same among the enemies that lie that way.
inline constexpr int kUnitActions = 19;           ///< The actions are 0 to 18.
inline constexpr UnitAction kNoAction = kNoDirection;  ///< It follows its order or the AI.

/// What became of one unit's order in a bulk call.
enum class OrderStatus : std::uint8_t {
  accepted,
  no_such_unit,
  fallen,
  off_map,
  immobile,
  wall,
  unreachable,
  unarmed,
  no_such_target,
  target_fallen,
  target_friendly,
  target_unseen,  ///< With fog, the unit's team does not have it in view.
  decided,        ///< The battle is over.
};

/// The enumerators' names, in their order.
inline constexpr std::array kOrderStatusNames{
    "accepted", "no_such_unit",   "fallen",        "off_map",         "immobile",      "wall",   "unreachable",
    "unarmed",  "no_such_target", "target_fallen", "target_friendly", "target_unseen", "decided"};

/// What a unit is doing.
enum class Activity : std::uint8_t {
  free,       ///< It has no order.
  fleeing,    ///< It is fleeing, or resting after it fled, or its regiment is routing.
  halted,     ///< Under `Halt`.
  on_errand,  ///< Under `Move`, `Follow` or `Attack`.
  in_group,   ///< Under `MoveGroup`.
};

/// All of a unit's state. One that has fallen has its id and these defaults.
struct UnitDetails {
  UnitId id = 0;
  int faction = -1;
  int kind = -1;
  Cell cell{-1, -1};
  int health = 0;
  int regiment = -1;             ///< An index into `Battle::regiments`, or -1 in a battle that has none.
  int activity = 0;              ///< An `Activity`.
  int busy_ticks = 0;            ///< Ticks for which it is still stepping or reloading. At 0 it acts in the next tick.
  int last_step = kNoDirection;  ///< The step that it was making in the last tick.
  UnitId target = kNoUnit;       ///< Whom it attacked in the last tick. Reloading counts.
  int attackers = 0;             ///< How many attacked it in the last tick, up to 15 of each faction.
  int ticks_fleeing = 0;         ///< Since it first fled. It has rallied at `Rules::rally_ticks`.
  int seen_by = 0;               ///< A bit for each faction that has it in view: all of them, without fog.
  int action = kNoAction;        ///< What it has been given for the next tick.

  friend constexpr bool operator==(const UnitDetails&, const UnitDetails&) = default;
};

/// A blow or a shot.
struct Blow {
  UnitId attacker = 0;
  UnitId victim = 0;
  int damage = 0;  ///< It may be more than the health that the victim had left.
  int fatal = 0;   ///< 1 if the victim fell in that tick. Blows are simultaneous, so several may be fatal.

  friend constexpr bool operator==(const Blow&, const Blow&) = default;
};

/// A unit that has fallen, and where.
struct Casualty {
  UnitId id = 0;
  int faction = 0;
  int kind = 0;
  Cell cell;

  friend constexpr bool operator==(const Casualty&, const Casualty&) = default;
};

}  // namespace wf
