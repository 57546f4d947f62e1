// The rules that a back end runs without knowing what they do. A new one needs nothing but its place here.
#pragma once

#include <variant>

#include "kernels/backend.hpp"
#include "kernels/rules/battle/counts.hpp"
#include "kernels/rules/battle/field_inputs.hpp"
#include "kernels/rules/battle/inspect.hpp"
#include "kernels/rules/battle/unit_table.hpp"
#include "kernels/rules/pack.hpp"

namespace wf::kernels {

/// A rule that is run once for each index.
struct Task {
  template <class Rule>
  Task(const Rule& given) : rule(given) {}  // NOLINT(google-explicit-constructor)

  std::variant<ClampSums, ClampSquares, MarkGoals, Steer, Gather, SampleLayer, BestInSquares, TraceFront, FadeMemory,
               WeighBlocks, Drift, Decide, ResolveMoves, ApplyOutcomes, PlaceNewUnits, ReportEvents, MarkOpenCells,
               RankByPlace, FillSortedSlots, FindUnits, SetOrderKind, ClearOrderKind, ListEnemies, SeedSafeGround,
               PenalizeOccupiedCells, ComputePotential, PreviewDecision, TakeSamples, CountOccupancy, CopyOccupants,
               PackCells, PackGoals, PackSources, CompareSquares, RankById, CopySlots>
      rule;
};

/// A rule whose results are merged over all indices.
struct Reduction {
  std::variant<SummarizeSources, CheckGoals, SummarizeField, HashUnits, HashTerritory, SumHealth, CountNear, CountHeld,
               CountLead>
      rule;
};

struct ReductionResult {
  std::variant<SummarizeSources::Result, CheckGoals::Result, SummarizeField::Result, Total> merged;
};

/// Waits.
template <class Rule>
typename Rule::Result reduce(Backend& backend, std::size_t count, const Rule& rule) {
  return std::get<typename Rule::Result>(backend.merge_over(count, {rule}).merged);
}

}  // namespace wf::kernels
