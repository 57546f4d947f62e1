// The phases of a tick. Each runs once for every slot, in any order, and reads nothing that another slot writes in
// the same phase.
#pragma once

#include "kernels/rules/battle/blow.hpp"
#include "kernels/rules/battle/decide.hpp"

namespace wf::kernels {

/// Decides, and deals the damage. Damage accumulates unseen until `ApplyOutcomes`, so all attacks are simultaneous.
struct Decide {
  BattleView battle;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const UnitState self = battle.units[slot];
    battle.granted_steps[slot] = {};
    battle.intents[slot] = !self.alive() ? Intent{} : self.ready() ? act(self, slot) : continue_action(self);
  }

  /// The intent of a unit that is not ready, and is attacking nobody.
  WARFIELD_RULE static Intent without_target(const UnitState& self) {
    return Intent::to_step(kNoDirection, all_of(self.alive(), self.detours) ? Intent::detours : 0);
  }

  /// Tells the friend whom a unit means to follow, if there is one.
  WARFIELD_RULE void announce(const UnitState& self, Intent intent) const {
    if (!intent.has(Intent::follows)) return;
    const auto rank = static_cast<std::int32_t>(battle.rng.draw(self.id, Purpose::claim) >> 37) | 1;
    atomic_max(battle.follower_of(battle.occupants[self.cell() + step_of(intent.step)]), rank << 3 | intent.step);
  }

 private:
  WARFIELD_RULE Intent act(const UnitState& self, std::uint32_t slot) const {
    const Decision decision = Decider(battle, self, slot, battle.order_step_of(self)).decide();
    announce(self, decision.intent);
    if (decision.victim == kNoSlot) return decision.intent;
    const UnitState& enemy = battle.units[decision.victim];
    strike(battle, slot, decision.victim);
    return {enemy.id, static_cast<std::int8_t>(enemy.x - self.x), static_cast<std::int8_t>(enemy.y - self.y),
            decision.intent.step, static_cast<std::uint8_t>(Intent::strikes | decision.intent.flags)};
  }

