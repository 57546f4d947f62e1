// A battle's state as the rules see it. Every pointer is to device memory.
#pragma once

#include "kernels/rules/battle/occupancy_bits.hpp"
#include "kernels/rules/battle/regiment.hpp"
#include "kernels/rules/battle/rng.hpp"
#include "kernels/rules/battle/unit_state.hpp"
#include "kernels/rules/blend.hpp"
#include "kernels/rules/occluders.hpp"
#include "warfield/rules.hpp"

namespace wf::kernels {

inline constexpr std::uint8_t kUnowned = 255;

/// What a team knows of a cell, with fog. Other values count the team's looks since it last saw the cell empty.
inline constexpr std::uint8_t kSeenEmpty = 0;
inline constexpr std::uint8_t kUnexplored = 253;
inline constexpr std::uint8_t kEnemyRemembered = 254;
inline constexpr std::uint8_t kEnemySeen = 255;
WARFIELD_RULE bool is_in_view(std::uint8_t known) { return known == kSeenEmpty || known == kEnemySeen; }

/// The height of a unit's eyes, in the unit of the elevation.
inline constexpr int kEyeHeight = 2;

/// What a unit means to do in this tick.
struct alignas(8) Intent {
  enum Flag : std::uint8_t {
    strikes = 1,
    pushes = 2,  ///< The step is onto a friend, with whom it wants to change places.
    flees = 4,
    detours = 8,
    follows = 16,        ///< The step is onto a friend, and is made only if that one steps away.
    trades = 32,         ///< The step names a comrade, with whom it wants to change stations. Neither moves.
    waits = 64,          ///< It would move on if it could.
    crosses = 128,       ///< It has no step, but takes the link that ends on the packed cell in `target`.
    by_action = pushes,  ///< With `crosses`, which never pushes: the link is taken on a direct action.
  };
  std::uint32_t target = kNoUnit;
  std::int8_t aim_x = 0;
  std::int8_t aim_y = 0;
  Direction step = kNoDirection;
  std::uint8_t flags = 0;

  WARFIELD_RULE static Intent to_step(Direction step, std::uint8_t flags = 0) { return {kNoUnit, 0, 0, step, flags}; }
  WARFIELD_RULE static Intent to_cross(Cell end, std::uint8_t flags = 0) {
    return {pack_cell(end), 0, 0, kNoDirection, static_cast<std::uint8_t>(crosses | flags)};
  }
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
  bool holds;                     ///< Its units do not seek the enemy: it is a player's, or its stance is `hold`.
  const std::uint8_t* knowledge;  ///< Cell (0, 0) of what its team knows; null without fog.
};

/// The next move of a unit that has a unit order, as planned by the host.
struct OrderStep {
  std::uint32_t unit;
  std::uint32_t ordered_target = kNoUnit;
  Direction step = kNoDirection;
  bool may_push = false;
  bool crosses = false;  ///< In place of a step, it takes the link that ends on `link_end`.
  Cell link_end{};
};

/// What happened in a tick, for the host. All after `fallen` are flags.
struct TickEvents {
  std::int32_t blows;
  std::int32_t casualties;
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
  // This tick's, in an order that depends on the threads. `events` counts them. They are null between ticks.
  Blow* blows;
  Casualty* casualties;

  // By slot.
  UnitState* units;
  Source* sources;
  Intent* intents;
  GrantedStep* granted_steps;
  std::int32_t* hits;  ///< See `hits_on`.

  Rules rules;
  Occluders occluders{};
  bool ends_by_collapse = false;
  const FactionView* faction_views = nullptr;  ///< By mover, then faction. Movers differ only in their flow fields.
  const FlowTarget* groups = nullptr;
  std::span<const OrderStep> order_steps{};  ///< By rising id.
  Rng rng{};

  // These are null in a battle with no regiments.
  Station* stations = nullptr;  ///< By slot.
  const RegimentView* regiments = nullptr;
  RegimentTally* tallies = nullptr;

