// Keeping the roster: putting units on the board, sorting them, finding them and giving them duties.
#pragma once

#include "kernels/rules/battle/tick.hpp"

namespace wf::kernels {

/// Puts a unit that is new to the battle on its cell. `Reseat` then gives it a slot.
struct Enlist {
  Board board;
  const Soldier* recruits;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Soldier soldier = recruits[index];
    flip_presence(board, soldier);
    board.territory[soldier.cell()] = soldier.faction;
  }
};

/// The tidings of a position that no tick led to.
struct Report {
  Board board;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    if (board.soldiers[slot].alive()) report(board, board.soldiers[slot]);
  }
};

/// Copies the walls of `blocks` blocks, from the one at `corner`, into the presence.
struct MarkOpenCells {
  Board board;
  Cell corner;
  Size blocks;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Cell block = cell_at(blocks, index);
    const Cell first = corner + Cell{block.x * Presence::kBlock, block.y * Presence::kBlock};
    std::uint64_t bits = 0;
    for (int bit = 0; bit < 64; ++bit) {
      bits |= std::uint64_t{board.terrain[first + Cell{bit & 7, bit >> 3}] != kWall} << bit;
    }
    board.presence.block_at(first)[Presence::kOpen] = bits;
  }
};

/// The order of the roster: by faction, so that a faction's sources lie together; then by block of the map, so that
/// neighbours in memory are neighbours on the ground. The fallen come last, and are cut off.
struct RankSoldiers {
  const Soldier* soldiers;
  std::uint32_t* keys;
  std::uint32_t* slots;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const Soldier& soldier = soldiers[slot];
    const int key = soldier.faction << 22 | soldier.y / Presence::kBlock << 11 | soldier.x / Presence::kBlock;
    keys[slot] = soldier.alive() ? static_cast<std::uint32_t>(key) : UINT32_MAX;
    slots[slot] = slot;
  }
};

/// Fills a slot of the sorted roster from the old one.
struct Reseat {
  Board board;
  const Soldier* old_soldiers;
  const std::uint32_t* old_slots;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const Soldier soldier = old_soldiers[old_slots[slot]];
    board.soldiers[slot] = soldier;
    board.occupants[soldier.cell()] = slot;
    Source source = board.kinds[soldier.kind].influence;
    source.cell = soldier.cell();
    board.sources[slot] = source;
  }
};

/// The order of ids, with the fallen last.
struct RankById {
  const Soldier* soldiers;
  std::uint32_t* keys;
  std::uint32_t* slots;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    keys[slot] = soldiers[slot].alive() ? soldiers[slot].id : kNoUnit;
    slots[slot] = slot;
  }
};

struct CopySlots {
  const Soldier* soldiers;
  const std::uint32_t* slots;
  Soldier* copies;

  WARFIELD_RULE void operator()(std::uint32_t index) const { copies[index] = soldiers[slots[index]]; }
};

/// Unit ids in device memory, in rising order.
struct IdList {
  const std::uint32_t* ids;
  std::uint32_t count;

  WARFIELD_RULE std::uint32_t find(std::uint32_t id) const {
    return find_id(ids, count, id, [](std::uint32_t listed) { return listed; });
  }
};

/// Copies each listed unit to its place in `found`.
struct Locate {
  const Soldier* soldiers;
  IdList wanted;
  Soldier* found;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const std::uint32_t place = wanted.find(soldiers[slot].id);
    if (place != kNoSlot) found[place] = soldiers[slot];
  }
};

/// Gives the listed units a duty. An order steadies a unit that flees, until it next wants to.
struct Assign {
  Board board;
  IdList units;
  Duty duty;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    Soldier& soldier = board.soldiers[slot];
    if (units.find(soldier.id) == kNoSlot) return;
    soldier.duty = duty;
    soldier.detours = false;
    if (board.fleeing(soldier)) soldier.fright = 0;
  }
};

/// Relieves all units of one duty.
struct Dismiss {
  Soldier* soldiers;
  Duty duty;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    if (soldiers[slot].duty == duty) soldiers[slot].duty = kNoOrder;
  }
};

}  // namespace wf::kernels