  /// While it reloads it still counts as attacking, for as long as its target stays put.
  WARFIELD_RULE Intent continue_action(const UnitState& self) const {
    Intent intent = without_target(self);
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
/// step of its own, or who pushes back. So does a trade of stations.
struct ResolveMoves {
  BattleView battle;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    if (leads(slot)) resolve(slot, rivals_of(slot));
  }

  /// Whether it wants a step that does not depend on another's.
  WARFIELD_RULE bool leads(std::uint32_t slot) const {
    const Intent intent = battle.intents[slot];
    return all_of(intent.steps(), !intent.has(Intent::follows));
  }

  WARFIELD_RULE Cell wanted_by(std::uint32_t slot) const {
    return battle.units[slot].cell() + step_of(battle.intents[slot].step);
  }

  /// A bit for each direction in which another unit steps to the cell that this one wants.
  WARFIELD_RULE unsigned rivals_of(std::uint32_t slot) const {
    const int wanted = battle.terrain.index(wanted_by(slot));
    unsigned rivals = 0;
    WARFIELD_UNROLL for (Direction approach = 0; approach < kDirections; ++approach) {
      const std::uint32_t other = battle.occupants.data[wanted - battle.terrain.index(step_of(approach))];
      const std::uint32_t stands = ~other >> 31;  // As a factor, it keeps gcc from making a branch.
      rivals |= (stands & static_cast<unsigned>(battle.intents[other * stands].step == approach)) << approach;
    }
    return rivals & ~(1U << battle.intents[slot].step);
  }

  WARFIELD_RULE void resolve(std::uint32_t slot, unsigned rivals) const {
    const Intent intent = battle.intents[slot];
    const UnitState& self = battle.units[slot];
    const Cell wanted = wanted_by(slot);
    if (!intent.has(Intent::pushes) && !intent.has(Intent::trades)) {
      if (wins(self, wanted, rivals)) lead_off(slot, intent.step);
      return;
    }
    const std::uint32_t other = battle.occupants[wanted];
    const Intent answer = battle.intents[other];
    const Intent::Flag wish = intent.has(Intent::trades) ? Intent::trades : Intent::pushes;
    const bool mutual = answer.step == opposite(intent.step) && answer.has(wish);
    if (!mutual && (answer.steps() || !wins(self, wanted, rivals))) return;
    if (wish == Intent::trades) {
      if (!mutual || self.id < battle.units[other].id) trade(battle.stations[slot], battle.stations[other]);
      return;
    }
    battle.granted_steps[slot] = {intent.step, true};
    if (!mutual) battle.granted_steps[other] = {opposite(intent.step), true};
  }

 private:
  /// Grants a step to a free cell, and then those of the file of friends that follows. A unit has one leader and lets
  /// one follow, so no two threads come to the same unit.
  WARFIELD_RULE void lead_off(std::uint32_t slot, Direction step) const {
    while (true) {
      const std::int32_t follower = battle.stations != nullptr ? battle.follower_of(slot) : 0;
      battle.granted_steps[slot] = {step, follower != 0};
      if (follower == 0) return;
      step = static_cast<Direction>(follower & 7);
      slot = battle.occupants[battle.units[slot].cell() - step_of(step)];
    }
  }

  WARFIELD_RULE static void trade(Station& one, Station& other) {
    const Cell place = one.place();
    one.set_place(other.place());
    other.set_place(place);
  }

  WARFIELD_RULE bool wins(const UnitState& self, Cell wanted, unsigned rivals) const {
    for (; rivals != 0; rivals &= rivals - 1) {
      const std::uint32_t rival = battle.occupants[wanted - step_of(static_cast<Direction>(countr_zero(rivals)))];
      const Rng& rng = battle.rng;
      if (rng.draw(battle.units[rival].id, Purpose::claim) < rng.draw(self.id, Purpose::claim)) return false;
    }
    return true;
  }
};

/// Toggles bits of a word of `OccupancyBits` at once. No phase that toggles them reads them, so one may also do it
/// later.
struct FlipNow {
  WARFIELD_RULE void operator()(std::uint64_t& word, std::uint64_t bits) const { atomic_xor(word, bits); }
};

/// Toggles a unit in its faction's occupancy bits, and in the `kUnderAttack` bits if it is being attacked.
template <class Flip = FlipNow>
WARFIELD_RULE void toggle_occupancy(const BattleView& battle, const UnitState& unit, Flip flip = {}) {
  std::uint64_t* block = battle.occupancy.block_at(unit.cell());
  flip(block[unit.faction], OccupancyBits::bit_of(unit.cell()));
  if (unit.attackers != 0) flip(block[OccupancyBits::kUnderAttack], OccupancyBits::bit_of(unit.cell()));
}

/// After a unit has moved: unless it is to go back, its post is where it is. It does not go back on an action.
WARFIELD_RULE void follow_with_post(const BattleView& battle, Conduct conduct, const UnitState& self, bool by_action,
                                    Station& station) {
  if (conduct == Conduct::routing || (conduct == Conduct::scattered && (by_action || !battle.keeps_post(self)))) {
    station.set_place(self.cell());
  }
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

  WARFIELD_RULE void operator()(std::uint32_t slot) const { apply(slot, battle.granted_steps[slot], FlipNow{}); }

  template <class Flip>
  WARFIELD_RULE void apply(std::uint32_t slot, GrantedStep granted, Flip flip) const {
    UnitState& self = battle.units[slot];
    if (!self.alive()) return;
    const UnitState before = self;
    const bool moved = granted.step != kNoDirection;
    take_hits(self, battle.hits_on(slot));
    apply_intent(self, battle.intents[slot], granted.step);
    self.action = kNoAction;
    if (battle.stations != nullptr) update_station(slot, before, self, moved);

    if (moved || !self.alive()) {
      if (moved && !granted.swaps) battle.occupants[before.cell()] = kNoSlot;
      battle.occupants[self.cell()] = self.alive() ? slot : kNoSlot;
      toggle_occupancy(battle, before, flip);
    }
    if (!self.alive()) {
      atomic_add(battle.events->fallen[self.faction], 1);
      battle.casualties[atomicAdd(&battle.events->casualties, 1)] = {self.id, self.faction, self.kind, self.cell()};
      battle.sources[slot].strength = 0;
      return;
    }
    if (moved) {
      toggle_occupancy(battle, self, flip);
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
  WARFIELD_RULE void update_station(std::uint32_t slot, const UnitState& before, const UnitState& self,
                                    bool moved) const {
    Station station = battle.stations[slot];
    const Intent intent = battle.intents[slot];
    const Conduct conduct = battle.regiments[station.regiment].conduct;
    if (moved) {
      station.run = static_cast<std::uint8_t>(min(station.run + 1, int{Station::kChargeRun}));
      station.stuck /= 2;
      follow_with_post(battle, conduct, self, before.action != kNoAction, station);
    } else if (before.ready() && !intent.has(Intent::trades)) {
      const bool held_up = intent.steps() || (intent.flags & (Intent::waits | Intent::strikes | Intent::crosses)) != 0;
      if (intent.has(Intent::strikes) || station.stuck > 0) station.run = 0;
      const int ticks = intent.has(Intent::strikes) && conduct == Conduct::scattered ? self.reload : 1;
      station.stuck = static_cast<std::uint8_t>(held_up ? min(station.stuck + ticks, int{Station::kMostStuck}) : 0);
    }
    battle.stations[slot] = station;

    if (!self.alive()) {
      atomic_add(battle.tallies[station.regiment].fallen, 1);
      if (battle.rules.accounts) atomic_add(battle.tallies[battle.hardest_blow_on(slot) & 0xFFFF].kills, 1);
    } else if (conduct == Conduct::routing && battle.threat(self.faction, battle.terrain.index(self.cell())) > 0) {
      atomic_set_flag(battle.events->badly_hurt[self.faction]);
    }
    battle.hardest_blow_on(slot) = 0;
    battle.follower_of(slot) = 0;
  }

  WARFIELD_RULE void take_hits(UnitState& self, std::int32_t* hits) const {
    self.attackers = 0;
    if (!battle.any_hits(hits)) return;
    self.health = static_cast<std::int16_t>(max(self.health - hits[0], 0));
    hits[0] = 0;
    for (int faction = 0; faction < battle.occupancy.faction_count; ++faction) {
      self.attackers |= static_cast<std::uint32_t>(min(hits[1 + faction], 15)) << 4 * faction;
      hits[1 + faction] = 0;
    }
  }

  WARFIELD_RULE void apply_intent(UnitState& self, Intent intent, Direction step) const {
    const KindStats& kind = battle.kinds[self.kind];
    std::uint32_t step_time_left = self.step_time_left;
    self.last_step |= kNoDirection * static_cast<int>(step_time_left == 0);  // It is all ones. This has no branch.
    if (step != kNoDirection) {
      step_time_left += kind.step_time(step_cost(battle.costs_of(self), self.cell(), step));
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
    self.target = intent.has(Intent::crosses) ? kNoUnit : intent.target;
    self.detours = intent.has(Intent::detours);
    if (battle.fleeing(self) || intent.has(Intent::flees)) ++self.ticks_fleeing;
  }
};

}  // namespace wf::kernels
