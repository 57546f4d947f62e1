// The phases of a tick. Each runs once for every slot, in any order, and reads nothing that another slot writes in
// the same phase.
#pragma once

#include "kernels/rules/battle/decide.hpp"

namespace wf::kernels {

WARFIELD_RULE Source source_of(const Board& board, const Soldier& soldier) {
  Source source = board.kinds[soldier.kind].influence;
  source.cell = soldier.cell();
  if (!soldier.alive()) source.strength = 0;
  return source;
}

/// Writes a slot's goal for one faction's field: every living enemy is one.
struct ListEnemies {
  const Soldier* soldiers;
  Goal* goals;
  int faction;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const Soldier soldier = soldiers[slot];
    goals[slot] = {soldier.cell(), soldier.alive() && soldier.faction != faction ? 0 : kNoDistance};
  }
};

/// Chooses, and deals the blow. Wounds pile up unseen until `Settle`, so nobody strikes first.
struct Decide {
  Board board;

  WARFIELD_RULE void operator()(std::uint32_t slot) const { board.intents[slot] = intent_of(board.soldiers[slot]); }

 private:
  WARFIELD_RULE Intent intent_of(Soldier self) const {
    if (!self.alive() || self.reload > 1) return {};
    const Kind& kind = board.kinds[self.kind];
    const std::uint32_t target = kind.damage > 0 ? choose_target(board, self, kind.range) : kNoSlot;
    if (target != kNoSlot) {
      const int armour = board.kinds[board.soldiers[target].kind].armour;
      add_atomically(board.wounds[target], greatest(kind.damage - armour, 1));
      return {kNoDirection, true};
    }
    if (kind.move_ticks == 0 || self.march >= kMarchPerTick) return {};
    return {choose_step(board, self), false};
  }
};

/// Of the units that step to one cell, the lowest draw gets it. Each looks round that cell for its rivals, so there
/// is no grid of claims to clear and nothing to race for.
struct Claim {
  Board board;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const Direction step = board.intents[slot].step;
    board.granted[slot] = step != kNoDirection && wins(board.soldiers[slot], step);
  }

 private:
  WARFIELD_RULE bool wins(Soldier self, Direction step) const {
    const Cell wanted = self.cell() + step_of(step);
    for (Direction approach = 0; approach < kDirections; ++approach) {
      const std::uint32_t rival = board.occupants[wanted - step_of(approach)];
      if (approach == step || rival == kNoSlot || board.intents[rival].step != approach) continue;
      const Chance& chance = board.chance;
      if (chance.draw(board.soldiers[rival].id, Purpose::claim) < chance.draw(self.id, Purpose::claim)) return false;
    }
    return true;
  }
};

/// Lands the damage, moves the survivors and gives them the ground. A cell that is entered was free when the tick
/// began, so no cell is written by two slots.
struct Settle {
  Board board;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    Soldier self = board.soldiers[slot];
    if (!self.alive()) return;
    self.health = static_cast<std::int16_t>(greatest(self.health - board.wounds[slot], 0));
    board.wounds[slot] = 0;
    if (self.alive()) {
      carry_out(self, slot);
    } else {
      leave(self);
      add_atomically(board.fallen[self.faction], 1);
      board.sources[slot].strength = 0;
    }
    board.soldiers[slot] = self;
  }

 private:
  WARFIELD_RULE void leave(const Soldier& self) const {
    board.occupants[self.cell()] = kNoSlot;
    board.presence.flip(self.cell(), self.faction);
  }

  WARFIELD_RULE void carry_out(Soldier& self, std::uint32_t slot) const {
    const Kind& kind = board.kinds[self.kind];
    const Intent intent = board.intents[slot];
    std::uint64_t march = self.march;
    if (board.granted[slot]) {
      const std::uint64_t effort = std::uint64_t{step_cost(board.terrain, self.cell(), intent.step)} * kind.move_ticks;
      march += (effort * kMarchPerTick + kCellDistance / 2) / kCellDistance;
      const Cell to = self.cell() + step_of(intent.step);
      leave(self);
      self.x = static_cast<std::int16_t>(to.x);
      self.y = static_cast<std::int16_t>(to.y);
      board.occupants[to] = slot;
      board.presence.flip(to, self.faction);
      board.territory[to] = self.faction;
      board.sources[slot].cell = to;
    }
    self.march = static_cast<std::uint16_t>(clamped<std::uint64_t>(march, kMarchPerTick, UINT16_MAX) - kMarchPerTick);
    self.reload = static_cast<std::uint16_t>(intent.strikes ? kind.reload_ticks : greatest(self.reload - 1, 0));
  }
};

}  // namespace wf::kernels
