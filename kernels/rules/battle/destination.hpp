// Where a unit goes that has a station or a post, or whose regiment is routing.
#pragma once

#include "kernels/rules/battle/marching.hpp"

namespace wf::kernels {

class DestinationChooser {
 public:
  WARFIELD_RULE DestinationChooser(const BattleView& battle, const UnitState& self, Station station)
      : battle_(battle), self_(self), regiment_(battle.regiments[station.regiment]), station_(station) {}

  /// `has_target` is whether it could strike from where it is.
  WARFIELD_RULE Destination in_formation(bool has_target) const {
    const Cell station = regiment_.frame.cell_of(station_.place());
    if (has_target) {
      // Those who shoot get to their stations first, so as not to halt the ranks behind them.
      const bool goes_on = !regiment_.fights || battle_.kinds[self_.kind].shoots();
      const bool tries = regiment_.gives_ground || station_.stuck < kStuckToStrike || is_time_to_follow(battle_);
      return goes_on && tries ? to_station(station) : Destination{};
    }
    if (const Destination d = to_enemy(station, regiment_.leash)) return d;
    if (const Destination d = to_shooter()) return d;
    return to_station(station);
  }

  /// For a unit that holds. One that has been halted leaves its post for no enemy. In a formation it has a station
  /// in place of a post, and stays where it is.
  WARFIELD_RULE Destination on_guard() const {
    const bool posted = battle_.keeps_post(self_) && regiment_.conduct == Conduct::scattered;
    if (self_.order_kind == kNoOrder) {
      if (const Destination d = to_shooter()) return d;
      if (const Destination d = posted ? to_help() : Destination{}) return d;
    }
    return posted && station_.place() != self_.cell() ? Destination{Type::post, station_.place()} : Destination{};
  }

  WARFIELD_RULE Destination away() const {
    const Fixed2 way = regiment_.frame.facing;
    return {Type::away, self_.cell() + Cell{way.x / 512, way.y / 512}};
  }

 private:
  using Type = Destination::Type;

  static constexpr int kStuckToStrike = 2;
  /// How far a unit goes from its post to help a friend.
  static constexpr int kPostLeash = 2;

  WARFIELD_RULE Destination to_station(Cell station) const {
    if (station == self_.cell()) return {};
    const View<const Cost> costs = battle_.costs_of(self_);
    const Guide& guide = regiment_.guide;
    if (!guide) {
      const Cell on_map{clamp(station.x, 0, costs.size.width - 1), clamp(station.y, 0, costs.size.height - 1)};
      return on_map == self_.cell() ? Destination{} : Destination{Type::station, on_map};
    }
    const Distance here = guide.at(self_.cell());
    if (can_reach_station(regiment_, costs, station) && (here <= guide.front || has_clear_way(costs, station))) {
      return {Type::station, station};
    }
    if (here == kNoDistance) return {Type::away, guide.goal};
    return here > guide.front ? Destination{Type::guide, guide.goal} : Destination{};
  }

  /// A short way need not be straight, since a unit finds its way round small things.
  WARFIELD_RULE bool has_clear_way(View<const Cost> costs, Cell station) const {
    if (walks_straight(costs, self_.cell(), station)) return true;
    return chebyshev(station - self_.cell()) < kHorizon && station_.stuck < kStuckToStrike &&
           regiment_.guide.is_direct(self_.cell());
  }

  /// The nearest of some enemies that are within a leash of `home`, if no wall is in the way.
  WARFIELD_RULE Destination to_nearest(CellMask enemies, Cell home, int leash) const {
    if (!enemies.any()) return {};
    const Cell enemy = self_.cell() + nearest_of(enemies, battle_.rng.draw(self_.id, Purpose::cell));
    const bool goes = chebyshev(enemy - home) <= leash + 1 && in_sight(battle_.costs_of(self_), self_.cell(), enemy);
    return goes ? Destination{Type::enemy, enemy} : Destination{};
  }

  WARFIELD_RULE bool fights_hand_to_hand() const {
    return battle_.kinds[self_.kind].damage > 0 && !battle_.kinds[self_.kind].shoots();
  }

  WARFIELD_RULE Destination to_enemy(Cell station, int leash) const {
    if (leash == 0 || !fights_hand_to_hand()) return {};
    const CellMask enemies = battle_.enemies_near(self_);
    if (!enemies.any()) return {};
    const Destination near = to_nearest(enemies, self_.cell(), max(leash, int{CellMask::kCentre}));
    if (!near || chebyshev(near.cell - station) <= leash + 1) return near;
    // A unit that has no station, or has fallen behind it, does not walk past an enemy who stands in its way.
    const Fixed2 facing = regiment_.frame.facing;
    const bool in_way = !can_reach_station(regiment_, battle_.costs_of(self_), station) ||
                        (along(station - self_.cell(), facing) > 0 && along(near.cell - self_.cell(), facing) >= 0);
    const bool stands = battle_.conduct_of(battle_.occupants[near.cell]) != Conduct::routing;
    return in_way && stands && chebyshev(near.cell - self_.cell()) <= leash + 1 ? near : Destination{};
  }

  WARFIELD_RULE Destination to_help() const {
    if (!fights_hand_to_hand()) return {};
    const CellMask enemies = battle_.enemies_near(self_);
    if (!enemies.any()) return {};
    return to_nearest(enemies & battle_.occupancy.around(self_.cell(), OccupancyBits::kUnderAttack), station_.place(),
                      kPostLeash);
  }

  WARFIELD_RULE Destination to_shooter() const {
    const int distance = chebyshev(regiment_.shooter - self_.cell());
    if (regiment_.answer_range == 0 || distance > regiment_.answer_range || battle_.kinds[self_.kind].damage == 0)
      return {};
    if (const Destination d = to_nearest(battle_.enemies_near(self_), regiment_.shooter, regiment_.answer_range))
      return d;
    const bool goes = distance > 1 && in_sight(battle_.costs_of(self_), self_.cell(), regiment_.shooter);
    return goes ? Destination{Type::enemy, regiment_.shooter} : Destination{};
  }

  const BattleView& battle_;
  const UnitState& self_;
  const RegimentView& regiment_;
  Station station_;
};

}  // namespace wf::kernels
