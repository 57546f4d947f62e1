// Keeping the roster: putting units on the board, sorting them, and counting.
#pragma once

#include "kernels/rules/battle/tick.hpp"

namespace wf::kernels {

/// Puts a unit that is new to the battle on its cell.
struct Enlist {
  Board board;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const Soldier soldier = board.soldiers[slot];
    board.presence.flip(soldier.cell(), soldier.faction);
    board.territory[soldier.cell()] = soldier.faction;
  }
};

/// The order of the roster: by faction, so that a faction's sources lie together; then by block of the map, so that
/// neighbours in memory are neighbours on the ground. The fallen come last, and are cut off.
struct RankSoldiers {
  const Soldier* soldiers;
  std::uint32_t* keys;
  std::uint32_t* slots;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const Soldier soldier = soldiers[slot];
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
    board.sources[slot] = source_of(board, soldier);
  }
};

/// Digests are added up, so that neither the order of the slots nor that of the threads shows in them.
struct SurveySoldiers {
  struct Result {
    std::uint64_t digest = 0;
  };
  const Soldier* soldiers;

  WARFIELD_RULE Result operator()(std::uint32_t slot) const {
    const Soldier s = soldiers[slot];
    if (!s.alive()) return {};
    const auto pair = [](std::uint64_t high, std::uint64_t low) { return high << 16 | low; };
    return {hash_with(scramble(pair(pair(s.id, s.x), s.y)),
                      pair(pair(pair(s.health, s.kind << 8 | s.faction), s.march), s.reload))};
  }
  WARFIELD_RULE static Result merge(Result a, Result b) { return {a.digest + b.digest}; }
};

struct SurveyTerritory {
  struct Result {
    std::uint64_t digest = 0;
    std::uint32_t cells[kMaxFactions] = {};
  };
  View<const std::uint8_t> territory;

  WARFIELD_RULE Result operator()(std::uint32_t index) const {
    const int owner = territory[cell_at(territory.size, index)];
    Result result;
    if (owner >= kMaxFactions) return result;
    result.digest = hash_with(index, owner);
    // Indexing by `owner` would move the counts out of a GPU's registers.
    for (int faction = 0; faction < kMaxFactions; ++faction) result.cells[faction] = faction == owner ? 1 : 0;
    return result;
  }
  WARFIELD_RULE static Result merge(Result a, const Result& b) {
    a.digest += b.digest;
    for (int faction = 0; faction < kMaxFactions; ++faction) a.cells[faction] += b.cells[faction];
    return a;
  }
};

}  // namespace wf::kernels
