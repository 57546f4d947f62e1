// The host leads single units: each tick it looks where they and their marks stand, keeps their plans up with that,
// and names their next steps.
#include <algorithm>

#include "host/battle/cells.hpp"
#include "host/battle/state.hpp"

namespace wf::detail {
namespace {

using Aim = UnitOrder::Aim;
using kernels::chebyshev;

/// A blocked unit plans again after so many tries, and stops short of a cell that stays taken after so many.
constexpr int kTriesPerPlan = 4;
constexpr int kTriesAtGoal = 32;

/// The units that the errands name, as they stand now.
class Sightings {
 public:
  explicit Sightings(BattleState& state) {
    for (const auto& [unit, unit_order] : state.host.unit_orders) {
      ids_.push_back(unit);
      ids_.insert(ids_.end(), unit_order.others.begin(), unit_order.others.end());
    }
    std::ranges::sort(ids_);
    ids_.erase(std::unique(ids_.begin(), ids_.end()), ids_.end());
    soldiers_ = state.roster.find(ids_);
  }

  const UnitState& operator[](UnitId id) const { return soldiers_[std::ranges::lower_bound(ids_, id) - ids_.begin()]; }

 private:
  std::vector<UnitId> ids_;
  std::vector<UnitState> soldiers_;
};

/// Brings an errand up to where its unit and its marks are. Returns false if it is over.
bool catch_up(UnitOrder& unit_order, const UnitState& self, const Sightings& sightings) {
  if (!self.alive()) return false;
  std::vector<Cell>& plan = unit_order.plan;
  if (!plan.empty() && plan.back() != self.cell()) {
    plan.pop_back();
    if (!plan.empty() && plan.back() != self.cell()) plan.clear();
    unit_order.blocked = 0;
  }
  if (unit_order.aim == Aim::move)
    return self.cell() != unit_order.to && (plan.size() != 2 || unit_order.blocked < kTriesAtGoal);

  std::erase_if(unit_order.others, [&](UnitId other) { return !sightings[other].alive(); });
  if (unit_order.others.empty()) return false;
  unit_order.to = sightings[unit_order.others.front()].cell();
  return true;
}

bool wants_step(const BattleState& state, const UnitOrder& unit_order, const UnitState& self) {
  const bool beside_leader = unit_order.aim == Aim::follow && chebyshev(unit_order.to - self.cell()) <= 1;
  return state.setting.kinds[self.kind].move_ticks > 0 && !beside_leader;
}

/// The plan to a moving mark will do while its end is off by less than an eighth of its length.
bool needs_plan(const UnitOrder& unit_order) {
  const auto steps = static_cast<int>(unit_order.plan.size());
  return steps < 2 || 8 * chebyshev(unit_order.plan.front() - unit_order.to) >= steps ||
         (unit_order.blocked > 0 && unit_order.blocked % kTriesPerPlan == 0 && steps > 2);
}

/// Plans again for errands of one faction, side by side.
class Planner {
 public:
  explicit Planner(BattleState& state) : state_(state) {}

  void consider(UnitOrder& unit_order, const UnitState& self) {
    if (!wants_step(state_, unit_order, self) || !needs_plan(unit_order)) return;
    unit_order.plan.clear();
    if (!state_.joined(self.cell(), unit_order.to)) return;
    unit_orders_.push_back(&unit_order);
    queries_.push_back({self.cell(), unit_order.to});
  }

  void plan(int faction) {
    if (queries_.empty()) return;
    const CostSnapshot costs = state_.guidance.path_costs(faction);
    if (!state_.finder) state_.finder.emplace(costs);
    state_.finder->use(costs);
    const std::vector<Path> paths = state_.finder->find(queries_);
    for (std::size_t i = 0; i < paths.size(); ++i) {
      unit_orders_[i]->plan.assign(paths[i].cells.rbegin(), paths[i].cells.rend());
    }
  }

 private:
  BattleState& state_;
  std::vector<UnitOrder*> unit_orders_;
  std::vector<PathQuery> queries_;
};

void retire_unit_orders(BattleState& state, const Sightings& sightings) {
  std::vector<UnitId> done;
  for (auto& [unit, unit_order] : state.host.unit_orders) {
    const UnitState& self = sightings[unit];
    if (!catch_up(unit_order, self, sightings)) {
      done.push_back(unit);
    } else if (unit_order.aim == Aim::move && !state.joined(self.cell(), unit_order.to)) {
      state.refuse(self.faction, fmt::format("unit {} can no longer get to {}", unit, text_of(unit_order.to)));
      done.push_back(unit);
    }
  }
  for (const UnitId unit : done) state.host.unit_orders.erase(unit);
  state.roster.assign(state.view(), done, kernels::kNoOrder);
}

}  // namespace

kernels::OrderStep next_step(const BattleState& state, const UnitOrder& unit_order, const UnitState& self) {
  kernels::OrderStep next{self.id};
  if (unit_order.aim == Aim::attack && !unit_order.others.empty()) next.ordered_target = unit_order.others.front();
  const std::vector<Cell>& plan = unit_order.plan;
  if (plan.size() < 2 || !wants_step(state, unit_order, self)) return next;
  for (Direction direction = 0; direction < kernels::kDirections; ++direction) {
    if (self.cell() + step_of(direction) == plan[plan.size() - 2]) next.step = direction;
  }
  next.may_push = plan.size() > 2;
  return next;
}

UnitOrder preview_unit_order(BattleState& state, UnitId unit) {
  const Sightings sightings(state);
  UnitOrder unit_order = state.host.unit_orders.at(unit);
  if (!catch_up(unit_order, sightings[unit], sightings)) return {};
  Planner planner(state);
  planner.consider(unit_order, sightings[unit]);
  planner.plan(sightings[unit].faction);
  return unit_order;
}

void advance_unit_orders(BattleState& state) {
  if (state.host.unit_orders.empty()) return state.order_steps.resize(0);
  const Sightings sightings(state);
  retire_unit_orders(state, sightings);
  for (int faction = 0; faction < state.factions(); ++faction) {
    Planner planner(state);
    for (auto& [unit, unit_order] : state.host.unit_orders) {
      if (sightings[unit].faction == faction && sightings[unit].ready()) planner.consider(unit_order, sightings[unit]);
    }
    planner.plan(faction);
  }

  std::vector<kernels::OrderStep> steps;
  for (auto& [unit, unit_order] : state.host.unit_orders) {
    const UnitState& self = sightings[unit];
    steps.push_back(next_step(state, unit_order, self));
    if (self.ready() && steps.back().step != kNoDirection) unit_order.blocked = unit_order.blocked % (1 << 20) + 1;
  }
  state.order_steps.assign(steps);
}

}  // namespace wf::detail
