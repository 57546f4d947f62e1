// A battle's state as the rules see it. Every pointer is to device memory.
#pragma once

#include "kernels/rules/battle/occupancy_bits.hpp"
#include "kernels/rules/battle/rng.hpp"
#include "kernels/rules/battle/unit_state.hpp"
#include "kernels/rules/blend.hpp"
#include "warfield/rules.hpp"

namespace wf::kernels {

inline constexpr std::uint8_t kUnowned = 255;

/// What a unit means to do in this tick.
struct alignas(8) Intent {
  enum Flag : std::uint8_t {
    strikes = 1,
    pushes = 2,  ///< The step is onto a friend, with whom it wants to change places.
    flees = 4,
    detours = 8,
  };
  std::uint32_t target = kNoUnit;
  std::int8_t aim_x = 0;
  std::int8_t aim_y = 0;
  Direction step = kNoDirection;
  std::uint8_t flags = 0;

  WARFIELD_RULE static Intent to_step(Direction step, std::uint8_t flags = 0) { return {kNoUnit, 0, 0, step, flags}; }
  WARFIELD_RULE bool steps() const { return step != kNoDirection; }
  WARFIELD_RULE bool has(Flag flag) const { return (flags & flag) != 0; }
};

/// The step that a unit has been granted.
struct GrantedStep {
  Direction step = kNoDirection;
  bool swaps = false;  ///< Another unit enters the cell that it leaves.
};

/// A faction's weights, in 256ths except for the caps and the percentage.
struct FixedWeights {
  std::int32_t support;
  std::int32_t friends;
  std::int32_t friend_cap;
  std::int32_t enemies;
  std::int32_t enemy_cap;
  std::int32_t free_ground;
  std::int32_t enemy_ground;
  std::int32_t near;
  std::int32_t attack;
  std::int32_t weakest;
  std::int32_t focus;
  std::int32_t flee_health;
};

/// A flow field to follow, and how.
struct FlowTarget {
  const Distance* distances = nullptr;  ///< Cell (0, 0), as of the last solve; null if there is nowhere to go.
  bool fights = true;                   ///< Whether its units stop for enemies in range.
  /// For a group: units within this Chebyshev distance of `end` have arrived, and their moves no longer keep the group
  /// active. If it is negative, none count as arrived.
  int gathering_radius = -1;
  Cell end{};
};

/// What a faction's units steer by.
struct FactionView {
  const Influence* influence;  ///< Cell (0, 0).
  FlowTarget march;
  const Distance* retreat;  ///< Leads to safe cells; null while no unit is badly hurt.
  FixedWeights weights;
  Cell objective;  ///< Off the map if there is none.
  bool ai;
  bool seeks_enemy;  ///< The march leads to the enemy's units.
  bool takes_ground;
};

/// The next move of a unit that has a unit order, as planned by the host.
struct OrderStep {
  std::uint32_t unit;
  std::uint32_t ordered_target = kNoUnit;
  Direction step = kNoDirection;
  bool may_push = false;
};

/// What happened in a tick, for the host. All but `fallen` are flags.
struct TickEvents {
  std::int32_t fallen[kMaxFactions];
  std::int32_t badly_hurt[kMaxFactions];
  std::int32_t on_objective[kMaxFactions];
  std::int32_t group_moved[kMaxGroups];
};

struct BattleView {
  View<const Cost> terrain;
  View<std::uint32_t> occupants;  ///< The slot of the unit on each cell, or `kNoSlot`.
  View<std::uint8_t> territory;   ///< A faction, or `kUnowned`.
  OccupancyBits occupancy;
  const KindStats* kinds;
  TickEvents* events;

  // By slot.
  UnitState* units;
  Source* sources;
  Intent* intents;
  GrantedStep* granted_steps;
  std::int32_t* hits;  ///< See `hits_on`.

  Rules rules;
  const FactionView* faction_views = nullptr;  ///< By faction.
  const FlowTarget* groups = nullptr;
  std::span<const OrderStep> order_steps{};  ///< By rising id.
  Rng rng{};

  /// A unit's accumulators for this tick: the damage taken, then the number of attackers from each faction.
  WARFIELD_RULE std::int32_t* hits_on(std::uint32_t slot) const { return hits + slot * (occupancy.faction_count + 1); }

  /// The influence of all other factions, at a `View::index`.
  WARFIELD_RULE std::int64_t threat(int faction, int index) const {
    std::int64_t sum = 0;
    for (int other = 0; other < occupancy.faction_count; ++other) {
      if (other != faction) sum += faction_views[other].influence[index];
    }
    return sum;
  }

  /// The step that the host has chosen for a unit, or an empty one.
  WARFIELD_RULE OrderStep order_step_of(const UnitState& unit) const {
    if (unit.order_kind != kUnitOrder) return {unit.id};
    std::size_t low = 0;
    for (std::size_t high = order_steps.size(); low < high;) {
      const std::size_t middle = (low + high) / 2;
      if (order_steps[middle].unit < unit.id) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < order_steps.size() && order_steps[low].unit == unit.id ? order_steps[low] : OrderStep{unit.id};
  }

  WARFIELD_RULE bool fleeing(const UnitState& unit) const { return unit.fleeing(rules.rally_ticks); }
  /// Whether it is hurt enough to flee, and has not rallied.
  WARFIELD_RULE bool badly_hurt(const UnitState& unit) const {
    return unit.health * 100 < faction_views[unit.faction].weights.flee_health * kinds[unit.kind].health &&
           unit.ticks_fleeing < rules.rally_ticks;
  }
};

}  // namespace wf::kernels
