// The rules of a battle. Listing a rule here makes it run on both back ends.
#pragma once

#include "kernels/rules/battle/crossing.hpp"
#include "kernels/rules/battle/dressing.hpp"
#include "kernels/rules/battle/field_inputs.hpp"
#include "kernels/rules/battle/front.hpp"
#include "kernels/rules/battle/inspect.hpp"
#include "kernels/rules/battle/scouting.hpp"
#include "kernels/rules/battle/survey.hpp"
#include "kernels/rules/battle/tick.hpp"
#include "kernels/rules/battle/unit_table.hpp"
#include "kernels/tasks/task.hpp"

namespace wf::kernels {

struct BattleTask
    : TaskOf<Decide, ResolveMoves, ApplyOutcomes, ReportEvents, PlaceNewUnits, MarkOpenCells, RankByPlace,
             FillSortedSlots, RankById, CopyInOrder<UnitState>, IndexIds, FindUnits, SetOrderKind, ClearOrderKind,
             ListEnemies, PenalizeOccupiedCells, ComputePotential, PreviewDecision, TakeSamples, CountOccupancy,
             CopyOccupants, ListViewers, FindStations, ClaimLandings, CrossLinks, SurveyRegiments, WatchAreas,
             RankAcrossStrips, RankAlongStrips, AssignStations, CropWalls, TraceRoutes, ListLookouts, UpdateKnowledge,
             SeedKnownEnemies, ListSeenEnemies, MarkIdleUnits, FindPresence, WidenPresence, PrepareFront> {
  using TaskOf::TaskOf;
};

}  // namespace wf::kernels
