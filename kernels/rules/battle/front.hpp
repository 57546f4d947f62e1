// The front: the squares of the map in which a faction's influence can matter to a unit. Those are the squares near its
// enemies, and near those of its own units that have no flow field to follow and so look for their friends.
#pragma once

#include "kernels/rules/battle/battle_view.hpp"

namespace wf::kernels {

/// What stands in a square, or near it.
struct Presence {
  std::uint8_t factions;  ///< A bit for each, as in the next.
  std::uint8_t idle;      ///< Factions with a unit that has no field to follow.

  WARFIELD_RULE friend Presence operator|(Presence a, Presence b) {
    return {static_cast<std::uint8_t>(a.factions | b.factions), static_cast<std::uint8_t>(a.idle | b.idle)};
  }
};

struct FrontSquares {
  static constexpr int kSide = 2 * OccupancyBits::kBlock;

  Size count;

  static FrontSquares of(Size map) { return {{divide_up(map.width, kSide), divide_up(map.height, kSide)}}; }
  WARFIELD_RULE int index_of(Cell at) const { return at.y / kSide * count.width + at.x / kSide; }
  WARFIELD_RULE Cell corner_of(std::uint32_t index) const {
    const Cell square = cell_at(count, index);
    return {square.x * kSide, square.y * kSide};
  }
};

/// An index is a slot. It marks a unit whatever its order is, since that may end at any tick.
struct MarkIdleUnits {
  /// A unit at this distance is still far more than a few steps from a cell that is too far to have one.
  static constexpr Distance kNearlyTooFar = kMaxDistance / 2;

  BattleView battle;
  FrontSquares squares;
  std::uint32_t* idle;  ///< By square: a bit for each faction.

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const UnitState& unit = battle.units[slot];
    const FactionView& faction = battle.faction_of(unit);
    if (!unit.alive() || !faction.ai || battle.kinds[unit.kind].move_ticks == 0) return;
    const auto leads = [&](const FlowTarget& flow) {
      return flow.distances != nullptr && flow.distances[battle.terrain.index(unit.cell())] < kNearlyTooFar;
    };
    if (!faction.takes_ground && leads(faction.march) && (!unit.in_group() || leads(battle.groups[unit.group()])))
      return;
    atomic_or(idle[squares.index_of(unit.cell())], 1U << unit.faction);
  }
};

/// An index is a square.
struct FindPresence {
  OccupancyBits occupancy;
  FrontSquares squares;
  const std::uint32_t* idle;  ///< May be null.
  Presence* presence;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    constexpr int kBlock = OccupancyBits::kBlock;
    const Cell corner = squares.corner_of(index);
    unsigned factions = 0;
    for (int faction = 0; faction < occupancy.faction_count; ++faction) {
      const auto bits = [&](Cell block) { return occupancy.block_at(corner + block)[faction]; };
      const std::uint64_t units = bits({0, 0}) | bits({kBlock, 0}) | bits({0, kBlock}) | bits({kBlock, kBlock});
      factions |= static_cast<unsigned>(units != 0) << faction;
    }
    presence[index] = {static_cast<std::uint8_t>(factions),
                       static_cast<std::uint8_t>(idle != nullptr ? idle[index] : 0)};
  }
};

/// An index is a square. It gathers what stands within `reach` squares along its row.
struct WidenPresence {
  FrontSquares squares;
  int reach;
  const Presence* presence;
  Presence* along_rows;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const int x = cell_at(squares.count, index).x;
    Presence near{};
    for (int dx = max(-reach, -x); dx <= min(reach, squares.count.width - 1 - x); ++dx)
      near = near | presence[index + dx];
    along_rows[index] = near;
  }
};

/// An index is a square. For each faction on whose front it lies, it leaves only the emplacements' influence,
/// and lists the sources.
struct PrepareFront {
  /// Where a faction's sources go.
  struct List {
    Source* sources;
    int room;
  };

  BattleView battle;
  FrontSquares squares;
  int reach;
  const Presence* along_rows;
  std::uint8_t*
      written;  ///< By square: a bit for each faction whose influence there may be more than its emplacements'.
  Influence* layers[kMaxFactions];
  const Influence* emplaced[kMaxFactions];  ///< Null for a faction with no emplacements.
  List lists[kMaxFactions];
  std::int32_t* counts;  ///< By faction. One that is above its list's room means that the list is of no use.

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const int y = cell_at(squares.count, index).y;
    Presence near{};
    for (int dy = max(-reach, -y); dy <= min(reach, squares.count.height - 1 - y); ++dy) {
      near = near | along_rows[index + dy * squares.count.width];
    }
    if ((near.factions | near.idle) == 0) return;
    unsigned still_written = written[index];
    for (int faction = 0; faction < battle.occupancy.faction_count; ++faction) {
      const unsigned bit = 1U << faction;
      if ((near.factions & ~battle.occupancy.team_of(faction)) == 0 && (near.idle & bit) == 0) continue;
      if ((still_written & bit) != 0) reset(faction, squares.corner_of(index));
      still_written &= ~bit;
      if ((near.factions & bit) != 0) list_sources(faction, squares.corner_of(index));
    }
    written[index] = static_cast<std::uint8_t>(still_written | near.factions);
  }

 private:
  /// The last squares reach into the layer's margin, which holds zeros anyway.
  WARFIELD_RULE void reset(int faction, Cell corner) const {
    constexpr int kSide = FrontSquares::kSide;
    Influence* const layer = layers[faction];
    const Influence* const kept = emplaced[faction];
    for (int y = 0, row = battle.terrain.index(corner); y < kSide; ++y, row += battle.terrain.pitch) {
      if (kept == nullptr) {
        WARFIELD_UNROLL for (int x = 0; x < kSide; ++x) layer[row + x] = 0;
      } else {
        WARFIELD_UNROLL for (int x = 0; x < kSide; ++x) layer[row + x] = kept[row + x];
      }
    }
  }

  WARFIELD_RULE void list_sources(int faction, Cell corner) const {
    const Window cells = Window::of({corner, {FrontSquares::kSide, FrontSquares::kSide}});
    const int units = battle.occupancy.count(cells, faction);
    if (units == 0) return;
    int place = atomicAdd(&counts[faction], units);
    if (place + units > lists[faction].room) return;
    battle.occupancy.for_each_unit(
        faction, cells, [&](Cell at) { lists[faction].sources[place++] = battle.sources[battle.occupants[at]]; });
  }
};

}  // namespace wf::kernels
