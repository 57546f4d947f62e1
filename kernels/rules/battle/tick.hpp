// The phases of a tick. Each runs once for every slot, in any order, and reads nothing that another slot writes in
// the same phase.
#pragma once

#include "kernels/rules/battle/decide.hpp"

namespace wf::kernels {

/// Chooses, and deals the blow. Blows pile up unseen until `Settle`, so nobody strikes first.
struct Decide {
  Board board;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const Soldier self = board.soldiers[slot];
    board.strides[slot] = {};
    board.intents[slot] = !self.alive() ? Intent{} : self.ready() ? act(self) : carry_on(self);
  }

 private:
  WARFIELD_RULE Intent act(const Soldier& self) const {
    const Decision decision = Decider(board, self).decide();
    if (decision.victim == kNoSlot) return decision.intent;
    const Soldier& enemy = board.soldiers[decision.victim];
    add_atomically(board.blows_on(decision.victim)[0], damage_of(board, self, enemy));
    add_atomically(board.blows_on(decision.victim)[1 + self.faction], 1);
    return {enemy.id, static_cast<std::int8_t>(enemy.x - self.x), static_cast<std::int8_t>(enemy.y - self.y),
            kNoDirection, static_cast<std::uint8_t>(Intent::strikes | (decision.intent.flags & Intent::flees))};
  }

  /// While it reloads it still counts as attacking, for as long as its target stays put.
  WARFIELD_RULE Intent carry_on(const Soldier& self) const {
    Intent intent = Intent::to_step(kNoDirection, self.detours ? Intent::detours : 0);
    const std::uint32_t victim = self.target != kNoUnit ? board.occupants[self.aim()] : kNoSlot;
    if (victim != kNoSlot && board.soldiers[victim].id == self.target) {
      add_atomically(board.blows_on(victim)[1 + self.faction], 1);
      intent.target = self.target;
    }
    return intent;
  }
};

/// Of the units that step to one cell, the lowest draw gets it. Each looks round that cell for its rivals, so there
/// is no grid of claims to clear and nothing to race for. A push succeeds against a friend who has no step of its
/// own, or who pushes back.
struct Claim {
  Board board;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const Intent intent = board.intents[slot];
    if (!intent.steps()) return;
    const Soldier& self = board.soldiers[slot];
    const Cell wanted = self.cell() + step_of(intent.step);
    if (!intent.has(Intent::pushes)) {
      if (wins(self, intent.step, wanted)) board.strides[slot] = {intent.step, false};
      return;
    }
    const std::uint32_t other = board.occupants[wanted];
    const Direction answer = board.intents[other].step;
    if (answer == opposite(intent.step)) {
      board.strides[slot] = {intent.step, true};
    } else if (answer == kNoDirection && wins(self, intent.step, wanted)) {
      board.strides[slot] = {intent.step, true};
      board.strides[other] = {opposite(intent.step), true};
    }
  }

 private:
  WARFIELD_RULE bool wins(const Soldier& self, Direction step, Cell wanted) const {
    unsigned rivals = 0;
    WARFIELD_UNROLL for (Direction approach = 0; approach < kDirections; ++approach) {
      const std::uint32_t slot = board.occupants[wanted - step_of(approach)];
      const bool stands = slot != kNoSlot;
      rivals |= static_cast<unsigned>(stands & (board.intents[stands ? slot : 0].step == approach)) << approach;
    }
    for (rivals &= ~(1U << step); rivals != 0; rivals &= rivals - 1) {
      const std::uint32_t rival = board.occupants[wanted - step_of(static_cast<Direction>(lowest_bit(rivals)))];
      const Chance& chance = board.chance;
      if (chance.draw(board.soldiers[rival].id, Purpose::claim) < chance.draw(self.id, Purpose::claim)) return false;
    }
    return true;
  }
};