  /// A unit's accumulators for this tick: the damage taken, then the number of attackers from each faction. With
  /// regiments, `hardest_blow_on` and `follower_of` come after them.
  WARFIELD_RULE static int hit_words(int factions, bool regiments) { return factions + (regiments ? 3 : 1); }
  WARFIELD_RULE std::int32_t* hits_on(std::uint32_t slot) const {
    return hits + slot * hit_words(occupancy.faction_count, stations != nullptr);
  }
  WARFIELD_RULE bool any_hits(const std::int32_t* of_unit) const {
    std::int32_t any = of_unit[1] | of_unit[occupancy.faction_count];
    for (int faction = 2; faction < occupancy.faction_count; ++faction) any |= of_unit[faction];
    return any != 0;
  }
  /// A rank, with the regiment that dealt the blow in its low 16 bits.
  WARFIELD_RULE std::int32_t& hardest_blow_on(std::uint32_t slot) const {
    return hits_on(slot)[occupancy.faction_count + 1];
  }
  /// A rank above 0, with the step of the friend that is first to follow this unit in its low 3 bits.
  WARFIELD_RULE std::int32_t& follower_of(std::uint32_t slot) const {
    return hits_on(slot)[occupancy.faction_count + 2];
  }

  /// A unit's faction, with the flow fields of its mover.
  WARFIELD_RULE const FactionView& faction_of(const UnitState& unit) const {
    return faction_views[kinds[unit.kind].mover * occupancy.faction_count + unit.faction];
  }
  WARFIELD_RULE View<const Cost> costs_of(const UnitState& unit) const {
    return {kinds[unit.kind].costs, terrain.size, terrain.pitch};
  }
  /// A flow field as `Links::first_within` takes it, which serves the solvers too. The battle's rules never write one.
  WARFIELD_RULE View<Distance> layer(const Distance* field) const {
    return {const_cast<Distance*>(field), terrain.size, terrain.pitch};
  }
  WARFIELD_RULE OccupancyBits open_cells_of(const KindStats& kind) const {
    return kind.mover == 0 ? occupancy : OccupancyBits{kind.open_cells, occupancy.blocks_across, 0};
  }

  WARFIELD_RULE Conduct conduct_of(std::uint32_t slot) const {
    return stations != nullptr ? regiments[stations[slot].regiment].conduct : Conduct::scattered;
  }
  /// Whether a unit that is in no formation stays on its post, and goes back to it.
  WARFIELD_RULE bool keeps_post(const UnitState& unit) const {
    const FactionView& faction = faction_of(unit);
    return rules.keep_posts && (unit.order_kind == kHalt ||
                                (unit.order_kind == kNoOrder && faction.holds && faction.march.distances == nullptr));
  }

  /// Whether the unit in a slot, in a battle with regiments, is away from its post or its station.
  WARFIELD_RULE bool is_astray(std::uint32_t slot) const {
    const RegimentView& regiment = regiments[stations[slot].regiment];
    const Cell place = stations[slot].place();
    return (regiment.conduct == Conduct::formed ? regiment.frame.cell_of(place) : place) != units[slot].cell();
  }

  /// Whether a faction marches on the unit in a slot. It leaves those who rout, where a collapse can end the battle.
  WARFIELD_RULE bool is_sought_by(std::uint32_t slot, int faction) const {
    return units[slot].alive() && !occupancy.friends(faction, units[slot].faction) &&
           (!ends_by_collapse || conduct_of(slot) != Conduct::routing);
  }

  /// Whether a faction's team saw a cell at its last look.
  WARFIELD_RULE bool in_view(int faction, Cell at) const {
    const std::uint8_t* knowledge = faction_views[faction].knowledge;
    return knowledge == nullptr || is_in_view(knowledge[terrain.index(at)]);
  }

  /// The enemies that a unit notices round it.
  WARFIELD_RULE CellMask enemies_near(const UnitState& unit) const {
    CellMask enemies = occupancy.enemies_around(unit.cell(), unit.faction);
    if (rules.symmetric) enemies = enemies & CellMask::centred();
    if (!rules.fog) return enemies;
    for (CellMask rest = enemies; rest.any();) {
      const Cell offset = rest.take();
      if (!in_view(unit.faction, unit.cell() + offset)) enemies = enemies & ~CellMask::only(offset);
    }
    return enemies;
  }

  /// The influence of all of a faction's enemies, at a `View::index`.
  WARFIELD_RULE std::int64_t threat(int faction, int index) const {
    std::int64_t sum = 0;
    for (int other = 0; other < occupancy.faction_count; ++other) {
      if (!occupancy.friends(faction, other)) sum += faction_views[other].influence[index];
    }
    return sum;
  }

  /// The same for the faction and its allies.
  WARFIELD_RULE std::int64_t support(int faction, int index) const {
    std::int64_t sum = 0;
    for (int other = 0; other < occupancy.faction_count; ++other) {
      if (occupancy.friends(faction, other)) sum += faction_views[other].influence[index];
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
