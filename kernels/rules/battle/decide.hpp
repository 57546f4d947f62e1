// What a unit that has arrived and reloaded does next. docs/battle.md tells the same in words.
#pragma once

#include "kernels/rules/battle/action.hpp"
#include "kernels/rules/battle/destination.hpp"
#include "kernels/rules/battle/potential.hpp"
#include "kernels/rules/battle/target.hpp"

namespace wf::kernels {

/// What a behaviour returns. An empty one means that the behaviour does not apply, and the next is asked.
struct Decision {
  bool made = false;
  Intent intent{};
  std::uint32_t victim = kNoSlot;  ///< The slot of the enemy that it strikes.
  Cell goal{};                     ///< The offset of the cell that its potential drew it to, if any did.

  WARFIELD_RULE explicit operator bool() const { return made; }

  /// Empty unless the intent has a step or a link.
  WARFIELD_RULE static Decision to_move(Intent intent, Cell goal = {}) {
    return {intent.steps() || intent.has(Intent::crosses), intent, kNoSlot, goal};
  }
  /// To stay on its cell, and strike the target if there is one.
  WARFIELD_RULE static Decision to_stand(AttackTarget target, std::uint8_t flags = 0) {
    return {true, Intent::to_step(kNoDirection, flags), target.slot};
  }
};

/// Works out one unit's decision, and writes nothing.
class Decider {
 public:
  WARFIELD_RULE Decider(const BattleView& battle, const UnitState& self, std::uint32_t slot, OrderStep order_step)
      : battle_(battle),
        self_(self),
        faction_(battle.faction_of(self)),
        flow_(self.in_group() ? battle.groups[self.group()] : faction_.march),
        order_step_(order_step),
        slot_(slot),
        mobile_(battle.kinds[self.kind].move_ticks > 0),
        routs_(battle.conduct_of(slot) == Conduct::routing),
        formed_(mobile_ && self.order_kind == kNoOrder && battle.conduct_of(slot) == Conduct::formed && !has_strayed()),
        marches_(mobile_ && !formed_ && (self.in_group() || (self.order_kind == kNoOrder && faction_.ai))),
        free_to_act_(marches_ && flow_.fights && faction_.ai) {}

  /// The behaviours, most urgent first. Every version of the rules runs this one list, so a new behaviour must not
  /// apply with the settings of an older version. `RearMarch` is a shortcut through it.
  WARFIELD_RULE Decision decide() const {
    if (const Decision d = take_action()) return d;
    const bool afraid = routs_ ? mobile_ && under_threat() : wants_to_flee();
    if (const Decision d = flee(afraid)) return d;
    const AttackTarget target = routs_ ? AttackTarget{} : choose_target(battle_, self_, order_step_.ordered_target);
    if (const Decision d = fight_when_cornered(afraid, target)) return d;
    if (const Decision d = follow_order(target)) return d;
    if (const Decision d = attack(target)) return d;
    if (const Decision d = rest_after_flight()) return d;
    if (const Decision d = keep_place(target)) return d;
    if (const Decision d = advance()) return d;
    return Decision::to_stand(target, marches_ && flow_.distances != nullptr ? Intent::waits : 0);
  }

 private:
  // The behaviours.

  WARFIELD_RULE Decision take_action() const {
    const UnitAction action = self_.action;
    if (action == kNoAction || routs_) return {};
    if (action >= kStrike) return Decision::to_stand(target_of_action(battle_, self_));
    if (action < kDirections) {
      return (free_steps(battle_, self_) >> action & 1) != 0 ? Decision::to_move(Intent::to_step(action))
                                                             : Decision::to_stand({}, Intent::waits);
    }
    const Arc* link = action == kTakeLink ? cheapest_link(battle_, self_) : nullptr;
    return link != nullptr ? Decision::to_move(Intent::to_cross(link->to, Intent::by_action)) : Decision::to_stand({});
  }

