// The reductions of a battle. They are listed apart from its other rules, because Thrust is slow to compile them and an
// edit to the AI does not touch them.
#pragma once

#include "kernels/rules/battle/counts.hpp"
#include "kernels/rules/battle/hash.hpp"
#include "kernels/tasks/task.hpp"

namespace wf::kernels {

struct BattleReduction : ReductionOf<HashUnits, HashStations, HashTerritory, SumHealth, CountNear, CountHeld> {
  using TaskOf::TaskOf;
};

}  // namespace wf::kernels
