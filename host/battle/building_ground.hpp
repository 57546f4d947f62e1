#pragma once

#include "host/battle/state.hpp"

namespace wf::detail {

/// The cells of an area on which a faction may summon, build and raze, by `Rules::own_ground`.
class BuildingGround {
 public:
  BuildingGround(const BattleState& state, int faction, Area area) : scenario_(state.scenario()), faction_(faction) {
    if (!scenario_.rules.own_ground) return;
    const Size map = scenario_.map.size();
    const Cell last = area.corner + Cell{area.size.width - 1, area.size.height - 1};
    const kernels::Window around{kernels::Window::around(area.corner, 1, map).first,
                                 kernels::Window::around(last, 1, map).last};
    corner_ = around.first;
    owners_ = state.units.owners({corner_, around.size()});
  }

  [[nodiscard]] bool contains(Cell cell) const {
    if (!scenario_.rules.own_ground) return true;
    for (Direction direction = 0; direction <= kArrived; ++direction) {
      const Cell at = cell + step_of(direction) - corner_;
      if (owners_.size().contains(at) && owners_[at] != kNobody && are_friends(scenario_, owners_[at], faction_))
        return true;
    }
    return false;
  }

 private:
  const Scenario& scenario_;
  int faction_;
  Cell corner_;
  Grid<std::uint8_t> owners_;
};

}  // namespace wf::detail
