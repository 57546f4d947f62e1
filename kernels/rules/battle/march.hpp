// Following a flow field through a crowd: downhill if a cell is free, else round the others, else through a friend.
#pragma once

#include "kernels/rules/battle/surroundings.hpp"

namespace wf::kernels {

/// The step with the least `height(index)` plus step cost among those that lead lower and that `allows(cell)`.
/// `lot` picks where the search starts and which way it turns.
template <class Height, class Allows>
WARFIELD_RULE Direction step_down(View<const Cost> terrain, Cell at, unsigned lot, Height height, Allows allows) {
  const std::int64_t here = height(terrain.index(at));
  const auto turn = static_cast<unsigned>((lot & kDirections) != 0 ? 1 : kDirections - 1);
  Direction best = kNoDirection;
  std::int64_t best_route = INT64_MAX;
  for (unsigned i = 0; i < kDirections; ++i) {
    const auto direction = static_cast<Direction>((lot + i * turn) % kDirections);
    const Cell to = at + step_of(direction);
    const std::int64_t there = height(terrain.index(to));
    if (there >= here || !allows(to)) continue;
    const Distance step = step_cost(terrain, at, direction);
    if (step != kNoDistance && there + step < best_route) {
      best = direction;
      best_route = there + step;
    }
  }
  return best;
}

/// The same for a unit, by chance, so that ties favour no direction.
template <class Height, class Allows>
WARFIELD_RULE Direction step_down(const Board& board, const Soldier& self, Height height, Allows allows) {
  const auto lot = static_cast<unsigned>(board.chance.draw(self.id, Purpose::step));
  return step_down(board.terrain, self.cell(), lot, height, allows);
}

template <class Height>
WARFIELD_RULE Direction free_step_down(const Board& board, const Soldier& self, Height height) {
  return step_down(board, self, height, [&](Cell to) { return board.occupants[to] == kNoSlot; });
}

WARFIELD_RULE Direction free_step_along(const Board& board, const Soldier& self, const Distance* course) {
  return free_step_down(board, self, [course](int index) { return course[index]; });
}

/// Heads for the reachable cell that is furthest along the course, if any is further than the unit's own.
WARFIELD_RULE Intent detour(const Board& board, const Soldier& self, const Surroundings& surroundings,
                            const Distance* course) {
  const std::uint64_t lot = board.chance.draw(self.id, Purpose::cell);
  Cell best;
  Distance best_distance = course[board.terrain.index(self.cell())];
  std::uint64_t best_rank = 0;
  for (Patch cells = surroundings.reachable(); cells.any();) {
    const Cell offset = cells.take();
    const Distance distance = course[board.terrain.index(self.cell() + offset)];
    if (distance > best_distance) continue;
    const std::uint64_t rank = rank_of(offset, walk_length(offset), lot);
    if (distance == best_distance && rank > best_rank) continue;
    best = offset;
    best_distance = distance;
    best_rank = rank;
  }
  if (best == Cell{}) return {};
  const Direction step = surroundings.step_towards(best, lot);
  return Intent::to_step(step, step_of(step) == best ? 0 : Intent::detours);
}

/// Whether `other` changes places with a friend that it blocks. Units that want the same never do: it gains nothing.
WARFIELD_RULE bool yields(const Board& board, const Soldier& other, const Soldier& self, bool self_flees) {
  if (other.faction != self.faction || board.kinds[other.kind].move_ticks == 0 || !other.arrived()) return false;
  if (other.duty == kErrand || self.duty == kErrand) return self.duty == kErrand;
  if (board.fleeing(other) || self_flees) return board.fleeing(other) != self_flees;
  if (self.duty < kFirstGroup || other.duty < kFirstGroup) return self.duty >= kFirstGroup;
  const Distance* course = board.groups[other.duty - kFirstGroup].distances;
  return other.duty != self.duty &&
         course[board.terrain.index(self.cell())] < course[board.terrain.index(other.cell())];
}

/// A unit that is pushing cannot be pushed, so only half of those who could push do. That breaks up any queue.
WARFIELD_RULE bool dares_push(const Board& board, const Soldier& self) {
  return (board.chance.draw(self.id, Purpose::push) & 1) != 0;
}

WARFIELD_RULE Intent push_along(const Board& board, const Soldier& self, const Distance* course, bool flees) {
  if (!dares_push(board, self)) return {};
  const Direction step = step_down(
      board, self, [course](int index) { return course[index]; },
      [&](Cell to) {
        const std::uint32_t slot = board.occupants[to];
        return slot != kNoSlot && yields(board, board.soldiers[slot], self, flees);
      });
  return Intent::to_step(step, Intent::pushes);
}

}  // namespace wf::kernels
