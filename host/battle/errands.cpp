// The host leads single units: each tick it looks where they and their marks stand, keeps their plans up with that,
// and names their next steps.
#include <algorithm>

#include "host/battle/cells.hpp"
#include "host/battle/state.hpp"

namespace wf::detail {
namespace {

using Aim = Errand::Aim;
using kernels::king_moves;

/// A blocked unit plans again after so many tries, and stops short of a cell that stays taken after so many.
constexpr int kTriesPerPlan = 4;
constexpr int kTriesAtGoal = 32;

/// The units that the errands name, as they stand now.
class Sightings {
 public:
  explicit Sightings(BattleState& state) {
    for (const auto& [unit, errand] : state.ledger.errands) {
      ids_.push_back(unit);
      ids_.insert(ids_.end(), errand.others.begin(), errand.others.end());
    }
    std::ranges::sort(ids_);
    ids_.erase(std::unique(ids_.begin(), ids_.end()), ids_.end());
    soldiers_ = state.roster.find(ids_);
  }

  const Soldier& operator[](UnitId id) const { return soldiers_[std::ranges::lower_bound(ids_, id) - ids_.begin()]; }

 private:
  std::vector<UnitId> ids_;
  std::vector<Soldier> soldiers_;
};

/// Brings an errand up to where its unit and its marks are. Returns false if it is over.
bool catch_up(Errand& errand, const Soldier& self, const Sightings& sightings) {
  if (!self.alive()) return false;
  std::vector<Cell>& plan = errand.plan;
  if (!plan.empty() && plan.back() != self.cell()) {
    plan.pop_back();
    if (!plan.empty() && plan.back() != self.cell()) plan.clear();
    errand.blocked = 0;
  }
  if (errand.aim == Aim::move) return self.cell() != errand.to && (plan.size() != 2 || errand.blocked < kTriesAtGoal);

  std::erase_if(errand.others, [&](UnitId other) { return !sightings[other].alive(); });
  if (errand.others.empty()) return false;
  errand.to = sightings[errand.others.front()].cell();
  return true;
}

bool wants_step(const BattleState& state, const Errand& errand, const Soldier& self) {
  const bool beside_leader = errand.aim == Aim::follow && king_moves(errand.to - self.cell()) <= 1;
  return state.setting.kinds[self.kind].move_ticks > 0 && !beside_leader;
}

/// The plan to a moving mark will do while its end is off by less than an eighth of its length.
bool needs_plan(const Errand& errand) {
  const auto steps = static_cast<int>(errand.plan.size());
  return steps < 2 || 8 * king_moves(errand.plan.front() - errand.to) >= steps ||
         (errand.blocked > 0 && errand.blocked % kTriesPerPlan == 0 && steps > 2);
}

/// Plans again for errands of one faction, side by side.
class Planner {
 public:
  explicit Planner(BattleState& state) : state_(state) {}

  void consider(Errand& errand, const Soldier& self) {
    if (!wants_step(state_, errand, self) || !needs_plan(errand)) return;
    errand.plan.clear();
    if (!state_.joined(self.cell(), errand.to)) return;
    errands_.push_back(&errand);
    queries_.push_back({self.cell(), errand.to});
  }

  void plan(int faction) {
    if (queries_.empty()) return;
    const CostSnapshot costs = state_.guidance.path_costs(faction);
    if (!state_.finder) state_.finder.emplace(costs);
    state_.finder->use(costs);
    const std::vector<Path> paths = state_.finder->find(queries_);
    for (std::size_t i = 0; i < paths.size(); ++i) {
      errands_[i]->plan.assign(paths[i].cells.rbegin(), paths[i].cells.rend());
    }
  }

 private:
  BattleState& state_;
  std::vector<Errand*> errands_;
  std::vector<PathQuery> queries_;
};

void retire_errands(BattleState& state, const Sightings& sightings) {
  std::vector<UnitId> done;
  for (auto& [unit, errand] : state.ledger.errands) {
    const Soldier& self = sightings[unit];
    if (!catch_up(errand, self, sightings)) {
      done.push_back(unit);
    } else if (errand.aim == Aim::move && !state.joined(self.cell(), errand.to)) {
      state.refuse(self.faction, fmt::format("unit {} can no longer get to {}", unit, text_of(errand.to)));
      done.push_back(unit);
    }
  }
  for (const UnitId unit : done) state.ledger.errands.erase(unit);
  state.roster.assign(state.board(), done, kernels::kNoOrder);
}

}  // namespace

kernels::ErrandStep next_step(const BattleState& state, const Errand& errand, const Soldier& self) {
  kernels::ErrandStep next{self.id};
  if (errand.aim == Aim::attack && !errand.others.empty()) next.quarry = errand.others.front();
  const std::vector<Cell>& plan = errand.plan;
  if (plan.size() < 2 || !wants_step(state, errand, self)) return next;
  for (Direction direction = 0; direction < kernels::kDirections; ++direction) {
    if (self.cell() + step_of(direction) == plan[plan.size() - 2]) next.step = direction;
  }
  next.may_push = plan.size() > 2;
  return next;
}

Errand preview_errand(BattleState& state, UnitId unit) {
  const Sightings sightings(state);
  Errand errand = state.ledger.errands.at(unit);
  if (!catch_up(errand, sightings[unit], sightings)) return {};
  Planner planner(state);
  planner.consider(errand, sightings[unit]);
  planner.plan(sightings[unit].faction);
  return errand;
}

void lead_errands(BattleState& state) {
  if (state.ledger.errands.empty()) return state.errand_steps.resize(0);
  const Sightings sightings(state);
  retire_errands(state, sightings);
  for (int faction = 0; faction < state.factions(); ++faction) {
    Planner planner(state);
    for (auto& [unit, errand] : state.ledger.errands) {
      if (sightings[unit].faction == faction && sightings[unit].ready()) planner.consider(errand, sightings[unit]);
    }
    planner.plan(faction);
  }

  std::vector<kernels::ErrandStep> steps;
  for (auto& [unit, errand] : state.ledger.errands) {
    const Soldier& self = sightings[unit];
    steps.push_back(next_step(state, errand, self));
    if (self.ready() && steps.back().step != kNoDirection) errand.blocked = errand.blocked % (1 << 20) + 1;
  }
  state.errand_steps.assign(steps);
}

}  // namespace wf::detail
