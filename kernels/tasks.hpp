// The rules that a back end runs without knowing what they do. A new one needs nothing but its place here.
#pragma once

#include <variant>

#include "kernels/backend.hpp"
#include "kernels/rules/battle/census.hpp"
#include "kernels/rules/battle/guidance.hpp"
#include "kernels/rules/battle/inspect.hpp"
#include "kernels/rules/battle/roster.hpp"
#include "kernels/rules/pack.hpp"

namespace wf::kernels {

/// A rule that is run once for each index.
struct Task {
  template <class Rule>
  Task(const Rule& given) : rule(given) {}  // NOLINT(google-explicit-constructor)

  std::variant<ClampSums, ClampSquares, MarkGoals, Steer, Gather, SampleLayer, BestInSquares, TraceFront, Remember,
               WeighBlocks, Drift, Decide, Claim, Settle, Enlist, Report, MarkOpenCells, RankSoldiers, Reseat, Locate,
               Assign, Dismiss, ListEnemies, SeedSafeGround, Obstruct, Explain, Foresee, TakeSamples, CountCrowds,
               CopyOccupants, PackCells, PackGoals, PackSources, CompareSquares, RankById, CopySlots>
      rule;
};

/// A rule whose results are merged over all indices.
struct Survey {
  std::variant<SurveySources, SurveyGoals, SurveyField, DigestSoldiers, DigestTerritory, SumHealth, CountNear,
               CountHeld, CountLead>
      rule;
};

struct SurveyResult {
  std::variant<SurveySources::Result, SurveyGoals::Result, SurveyField::Result, Total> merged;
};

/// Waits.
template <class Rule>
typename Rule::Result survey(Backend& backend, std::size_t count, const Rule& rule) {
  return std::get<typename Rule::Result>(backend.merge_over(count, {rule}).merged);
}

}  // namespace wf::kernels
