// Looking into a battle. Nothing here writes to its state.
#pragma once

#include "kernels/rules/battle/decide.hpp"
#include "warfield/sights.hpp"

namespace wf::kernels {

/// One unit's potential for each block of a lens, row by row.
struct Explain {
  struct Entry {
    Wishes wishes;
    bool reachable;
  };
  Board board;
  Soldier self;
  Lens lens;
  std::uint32_t first;  ///< The block that index 0 stands for.
  Entry* entries;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Cell at = lens.cell_of(cell_at(lens.blocks(), first + index));
    if (board.terrain[at] == kWall) {
      entries[index] = {};
      return;
    }
    const Presence& presence = board.presence;
    Patch enemies = presence.enemies_around(at, self.faction);
    if (enemies.any()) enemies = enemies & Patch::only({}).neighbours(presence.around(at, Presence::kOpen));
    const bool supports = enemies.any() && supporting_cells(board, self, at, enemies, ~Patch{}).any();
    const Cell offset = at - self.cell();
    const bool reachable =
        king_moves(offset) <= kHorizon &&
        (offset == Cell{} ||
         Surroundings(board, self, presence.enemies_around(self.cell(), self.faction)).reachable().has(offset));
    entries[index] = {wishes_at(board, self, at, supports), reachable};
  }
};

/// What one unit would decide if it were ready now.
struct Foresee {
  Board board;
  Soldier self;
  Decision* decision;

  WARFIELD_RULE void operator()(std::uint32_t /*index*/) const { *decision = Decider(board, self).decide(); }
};

struct TakeSamples {
  Board board;
  Sample what;
  int faction;
  std::int32_t threat_weight;  ///< In 256ths.
  const Distance* distances;   ///< Null if the faction has no field.
  Lens lens;
  std::int32_t* values;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    values[index] = value_at(lens.cell_of(cell_at(lens.blocks(), index)));
  }

 private:
  WARFIELD_RULE std::int32_t value_at(Cell at) const {
    const int index = board.terrain.index(at);
    if (what == Sample::territory) return board.territory[at];
    if (what == Sample::influence) return board.guides[faction].influence[index];
    if (what == Sample::cost)
      return cost_with(board.terrain[at], threat_weight * board.threat(faction, index) >> kWeightBits);
    const Distance here = distances != nullptr ? distances[index] : kNoDistance;
    if (what == Sample::distance) return static_cast<std::int32_t>(here);
    if (here == kNoDistance) return kNoDirection;
    const auto height = [this](int cell) { return distances[cell]; };
    const Direction step =
        best_step(board.terrain, at, lower_neighbours(board.terrain, at, height), kDirections, height);
    return step == kNoDirection ? kArrived : step;
  }
};

struct CountCrowds {
  Presence presence;
  Lens lens;
  Crowd* crowds;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Cell block = cell_at(lens.blocks(), index);
    const Cell first{block.x * lens.stride, block.y * lens.stride};
    const Cell end{least(first.x + lens.stride, lens.area.size.width),
                   least(first.y + lens.stride, lens.area.size.height)};
    const Window window{lens.area.corner + first, lens.area.corner + end - Cell{1, 1}};
    Crowd crowd;
    int most = 0;
    for (int faction = 0; faction < presence.factions; ++faction) {
      const int count = presence.count(window, faction);
      crowd.count += count;
      if (count > most) crowd.faction = static_cast<std::uint8_t>(faction);
      most = greatest(most, count);
    }
    crowd.attacked = most > 0 && presence.count(window, Presence::kEngaged) > 0;
    crowds[index] = crowd;
  }
};

/// The unit on each cell of an area, or a record that is not alive.
struct CopyOccupants {
  Board board;
  Area area;
  Soldier* copies;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const std::uint32_t slot = board.occupants[area.corner + cell_at(area.size, index)];
    copies[index] = slot != kNoSlot ? board.soldiers[slot] : Soldier{};
  }
};

}  // namespace wf::kernels
