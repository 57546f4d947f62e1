// What a battle starts from: plain data, with no device in it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "warfield/grid.hpp"

namespace wf {

/// The `walk` source that a unit carries; the ranges are those of `Source`.
struct UnitInfluence {
  int strength = 4;
  int reach = 4;
  int hold = 0;
};

struct UnitKind {
  std::string name;
  int health = 100;      ///< 1 to 30000.
  int damage = 10;       ///< Taken by a blow, less the target's armour but at least 1; 0 (unarmed) to 10000.
  int armour = 0;        ///< 0 to 10000.
  int range = 1;         ///< The larger of dx and dy to a target, in cells; 1 to 64. Walls block shots.
  int move_ticks = 2;    ///< Ticks for a straight step on open ground; 1 to 1000, or 0 if it never moves.
  int reload_ticks = 2;  ///< Ticks from one blow to the next; 1 to 1000.
  UnitInfluence influence{};
};

/// Infantry, archer and cavalry.
std::vector<UnitKind> builtin_kinds();

/// A unit as it stands at the start.
struct Placement {
  Cell cell;     ///< Open, and nobody else's.
  int kind = 0;  ///< An index into `Scenario::kinds`.
};

struct Faction {
  std::string name;
  std::vector<Placement> units{};
};

struct Scenario {
  Grid<Cost> map;
  std::vector<UnitKind> kinds = builtin_kinds();  ///< 1 to 256.
  std::vector<Faction> factions{};                ///< 2 to 8. Units get ids from 0 in this order.
  std::uint64_t seed = 1;
};

/// Two equal mixed armies, "red" and "blue", at far ends of the map's largest region: `units` in all, the odd one
/// going to red. Throws if they do not fit.
Scenario skirmish(Grid<Cost> map, int units, std::uint64_t seed = 1);

}  // namespace wf