  /// Steps down the retreat field. That field is some ticks old, so any step to lower threat is the fallback.
  WARFIELD_RULE Decision flee(bool afraid) const {
    if (!afraid) return {};
    Direction step = faction_.retreat != nullptr ? free_step_along(battle_, self_, faction_.retreat) : kNoDirection;
    if (step == kNoDirection) {
      step = free_step_down(battle_, self_,
                            [this](int index) { return battle_.threat(self_.faction, index) * kCellDistance; });
    }
    Intent intent = step != kNoDirection || faction_.retreat == nullptr
                        ? Intent::to_step(step)
                        : push_along(battle_, self_, faction_.retreat, true);
    if (!routs_) intent.flags |= Intent::flees;
    return Decision::to_move(intent);
  }

  WARFIELD_RULE Decision fight_when_cornered(bool afraid, AttackTarget target) const {
    return afraid && !routs_ ? Decision::to_stand(target, Intent::flees) : Decision{};
  }

  /// Takes the step that the host has chosen, unless the enemy that it was told to attack is in range.
  WARFIELD_RULE Decision follow_order(AttackTarget target) const {
    if (target.ordered || routs_) return {};
    if (order_step_.crosses) return Decision::to_move(Intent::to_cross(order_step_.link_end));
    const Direction step = order_step_.step;
    if (step == kNoDirection || step_cost(battle_.costs_of(self_), self_.cell(), step) == kNoDistance) return {};
    const std::uint32_t slot = battle_.occupants[self_.cell() + step_of(step)];
    if (slot == kNoSlot) return Decision::to_move(Intent::to_step(step));
    const UnitState& other = battle_.units[slot];
    const bool astray = battle_.keeps_post(other) && battle_.is_astray(slot);
    const bool pushes = (order_step_.may_push || other.order_kind == kUnitOrder || astray) &&
                        yields(battle_, slot, self_, false) && may_push_now(battle_, self_);
    return pushes ? Decision::to_move(Intent::to_step(step, Intent::pushes)) : Decision{};
  }

  /// A unit that marches and is not to stop for enemies strikes only if it finds no step.
  WARFIELD_RULE Decision attack(AttackTarget target) const {
    return target && !formed_ && (flow_.fights || !marches_) ? Decision::to_stand(target) : Decision{};
  }

  /// Runs with its routing regiment, keeps its station in a formation, or holds its post.
  WARFIELD_RULE Decision keep_place(AttackTarget target) const {
    if (battle_.stations == nullptr) return {};
    const bool guards = mobile_ && (self_.order_kind == kHalt || (self_.order_kind == kNoOrder && faction_.holds));
    if (!routs_ && !formed_ && !guards) return {};
    const Station station = battle_.stations[slot_];
    const DestinationChooser chooser(battle_, self_, station);
    const Destination to = !mobile_  ? Destination{}
                           : routs_  ? chooser.away()
                           : formed_ ? chooser.in_formation(static_cast<bool>(target))
                                     : chooser.on_guard();
    // To strike at every pause of a march would leave a unit behind, reloading.
    const RegimentView& regiment = battle_.regiments[station.regiment];
    if (formed_ && !regiment.fights && !regiment.gives_ground && station.stuck == 0 && self_.attackers == 0)
      target = {};
    if (!to) return routs_ || formed_ || battle_.keeps_post(self_) ? Decision::to_stand(target) : Decision{};
    if (to.type == Destination::Type::guide) {
      const Guide& guide = regiment.guide;
      const Intent crossing = cross_along(self_, guide.links, guide.distances, guide.corner);
      if (const Decision d = Decision::to_move(crossing)) return d;
    }
    const Intent intent = Marcher(battle_, self_, station, to).step();
    const bool strikes = !intent.steps() || regiment.gives_ground;
    return {true, intent, strikes ? target.slot : kNoSlot};
  }

  WARFIELD_RULE Decision rest_after_flight() const {
    return free_to_act_ && battle_.fleeing(self_) ? Decision::to_stand({}) : Decision{};
  }