/// Adds a unit to the presence of its faction, and to that of the engaged if it is; or takes it out again.
WARFIELD_RULE void flip_presence(const Board& board, const Soldier& soldier) {
  board.presence.flip(soldier.cell(), soldier.faction);
  if (soldier.attackers != 0) board.presence.flip(soldier.cell(), Presence::kEngaged);
}

/// Tells the host what it needs to know of a living unit.
WARFIELD_RULE void report(const Board& board, const Soldier& self) {
  Tidings& tidings = *board.tidings;
  if (board.badly_hurt(self)) raise_atomically(tidings.badly_hurt[self.faction]);
  if (self.cell() == board.guides[self.faction].objective) raise_atomically(tidings.on_objective[self.faction]);
}

/// Lands the damage, moves the units and gives them the ground. Each cell of `occupants` is written by the unit that
/// enters it, or else by the one that leaves it, so never by two.
struct Settle {
  Board board;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const Soldier before = board.soldiers[slot];
    if (!before.alive()) return;
    Soldier self = before;
    const Stride stride = board.strides[slot];
    take_blows(self, board.blows_on(slot));
    carry_out(self, board.intents[slot], stride.step);
    board.soldiers[slot] = self;

    const bool moved = stride.step != kNoDirection;
    if (moved || !self.alive()) {
      if (moved && !stride.swaps) board.occupants[before.cell()] = kNoSlot;
      board.occupants[self.cell()] = self.alive() ? slot : kNoSlot;
      flip_presence(board, before);
    }
    if (!self.alive()) {
      add_atomically(board.tidings->fallen[self.faction], 1);
      board.sources[slot].strength = 0;
      return;
    }
    if (moved) {
      flip_presence(board, self);
      board.territory[self.cell()] = self.faction;
      board.sources[slot].cell = self.cell();
    } else if ((before.attackers != 0) != (self.attackers != 0)) {
      board.presence.flip(self.cell(), Presence::kEngaged);
    }
    report(board, self);
    if (self.duty >= kFirstGroup && (moved || !self.arrived() || self.reload > 0)) {
      const int group = self.duty - kFirstGroup;
      const Course& course = board.groups[group];
      if (king_moves(self.cell() - course.end) > course.gathered) raise_atomically(board.tidings->group_stirred[group]);
    }
  }

 private:
  WARFIELD_RULE void take_blows(Soldier& self, std::int32_t* blows) const {
    self.health = static_cast<std::int16_t>(greatest(self.health - blows[0], 0));
    blows[0] = 0;
    self.attackers = 0;
    for (int faction = 0; faction < board.presence.factions; ++faction) {
      self.attackers |= static_cast<std::uint32_t>(least(blows[1 + faction], 15)) << 4 * faction;
      blows[1 + faction] = 0;
    }
  }

  WARFIELD_RULE void carry_out(Soldier& self, Intent intent, Direction step) const {
    const Kind& kind = board.kinds[self.kind];
    std::uint32_t march = self.march;
    if (march == 0) self.last_step = kNoDirection;
    if (step != kNoDirection) {
      march += kind.march_for(step_cost(board.terrain, self.cell(), step));
      self.x = static_cast<std::int16_t>(self.x + step_of(step).x);
      self.y = static_cast<std::int16_t>(self.y + step_of(step).y);
      self.last_step = step;
    }
    self.march = static_cast<std::uint16_t>(clamped<std::uint32_t>(march, kMarchPerTick, UINT16_MAX) - kMarchPerTick);
    self.reload = static_cast<std::uint16_t>(greatest(self.reload - 1, 0));
    if (intent.has(Intent::strikes)) {
      self.reload = static_cast<std::uint16_t>(kind.reload_ticks);
      self.aim_x = intent.aim_x;
      self.aim_y = intent.aim_y;
    }
    self.target = intent.target;
    self.detours = intent.has(Intent::detours);
    if (board.fleeing(self) || intent.has(Intent::flees)) ++self.fright;
  }
};

}  // namespace wf::kernels
