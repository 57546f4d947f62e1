// Where a general draws up an army to meet the enemy.
#pragma once

#include "host/battle/regiments/routes.hpp"

namespace wf::detail {

struct Position {
  Cell middle;  ///< Of the front line.
  Fixed2 facing;
  int frontage = 0;  ///< That the line should have.
};

struct ArmyToPlace {
  int mover;
  Cell middle;
  int frontage;  ///< Of the regiments that could stand in the line.
  int depth;     ///< That the whole army needs behind it.
};

/// A place on the first part of the way from an army to its enemy. It is just behind a pass, so that few meet many: a
/// choke that is much narrower than the army, with no short way round. Without one it is where the army has most room,
/// and the ground falls most towards the enemy.
Position choose_position(const Battlefield& battlefield, const RoutePlanner& planner, const ArmyToPlace& army,
                         Cell enemy);

}  // namespace wf::detail
