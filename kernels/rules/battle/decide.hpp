// What a unit that has arrived and reloaded does next. docs/battle.md tells the same in words.
#pragma once

#include "kernels/rules/battle/movement.hpp"
#include "kernels/rules/battle/potential.hpp"
#include "kernels/rules/battle/target.hpp"

namespace wf::kernels {

struct Decision {
  Intent intent{};
  std::uint32_t victim = kNoSlot;  ///< If it strikes.
  Cell goal{};                     ///< The offset of the cell that its potential drew it to, if any did.
};

/// Works out a decision, and writes nothing.
class Decider {
 public:
  WARFIELD_RULE Decider(const BattleView& battle, const UnitState& self)
      : battle_(battle), self_(self), faction_view_(battle.faction_views[self.faction]) {}

  WARFIELD_RULE Decision decide() const {
    const OrderStep unit_order = self_.order_kind == kUnitOrder ? own_order_step() : OrderStep{self_.id};
    const FlowTarget field =
        self_.order_kind >= kFirstGroup ? battle_.groups[self_.order_kind - kFirstGroup] : faction_view_.march;
    const bool mobile = battle_.kinds[self_.kind].move_ticks > 0;
    const bool marches =
        mobile && (self_.order_kind >= kFirstGroup || (self_.order_kind == kNoOrder && faction_view_.ai));
    const bool fights = field.fights || !marches;
    const bool thinks = marches && fights && faction_view_.ai;

    Decision decision;
    if (thinks && wants_to_flee()) {
      decision.intent = flight();
      decision.intent.flags |= Intent::flees;
      if (decision.intent.steps()) return decision;
    }
    const AttackTarget target = choose_target(battle_, self_, unit_order.ordered_target);
    if (unit_order.step != kNoDirection && !target.ordered) {
      decision.intent = ordered_step(unit_order);
    } else if (marches && !(target && fights) && !(thinks && (decision.intent.flags != 0 || battle_.fleeing(self_)))) {
      decision = advance(field.distances, thinks);
    }
    if (target && !decision.intent.steps()) decision.victim = target.slot;
    return decision;
  }

 private:
  /// A unit with nothing urgent to do looks round on one tick in this many.
  static constexpr unsigned kIdleSearchTicks = 4;

  WARFIELD_RULE OrderStep own_order_step() const {
    const std::uint32_t place = find_id(battle_.order_steps, battle_.order_step_count, self_.id,
                                        [](const OrderStep& step) { return step.unit; });
    return place == kNoSlot ? OrderStep{self_.id} : battle_.order_steps[place];
  }

  WARFIELD_RULE Intent ordered_step(const OrderStep& unit_order) const {
    if (step_cost(battle_.terrain, self_.cell(), unit_order.step) == kNoDistance) return {};
    const std::uint32_t slot = battle_.occupants[self_.cell() + step_of(unit_order.step)];
    if (slot == kNoSlot) return Intent::to_step(unit_order.step);
    const UnitState& other = battle_.units[slot];
    const bool pushes = (unit_order.may_push || other.order_kind == kUnitOrder) &&
                        yields(battle_, other, self_, false) && may_push_now(battle_, self_);
    return pushes ? Intent::to_step(unit_order.step, Intent::pushes) : Intent{};
  }

  WARFIELD_RULE bool wants_to_flee() const {
    return battle_.badly_hurt(self_) && battle_.threat(self_.faction, battle_.terrain.index(self_.cell())) > 0 &&
           !can_join_attack(battle_, self_);
  }

  /// No step means that it is cornered. The retreat field is some ticks old, so less threat will also do.
  WARFIELD_RULE Intent flight() const {
    Direction step =
        faction_view_.retreat != nullptr ? free_step_along(battle_, self_, faction_view_.retreat) : kNoDirection;
    if (step == kNoDirection) {
      step = free_step_down(battle_, self_,
                            [this](int index) { return battle_.threat(self_.faction, index) * kCellDistance; });
    }
    if (step != kNoDirection || faction_view_.retreat == nullptr) return Intent::to_step(step);
    return push_along(battle_, self_, faction_view_.retreat, true);
  }

  WARFIELD_RULE Decision advance(const Distance* field, bool thinks) const {
    if (field != nullptr && field[battle_.terrain.index(self_.cell())] == kNoDistance) field = nullptr;
    const CellMask enemies = battle_.occupancy.enemies_around(self_.cell(), self_.faction);
    const bool in_contact = enemies.any();
    const bool searches_now = battle_.rng.draw(self_.id, Purpose::patience) % kIdleSearchTicks == 0;
    const bool weighs = thinks && (in_contact || faction_view_.takes_ground ||
                                   (field == nullptr && searches_now && may_find_better_cell()));

    const Direction step = field != nullptr && !self_.detours ? free_step_along(battle_, self_, field) : kNoDirection;
    // Far from the enemy a column that hunts him moves on by itself, and going round it would only cost time.
    const bool may_jam = in_contact || self_.order_kind != kNoOrder || !faction_view_.seeks_enemy;
    const bool detours = field != nullptr && step == kNoDirection && (self_.detours || (searches_now && may_jam));

    if (weighs || detours) {
      const LocalSearch local_search(battle_, self_, enemies);
      if (weighs && !local_search.hemmed_in()) {
        const Cell goal = choose_cell(battle_, self_, local_search, enemies, field);
        if (goal != Cell{}) {
          const Direction first = local_search.step_towards(goal, battle_.rng.draw(self_.id, Purpose::step));
          return {Intent::to_step(first), kNoSlot, goal};
        }
      }
      if (detours) {
        if (const Intent way = detour(battle_, self_, local_search, field); way.steps()) return {way};
      }
    }
    if (step != kNoDirection || field == nullptr) return {Intent::to_step(step)};
    // Without an order a unit pushes only those who flee.
    return {self_.order_kind != kNoOrder || faction_view_.retreat != nullptr ? push_along(battle_, self_, field, false)
                                                                             : Intent{}};
  }

  /// Whether a cell might beat its own although no enemy is near. This spares a waiting army the search.
  WARFIELD_RULE bool may_find_better_cell() const {
    const FixedWeights& weights = faction_view_.weights;
    return weights.free_ground != 0 || weights.enemy_ground != 0 || weights.friends < 0 ||
           friends_at(battle_, self_, self_.cell()) < weights.friend_cap ||
           battle_.threat(self_.faction, battle_.terrain.index(self_.cell())) > 0;
  }

  const BattleView& battle_;
  const UnitState& self_;
  const FactionView& faction_view_;
};

}  // namespace wf::kernels
