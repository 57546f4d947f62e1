// The rules of a crowd that a back end can run.
#pragma once

#include "kernels/rules/crowd/aim.hpp"
#include "kernels/rules/crowd/move.hpp"
#include "kernels/rules/crowd/queries.hpp"
#include "kernels/tasks/task.hpp"

namespace wf::kernels {

struct CrowdTask
    : TaskOf<AimAgents, CountInBins, FillBins, MoveAgents, SpreadCoincident, CheckAgents, CheckVectors, FindAgents,
             WriteAgents, GiveOrders, ReadAgents, MarkRoutesInUse, MarkMatches, ListMatches, FindWithin, HashAgents> {
  using TaskOf::TaskOf;
};

}  // namespace wf::kernels
