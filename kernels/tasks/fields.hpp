// The rules of layers, flow fields and tactical questions. Listing a rule here makes it run on both back ends.
#pragma once

#include "kernels/rules/fog.hpp"
#include "kernels/rules/headings.hpp"
#include "kernels/rules/movers.hpp"
#include "kernels/rules/pack.hpp"
#include "kernels/rules/sites.hpp"
#include "kernels/rules/steering.hpp"
#include "kernels/rules/tactics.hpp"
#include "kernels/tasks/task.hpp"

namespace wf::kernels {

struct FieldTask : TaskOf<ClampSums, ClampSquares, CompareSquares, Steer, PackCells, PackGoals, PackSources, Gather,
                          SampleLayer, BestInSquares, TraceFront, FadeMemory, WeighBlocks, Drift, SeedSafeGround,
                          UnmarkGoals, SteerOutOfWalls, GatherDistances, FindCrossings, PriceSurfaces, PriceNearWalls,
                          ScoreSites, FindHeadings, PackAgents, PriceSlopes, AgeFog, PackBytes> {
  using TaskOf::TaskOf;
};

struct FieldReduction
    : ReductionOf<SummarizeSources, CheckGoals, SummarizeField, CountLead, CountCutOffArcs, CountOpenGoals> {
  using TaskOf::TaskOf;
};

}  // namespace wf::kernels
