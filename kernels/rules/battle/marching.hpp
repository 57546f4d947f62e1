// Going somewhere in company: to a station, a post or an enemy.
#pragma once

#include "kernels/rules/battle/movement.hpp"

namespace wf::kernels {

WARFIELD_RULE int squared_length(Cell offset) { return offset.x * offset.x + offset.y * offset.y; }

/// The step that is nearest in angle to an offset other than (0, 0).
WARFIELD_RULE Direction direction_towards(Cell offset) {
  // The tangent of 22.5 degrees is about 5 / 12.
  const int x = 12 * abs(offset.x) < 5 * abs(offset.y) ? 1 : offset.x < 0 ? 0 : 2;
  const int y = 12 * abs(offset.y) < 5 * abs(offset.x) ? 1 : offset.y < 0 ? 0 : 2;
  constexpr std::uint64_t kByRowAndColumn = 0x123004765;
  return static_cast<Direction>(kByRowAndColumn >> 4 * (3 * y + x) & 7);
}

/// Whether a unit in formation can go to a cell as its station.
WARFIELD_RULE bool can_reach_station(const RegimentView& regiment, View<const Cost> costs, Cell station) {
  return regiment.guide ? regiment.guide.is_direct(station) : costs.size.contains(station) && costs[station] != kWall;
}

/// Where a unit is going, and how.
struct Destination {
  enum class Type : std::uint8_t { none, station, post, enemy, guide, away };

  Type type = Type::none;
  Cell cell{};  ///< Unused for `guide`, which is its regiment's.

  WARFIELD_RULE explicit operator bool() const { return type != Type::none; }
};

/// Works out one unit's next step to a destination.
class Marcher {
 public:
  WARFIELD_RULE Marcher(const BattleView& battle, const UnitState& self, Station station, Destination to)
      : battle_(battle), self_(self), regiment_(battle.regiments[station.regiment]), station_(station), to_(to) {}

  /// The best step if it is free, or is about to be. Else any that brings it nearer, then through a friend, and then
  /// round whatever is in the way.
  WARFIELD_RULE Intent step() const {
    const Direction ahead = self_.detours ? kNoDirection : best_direction();
    const bool open = ahead != kNoDirection && step_cost(battle_.costs_of(self_), self_.cell(), ahead) != kNoDistance;
    const std::uint32_t slot = open ? battle_.occupants[self_.cell() + step_of(ahead)] : kNoSlot;
    if (open && slot == kNoSlot) return Intent::to_step(ahead);
    if (open) {
      if (gains_by_trade(slot)) return Intent::to_step(ahead, Intent::trades);
      if (is_marching(slot) && station_.stuck < kPatience) {
        return battle_.units[slot].ready() ? Intent::to_step(ahead, Intent::follows) : waiting();
      }
    }
    const bool last_step = open && to_.cell == self_.cell() + step_of(ahead) && to_.type != Destination::Type::enemy;
    const unsigned free = last_step ? 0 : free_neighbours(battle_, self_.cell());
    if (free != 0 && !self_.detours) {
      const Direction aside = lowest_step(free);
      if (aside != kNoDirection) return Intent::to_step(aside);
    }
    if (open && gives_way(slot) && may_push_now(battle_, self_)) return Intent::to_step(ahead, Intent::pushes);
    if (free != 0 && (!open || searches_now(battle_, self_))) {
      const Intent round = detour(battle_, self_, LocalSearch(battle_, self_), [this](Cell at) { return height(at); });
      if (round.steps()) return round;
    }
    return open && may_follow(battle_, slot, self_) ? Intent::to_step(ahead, Intent::follows) : waiting();
  }

 private:
  /// It waits behind a friend who is marching until it has been stuck for this long.
  static constexpr int kPatience = 3;
  /// It pushes a friend off that one's post only after this long.
  static constexpr int kPatienceAtPost = 16;

  WARFIELD_RULE static Intent waiting() { return Intent::to_step(kNoDirection, Intent::waits); }
  WARFIELD_RULE bool guided() const { return to_.type == Destination::Type::guide; }

  WARFIELD_RULE Distance height(Cell at) const {
    return guided() ? regiment_.guide.at(at) : static_cast<Distance>(squared_length(to_.cell - at));
  }

  WARFIELD_RULE Direction best_direction() const {
    return guided() ? lowest_step(UINT8_MAX) : direction_towards(to_.cell - self_.cell());
  }