  /// The ways to move on are a list of their own, since they share one search of the cells round the unit.
  WARFIELD_RULE Decision advance() const {
    if (!marches_) return {};
    const Distance* field = flow_.distances;
    if (field != nullptr && field[battle_.terrain.index(self_.cell())] == kNoDistance) field = nullptr;
    if (const Decision d = take_link(field)) return d;
    const CellMask enemies = battle_.enemies_near(self_);
    const bool in_contact = enemies.any();
    const bool searches = searches_now(battle_, self_);
    const bool seeks_cell = free_to_act_ && (in_contact || faction_.takes_ground ||
                                             (field == nullptr && searches && may_find_better_cell()));

    const bool goes_on = field != nullptr && !self_.detours;
    const bool in_step = goes_on && !seeks_cell && battle_.rules.march_in_step;
    if (const Decision d = in_step ? march_in_step(field) : Decision{}) return d;
    const Direction step = goes_on && !in_step ? free_step_along(battle_, self_, field) : kNoDirection;
    // Far from the enemy, a column marching towards the enemy keeps moving, so a detour would only cost time.
    const bool may_jam = in_contact || self_.order_kind != kNoOrder || !faction_.seeks_enemy;
    const bool detours = field != nullptr && step == kNoDirection && (self_.detours || (searches && may_jam));

    if (seeks_cell || detours) {
      const LocalSearch search(battle_, self_);
      if (const Decision d = seeks_cell ? move_to_best_cell(search, enemies, field) : Decision{}) return d;
      if (const Decision d = detours ? go_round_crowd(search, field) : Decision{}) return d;
    }
    if (const Decision d = Decision::to_move(Intent::to_step(step))) return d;
    return push_through_friend(field);
  }

  WARFIELD_RULE Decision take_link(const Distance* field) const {
    if (field == nullptr) return {};
    return Decision::to_move(cross_along(self_, battle_.kinds[self_.kind].links, battle_.layer(field)));
  }

  WARFIELD_RULE Decision march_in_step(const Distance* field) const {
    const bool stuck = battle_.stations[slot_].stuck > 0;
    return Decision::to_move(step_in_company(battle_, self_, stuck, field, ways_along(battle_, self_, field)));
  }

  WARFIELD_RULE Decision move_to_best_cell(const LocalSearch& search, CellMask enemies, const Distance* field) const {
    const Cell goal = search.surrounded() ? Cell{} : choose_cell(battle_, self_, search, enemies, field);
    if (goal == Cell{}) return {};
    return Decision::to_move(Intent::to_step(search.step_towards(goal, battle_.rng.draw(self_.id, Purpose::step))),
                             goal);
  }

  WARFIELD_RULE Decision go_round_crowd(const LocalSearch& search, const Distance* field) const {
    return Decision::to_move(detour(battle_, self_, search, [&](Cell at) { return field[battle_.terrain.index(at)]; }));
  }

  WARFIELD_RULE Decision push_through_friend(const Distance* field) const {
    if (field == nullptr || !any_may_yield(battle_, self_)) return {};
    return Decision::to_move(push_along(battle_, self_, field, false));
  }

  // Their conditions.

  WARFIELD_RULE bool has_strayed() const {
    const RegimentView& regiment = battle_.regiments[battle_.stations[slot_].regiment];
    return regiment.strays_march && faction_.march.distances != nullptr && regiment.guide &&
           regiment.guide.at(self_.cell()) == kNoDistance;
  }

  WARFIELD_RULE bool under_threat() const {
    return battle_.threat(self_.faction, battle_.terrain.index(self_.cell())) > 0;
  }

  WARFIELD_RULE bool wants_to_flee() const {
    return free_to_act_ && battle_.badly_hurt(self_) && under_threat() && !can_join_attack(battle_, self_);
  }

  /// Whether a cell might beat its own although no enemy is near. This spares a waiting army the search.
  WARFIELD_RULE bool may_find_better_cell() const {
    const FixedWeights& weights = faction_.weights;
    return weights.free_ground != 0 || weights.enemy_ground != 0 || weights.friends < 0 ||
           friends_at(battle_, self_, self_.cell()) < weights.friend_cap || under_threat();
  }

  const BattleView& battle_;
  const UnitState& self_;
  const FactionView& faction_;
  const FlowTarget& flow_;
  OrderStep order_step_;
  std::uint32_t slot_;
  bool mobile_;
  bool routs_;
  bool formed_;       ///< It can move, and goes where its regiment's formation does.
  bool marches_;      ///< It can move, and goes where its stance or its group leads.
  bool free_to_act_;  ///< It marches for the AI and may stop to fight, so it may also flee and pick its own cell.
};

}  // namespace wf::kernels
