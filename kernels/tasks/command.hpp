// The rules by which a program commands and observes a battle's units. Listing one here makes it run on both back ends.
#pragma once

#include "kernels/rules/command/rewards.hpp"
#include "kernels/rules/command/unit_rows.hpp"
#include "kernels/rules/command/windows.hpp"
#include "kernels/tasks/task.hpp"

namespace wf::kernels {

struct CommandTask : TaskOf<LocateUnits, CheckActions, ClaimUnits, StoreActions, WriteActionMasks, DescribeUnits,
                            RankRecords, ListBlows, CopyInOrder<Casualty>, PaintWindows, PlaceWindows, PaintTiles,
                            CopyWindows, SummarizeBlocks, RewardBlows, SettleStep> {
  using TaskOf::TaskOf;
};

}  // namespace wf::kernels
