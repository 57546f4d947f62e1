// The cells that a unit can get to soon, and its first step to one of them.
#pragma once

#include "kernels/rules/battle/battle_view.hpp"

namespace wf::kernels {

/// How many steps ahead a unit looks.
inline constexpr int kHorizon = 6;

/// Ranks offsets that are otherwise equal: the shorter walk first, then by a random draw. No two get the same rank.
WARFIELD_RULE std::uint64_t rank_of(Cell offset, int walk, std::uint64_t tie_break) {
  const auto place = static_cast<std::uint64_t>((offset.y + CellMask::kCentre) * 16 + offset.x + CellMask::kCentre);
  return static_cast<std::uint64_t>(walk) << 48 | scramble(tie_break + place) >> 24 << 8 | place;
}

class LocalSearch {
 public:
  WARFIELD_RULE LocalSearch(const BattleView& battle, const UnitState& self)
      : open_(battle.open_cells_of(battle.kinds[self.kind]).around(self.cell(), OccupancyBits::kOpen)),
        free_(open_ & ~battle.occupancy.units_around(self.cell())),
        next_(CellMask::only({}).neighbours(open_) & free_) {}

  WARFIELD_RULE CellMask open() const { return open_; }
  WARFIELD_RULE bool surrounded() const { return !next_.any(); }

  /// The cells reachable within `kHorizon` steps over free cells.
  WARFIELD_RULE CellMask reachable() const {
    CellMask all = next_;
    CellMask ring = next_;
    for (int steps = 1; steps < kHorizon && ring.any(); ++steps) {
      ring = ring.neighbours(open_) & free_ & ~all;
      all = all | ring;
    }
    return all;
  }

  /// The straightest first step of a shortest way to a reachable cell.
  WARFIELD_RULE Direction step_towards(Cell offset, std::uint64_t tie_break) const {
    CellMask ring = CellMask::only(offset);
    while (!(ring & next_).any()) ring = ring.neighbours(open_) & free_;
    ring = ring & next_;
    Direction best = kNoDirection;
    std::uint64_t best_rank = UINT64_MAX;
    for (Direction direction = 0; direction < kDirections; ++direction) {
      const Cell step = step_of(direction);
      if (!ring.has(step)) continue;
      const std::uint64_t rank = rank_of(step, walk_length(step) + walk_length(offset - step), tie_break);
      if (rank < best_rank) {
        best = direction;
        best_rank = rank;
      }
    }
    return best;
  }

 private:
  CellMask open_;
  CellMask free_;
  CellMask next_;
};

}  // namespace wf::kernels
