// The phases of a tick. Each runs once for every slot, in any order, and reads nothing that another slot writes in
// the same phase.
#pragma once

#include "kernels/rules/battle/decide.hpp"

namespace wf::kernels {

/// Decides, and deals the damage. Damage accumulates unseen until `ApplyOutcomes`, so all attacks are simultaneous.
struct Decide {
  BattleView battle;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const UnitState self = battle.units[slot];
    battle.granted_steps[slot] = {};
    battle.intents[slot] = !self.alive() ? Intent{} : self.ready() ? act(self) : continue_action(self);
  }

 private:
  WARFIELD_RULE Intent act(const UnitState& self) const {
    const Decision decision = Decider(battle, self, battle.order_step_of(self)).decide();
    if (decision.victim == kNoSlot) return decision.intent;
    const UnitState& enemy = battle.units[decision.victim];
    atomic_add(battle.hits_on(decision.victim)[0], damage_of(battle, self, enemy));
    atomic_add(battle.hits_on(decision.victim)[1 + self.faction], 1);
    return {enemy.id, static_cast<std::int8_t>(enemy.x - self.x), static_cast<std::int8_t>(enemy.y - self.y),
            kNoDirection, static_cast<std::uint8_t>(Intent::strikes | (decision.intent.flags & Intent::flees))};
  }

  /// While it reloads it still counts as attacking, for as long as its target stays put.
  WARFIELD_RULE Intent continue_action(const UnitState& self) const {
    Intent intent = Intent::to_step(kNoDirection, self.detours ? Intent::detours : 0);
    const std::uint32_t victim = self.target != kNoUnit ? battle.occupants[self.aim()] : kNoSlot;
    if (victim != kNoSlot && battle.units[victim].id == self.target) {
      atomic_add(battle.hits_on(victim)[1 + self.faction], 1);
      intent.target = self.target;
    }
    return intent;
  }
};

/// Of the units that step to one cell, the one with the lowest random draw gets it. Each looks round that cell for its
/// rivals, so there is no grid of claims to clear and nothing to race for. A push succeeds against a friend who has no
/// step of its own, or who pushes back.
struct ResolveMoves {
  BattleView battle;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const Intent intent = battle.intents[slot];
    if (!intent.steps()) return;
    const UnitState& self = battle.units[slot];
    const Cell wanted = self.cell() + step_of(intent.step);
    if (!intent.has(Intent::pushes)) {
      if (wins(self, intent.step, wanted)) battle.granted_steps[slot] = {intent.step, false};
      return;
    }
    const std::uint32_t other = battle.occupants[wanted];
    const Direction answer = battle.intents[other].step;
    if (answer == opposite(intent.step)) {
      battle.granted_steps[slot] = {intent.step, true};
    } else if (answer == kNoDirection && wins(self, intent.step, wanted)) {
      battle.granted_steps[slot] = {intent.step, true};
      battle.granted_steps[other] = {opposite(intent.step), true};
    }
  }

 private:
  WARFIELD_RULE bool wins(const UnitState& self, Direction step, Cell wanted) const {
    unsigned rivals = 0;
    WARFIELD_UNROLL for (Direction approach = 0; approach < kDirections; ++approach) {
      const std::uint32_t slot = battle.occupants[wanted - step_of(approach)];
      const bool stands = slot != kNoSlot;
      rivals |= static_cast<unsigned>(stands & (battle.intents[stands ? slot : 0].step == approach)) << approach;
    }
    for (rivals &= ~(1U << step); rivals != 0; rivals &= rivals - 1) {
      const std::uint32_t rival = battle.occupants[wanted - step_of(static_cast<Direction>(countr_zero(rivals)))];
      const Rng& rng = battle.rng;
      if (rng.draw(battle.units[rival].id, Purpose::claim) < rng.draw(self.id, Purpose::claim)) return false;
    }
    return true;
  }
};

/// Toggles a unit in its faction's occupancy bits, and in the `kUnderAttack` bits if it is being attacked.
WARFIELD_RULE void toggle_occupancy(const BattleView& battle, const UnitState& unit) {
  battle.occupancy.flip(unit.cell(), unit.faction);
  if (unit.attackers != 0) battle.occupancy.flip(unit.cell(), OccupancyBits::kUnderAttack);
}