  /// Of a set of directions, the open step that falls most steeply.
  WARFIELD_RULE Direction lowest_step(unsigned directions) const {
    const Distance here = height(self_.cell());
    const auto tie_break = static_cast<unsigned>(battle_.rng.draw(self_.id, Purpose::step));
    Direction best = kNoDirection;
    std::int64_t best_rank = 0;
    for (; directions != 0; directions &= directions - 1) {
      const auto direction = static_cast<Direction>(countr_zero(directions));
      const Distance there = height(self_.cell() + step_of(direction));
      if (there >= here || step_cost(battle_.costs_of(self_), self_.cell(), direction) == kNoDistance) continue;
      const std::int64_t fall = std::int64_t{here - there} * (is_diagonal(direction) ? kStraight : kDiagonal);
      const std::int64_t rank = fall * kDirections + turn_of(direction, tie_break);
      best = rank > best_rank ? direction : best;
      best_rank = max(best_rank, rank);
    }
    return best;
  }

  WARFIELD_RULE bool is_comrade(std::uint32_t slot) const {
    return battle_.stations[slot].regiment == station_.regiment && battle_.units[slot].order_kind == kNoOrder;
  }

  /// Whether a friend is off its station or post, in a regiment that is on the move.
  WARFIELD_RULE bool is_marching(std::uint32_t slot) const {
    const UnitState& other = battle_.units[slot];
    const Station theirs = battle_.stations[slot];
    if (!is_comrade(slot) || theirs.stuck >= kPatience || other.target != kNoUnit) return false;
    return regiment_.conduct == Conduct::routing || battle_.is_astray(slot);
  }

  /// Whether the squares of two comrades' ways would be less with each other's stations. Such trades untangle a
  /// formation, so that nobody has to get through it.
  WARFIELD_RULE bool gains_by_trade(std::uint32_t slot) const {
    if (to_.type != Destination::Type::station || !is_comrade(slot)) return false;
    const Cell theirs = regiment_.frame.cell_of(battle_.stations[slot].place());
    const Cell apart = battle_.units[slot].cell() - self_.cell();
    return (to_.cell.x - theirs.x) * apart.x + (to_.cell.y - theirs.y) * apart.y > 0;
  }

  WARFIELD_RULE bool gives_way(std::uint32_t slot) const {
    const UnitState& other = battle_.units[slot];
    if (regiment_.conduct == Conduct::routing) return yields(battle_, slot, self_, true);
    if (!can_swap(battle_, other, self_) || other.order_kind == kUnitOrder) return false;
    const Station theirs = battle_.stations[slot];
    const Conduct conduct = battle_.conduct_of(slot);
    if (conduct == Conduct::routing) return true;
    if (to_.type == Destination::Type::post) {
      return other.target == kNoUnit && station_.stuck >= (battle_.is_astray(slot) ? kPatience : kPatienceAtPost);
    }
    if (belongs_behind(battle_, other, self_)) return true;
    if (to_.type == Destination::Type::enemy || is_comrade(slot) || other.target != kNoUnit) return false;
    if (battle_.threat(self_.faction, battle_.terrain.index(other.cell())) > 0) {
      return belongs_behind(battle_, self_, other) && is_falling_back();
    }
    // A regiment passes through one that stands, or that is going another way.
    const Fixed2 their_way = battle_.regiments[theirs.regiment].frame.facing;
    return theirs.stuck == 0 || station_.stuck >= kPatienceAtPost || along(other.cell() - self_.cell(), their_way) <= 0;
  }

  WARFIELD_RULE bool is_falling_back() const {
    return !guided() && along(to_.cell - self_.cell(), regiment_.frame.facing) < 0;
  }

  const BattleView& battle_;
  const UnitState& self_;
  const RegimentView& regiment_;
  Station station_;
  Destination to_;
};

/// The offset of the nearest cell of a mask that is not empty. A random draw breaks ties.
WARFIELD_RULE Cell nearest_of(CellMask cells, std::uint64_t tie_break) {
  Cell best;
  std::uint64_t best_rank = UINT64_MAX;
  while (cells.any()) {
    const Cell offset = cells.take();
    const int walk = walk_length(offset);
    if (static_cast<std::uint64_t>(walk) > best_rank >> 48) continue;
    const std::uint64_t rank = rank_of(offset, walk, tie_break);
    best = rank < best_rank ? offset : best;
    best_rank = min(best_rank, rank);
  }
  return best;
}

}  // namespace wf::kernels
