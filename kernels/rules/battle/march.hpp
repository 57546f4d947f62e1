// Following a flow field through a crowd: downhill if a cell is free, else round the others, else through a friend.
#pragma once

#include "kernels/rules/battle/surroundings.hpp"

namespace wf::kernels {

/// A bit for each direction whose neighbour passes `test(index)`. It has no branch, which a crowd would mispredict.
template <class Test>
WARFIELD_RULE unsigned neighbours_where(View<const Cost> terrain, Cell at, Test test) {
  unsigned directions = 0;
  WARFIELD_UNROLL for (Direction direction = 0; direction < kDirections; ++direction) {
    directions |= static_cast<unsigned>(test(terrain.index(at + step_of(direction)))) << direction;
  }
  return directions;
}

template <class Height>
WARFIELD_RULE unsigned lower_neighbours(View<const Cost> terrain, Cell at, Height height) {
  const auto here = height(terrain.index(at));
  return neighbours_where(terrain, at, [&](int index) { return height(index) < here; });
}

/// Of a set of directions, the step with the least `height(index)` plus step cost. Ties go to the first, counting round
/// from where `lot` says, the way that it says.
template <class Height>
WARFIELD_RULE Direction best_step(View<const Cost> terrain, Cell at, unsigned directions, unsigned lot, Height height) {
  Direction best = kNoDirection;
  std::int64_t best_rank = INT64_MAX;
  for (; directions != 0; directions &= directions - 1) {
    const auto direction = static_cast<Direction>(lowest_bit(directions));
    const Distance step = step_cost(terrain, at, direction);
    const unsigned turn = ((lot & kDirections) != 0 ? direction - lot : lot - direction) % kDirections;
    const std::int64_t route = static_cast<std::int64_t>(height(terrain.index(at + step_of(direction)))) + step;
    const std::int64_t rank = step == kNoDistance ? INT64_MAX : route * kDirections + turn;
    best = rank < best_rank ? direction : best;
    best_rank = least(best_rank, rank);
  }
  return best;
}

/// The same for a unit, by chance, so that ties favour no direction.
template <class Height>
WARFIELD_RULE Direction best_step(const Board& board, const Soldier& self, unsigned directions, Height height) {
  if (directions == 0) return kNoDirection;
  const auto lot = static_cast<unsigned>(board.chance.draw(self.id, Purpose::step));
  return best_step(board.terrain, self.cell(), directions, lot, height);
}

WARFIELD_RULE unsigned free_neighbours(const Board& board, Cell at) {
  return neighbours_where(board.terrain, at, [&](int index) { return board.occupants.data[index] == kNoSlot; });
}

template <class Height>
WARFIELD_RULE Direction free_step_down(const Board& board, const Soldier& self, Height height) {
  const unsigned lower = lower_neighbours(board.terrain, self.cell(), height);
  return best_step(board, self, lower & free_neighbours(board, self.cell()), height);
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
  const auto height = [course](int index) { return course[index]; };
  unsigned yielding = 0;
  unsigned ahead = lower_neighbours(board.terrain, self.cell(), height) & ~free_neighbours(board, self.cell());
  for (; ahead != 0; ahead &= ahead - 1) {
    const int direction = lowest_bit(ahead);
    const std::uint32_t slot = board.occupants[self.cell() + step_of(static_cast<Direction>(direction))];
    yielding |= static_cast<unsigned>(yields(board, board.soldiers[slot], self, flees)) << direction;
  }
  return Intent::to_step(best_step(board, self, yielding, height), Intent::pushes);
}

}  // namespace wf::kernels
