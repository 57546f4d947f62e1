#pragma once

#include "warfield/scenario.hpp"

namespace wf::detail {

/// A bit for a faction and for each of its allies.
inline unsigned team_of(const Scenario& scenario, int faction) {
  unsigned bits = 0;
  for (int other = 0; other < std::ssize(scenario.factions); ++other) {
    if (are_friends(scenario, faction, other)) bits |= 1U << other;
  }
  return bits;
}

/// The first faction of a team, which stands for all of it.
inline int leader_of(const Scenario& scenario, int faction) {
  int leader = 0;
  while (!are_friends(scenario, leader, faction)) ++leader;
  return leader;
}

}  // namespace wf::detail