/// Sets the tick events that a living unit causes, for the host to read.
WARFIELD_RULE void report_events(const BattleView& battle, const UnitState& self) {
  TickEvents& events = *battle.events;
  if (battle.badly_hurt(self)) atomic_set_flag(events.badly_hurt[self.faction]);
  if (self.cell() == battle.faction_views[self.faction].objective) atomic_set_flag(events.on_objective[self.faction]);
}

/// Applies the damage, moves the units and updates the territory. Each cell of `occupants` is written by the unit that
/// enters it, or else by the one that leaves it, so never by two.
struct ApplyOutcomes {
  BattleView battle;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const UnitState before = battle.units[slot];
    if (!before.alive()) return;
    UnitState self = before;
    const GrantedStep granted = battle.granted_steps[slot];
    take_hits(self, battle.hits_on(slot));
    apply_intent(self, battle.intents[slot], granted.step);
    battle.units[slot] = self;

    const bool moved = granted.step != kNoDirection;
    if (moved || !self.alive()) {
      if (moved && !granted.swaps) battle.occupants[before.cell()] = kNoSlot;
      battle.occupants[self.cell()] = self.alive() ? slot : kNoSlot;
      toggle_occupancy(battle, before);
    }
    if (!self.alive()) {
      atomic_add(battle.events->fallen[self.faction], 1);
      battle.sources[slot].strength = 0;
      return;
    }
    if (moved) {
      toggle_occupancy(battle, self);
      battle.territory[self.cell()] = self.faction;
      battle.sources[slot].cell = self.cell();
    } else if ((before.attackers != 0) != (self.attackers != 0)) {
      battle.occupancy.flip(self.cell(), OccupancyBits::kUnderAttack);
    }
    report_events(battle, self);
    if (self.in_group() && (moved || !self.arrived() || self.reload > 0)) {
      const int group = self.group();
      const FlowTarget& target = battle.groups[group];
      if (chebyshev(self.cell() - target.end) > target.gathering_radius)
        atomic_set_flag(battle.events->group_moved[group]);
    }
  }

 private:
  WARFIELD_RULE void take_hits(UnitState& self, std::int32_t* hits) const {
    self.health = static_cast<std::int16_t>(max(self.health - hits[0], 0));
    hits[0] = 0;
    self.attackers = 0;
    for (int faction = 0; faction < battle.occupancy.faction_count; ++faction) {
      self.attackers |= static_cast<std::uint32_t>(min(hits[1 + faction], 15)) << 4 * faction;
      hits[1 + faction] = 0;
    }
  }

  WARFIELD_RULE void apply_intent(UnitState& self, Intent intent, Direction step) const {
    const KindStats& kind = battle.kinds[self.kind];
    std::uint32_t step_time_left = self.step_time_left;
    if (step_time_left == 0) self.last_step = kNoDirection;
    if (step != kNoDirection) {
      step_time_left += kind.step_time(step_cost(battle.terrain, self.cell(), step));
      self.x = static_cast<std::int16_t>(self.x + step_of(step).x);
      self.y = static_cast<std::int16_t>(self.y + step_of(step).y);
      self.last_step = step;
    }
    self.step_time_left = static_cast<std::uint16_t>(
        clamp<std::uint32_t>(step_time_left, kTimeUnitsPerTick, UINT16_MAX) - kTimeUnitsPerTick);
    self.reload = static_cast<std::uint16_t>(max(self.reload - 1, 0));
    if (intent.has(Intent::strikes)) {
      self.reload = static_cast<std::uint16_t>(kind.reload_ticks);
      self.aim_x = intent.aim_x;
      self.aim_y = intent.aim_y;
    }
    self.target = intent.target;
    self.detours = intent.has(Intent::detours);
    if (battle.fleeing(self) || intent.has(Intent::flees)) ++self.ticks_fleeing;
  }
};

}  // namespace wf::kernels
