// What a faction can be told to do. An order to a unit replaces its earlier one; when it has been carried out, the
// AI's units go back to their stance, and a player's stand where they are.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "warfield/units.hpp"

namespace wf {

/// What the AI does with units, or a regiment, that have no order.
enum class Stance : std::uint8_t {
  assault,    ///< March on the objective, or on the nearest enemy if there is none.
  hold,       ///< Stay, or gather round the objective, and fight whoever comes.
  territory,  ///< Take ground, the safe ground first. It has no objective.
  reach,      ///< Reach the objective, avoiding threat, and fight only when blocked.
};

/// The enumerators' names, in their order.
inline constexpr std::array kStanceNames{"assault", "hold", "territory", "reach"};

/// One unit goes to a cell by A* on its faction's threat-weighted costs, and plans again when its way is blocked. It
/// attacks only while it cannot move on.
struct Move {
  UnitId unit = 0;
  Cell to;
};

/// One unit stays next to a friendly unit until that unit dies.
struct Follow {
  UnitId unit = 0;
  UnitId leader = 0;
};

/// Adds an enemy to a unit's attack list. It hunts them in turn. With fog, its team must have the enemy in view.
struct Attack {
  UnitId unit = 0;
  UnitId target = 0;
};

/// One unit holds its position, and attacks whatever comes in range, until its next order.
struct Halt {
  UnitId unit = 0;
};

/// Any number of units go to a cell on one flow field over threat-weighted costs, and spread out round it.
struct MoveGroup {
  std::vector<UnitId> units{};  ///< Dead units in the list are skipped.
  std::optional<Area> area{};   ///< The faction's units that stand here join too.
  std::optional<Cell> to{};     ///< If empty, they go to the enemy's weak spot.
  bool fight = true;            ///< Whether they stop for enemies in range.
};

/// Buys a unit, on a free cell. `Rules::own_ground` limits where.
struct Summon {
  int kind = 0;
  Cell at;
};

/// Turns the cells of an area into walls. It is refused if a unit stands in the area.
struct BuildWall {
  Area area;
};

/// Removes the walls of an area. A built wall reverts to the terrain under it, and any other becomes open ground.
struct RemoveWall {
  Area area;
};

struct Order {
  int faction = 0;
  std::variant<Move, Follow, Attack, Halt, MoveGroup, Summon, BuildWall, RemoveWall> action;
};

struct TimedOrder {
  std::int64_t tick = 0;  ///< It is given when this many ticks have run, as the next one begins.
  Order order;
};

/// Why a timed order was not carried out, or why a move was given up.
struct Refusal {
  std::int64_t tick = 0;
  int faction = 0;
  std::string reason;

  friend bool operator==(const Refusal&, const Refusal&) = default;
};

}  // namespace wf
