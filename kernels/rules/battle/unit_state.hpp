// A unit as the rules see it.
#pragma once

#include "kernels/rules/falloff.hpp"
#include "kernels/rules/links.hpp"
#include "kernels/rules/sources.hpp"
#include "warfield/units.hpp"

namespace wf::kernels {

/// Movement time is counted in 16ths of a tick, so that a diagonal step takes its true share.
inline constexpr int kTimeUnitsPerTick = 16;

inline constexpr std::uint32_t kNoSlot = 0xFFFFFFFF;
using wf::kNoUnit;

struct KindStats {
  int health;
  int damage;
  int armour;
  int range;
  int move_ticks;
  int reload_ticks;
  Source influence;  ///< Its `cell` is unused.
  Falloff falloff;   ///< Of `influence`.
  int charge = 0;
  int sight = 0;
  const std::int16_t* bonus = nullptr;  ///< By the kind of the target; null if it has none.
  // Its mover. Mover 0 has the terrain's own costs.
  int mover = 0;
  const Cost* costs = nullptr;          ///< Cell (0, 0).
  std::uint64_t* open_cells = nullptr;  ///< Unless it is mover 0: the words of `OccupancyBits` with no factions.
  Links links{};

  WARFIELD_RULE bool shoots() const { return range > 1; }
  /// Whether it never moves and reaches so far that its influence is better kept than spread again.
  WARFIELD_RULE bool is_emplacement() const { return move_ticks == 0 && class_of(influence) == WindowClass::huge; }
  WARFIELD_RULE Source influence_at(Cell at) const {
    Source source = influence;
    source.cell = at;
    return source;
  }

  /// How long a step of that cost takes, in 16ths of a tick.
  WARFIELD_RULE std::uint32_t step_time(Distance step) const {
    const std::uint64_t effort = std::uint64_t{step} * move_ticks * kTimeUnitsPerTick;
    return static_cast<std::uint32_t>(min<std::uint64_t>((effort + kCellDistance / 2) / kCellDistance, UINT16_MAX));
  }
};

/// What a unit has been told to do. Saves and hashes hold these numbers.
using OrderKind = std::uint8_t;
inline constexpr OrderKind kNoOrder = 0;  ///< The AI's units follow their stance, and a player's stand.
inline constexpr OrderKind kHalt = 1;
inline constexpr OrderKind kUnitOrder = 2;   ///< The host plans its path and supplies each step.
inline constexpr OrderKind kFirstGroup = 3;  ///< Group n is `kFirstGroup + n`.
inline constexpr int kMaxGroups = 32;

constexpr OrderKind order_kind_of_group(int group) { return static_cast<OrderKind>(kFirstGroup + group); }

constexpr bool is_action(UnitAction action) { return action < kUnitActions || action == kNoAction; }

/// A unit, in a slot of the unit table. Sorting the table changes the slots, so no rule's outcome may depend on one.
struct alignas(16) UnitState {
  std::uint32_t id = 0;
  std::int16_t x = 0;
  std::int16_t y = 0;
  std::int16_t health = 0;  ///< 0 once it is dead.
  std::uint8_t kind = 0;
  std::uint8_t faction = 0;
  std::uint16_t step_time_left = 0;  ///< What is left of its last step.
  std::uint16_t reload = 0;          ///< Ticks until it can attack again; at 0 or 1 it can in the next tick.

  std::uint32_t attackers = 0;     ///< Four bits per faction: how many attacked it in the last tick, up to 15.
  std::uint32_t target = kNoUnit;  ///< Whom it attacked in the last tick. Reloading counts.
  std::int8_t aim_x = 0;           ///< The offset of its last attack.
  std::int8_t aim_y = 0;
  std::uint16_t ticks_fleeing = 0;  ///< Ticks since it first fled, until it rallies.
  OrderKind order_kind = kNoOrder;
  Direction last_step = kNoDirection;  ///< The step that it was making in the last tick.
  bool detours = false;                ///< It is on its way round others, so the next step need not lead downhill.
  UnitAction action = kNoAction;       ///< What it has been given for the next tick.

  WARFIELD_RULE Cell cell() const { return {x, y}; }
  WARFIELD_RULE Cell aim() const { return {x + aim_x, y + aim_y}; }
  WARFIELD_RULE bool alive() const { return health > 0; }
  WARFIELD_RULE bool in_group() const { return order_kind >= kFirstGroup; }
  WARFIELD_RULE int group() const { return order_kind - kFirstGroup; }
  WARFIELD_RULE bool arrived() const { return step_time_left < kTimeUnitsPerTick; }
  WARFIELD_RULE bool fleeing(int rally_ticks) const { return ticks_fleeing > 0 && ticks_fleeing < rally_ticks; }
  /// Whether it decides in the next tick.
  WARFIELD_RULE bool ready() const { return all_of(arrived(), reload <= 1); }
  /// `routs` is whether its regiment does.
  WARFIELD_RULE Activity activity(int rally_ticks, bool routs) const {
    if (routs || fleeing(rally_ticks)) return Activity::fleeing;
    if (in_group()) return Activity::in_group;
    return order_kind == kUnitOrder ? Activity::on_errand : order_kind == kHalt ? Activity::halted : Activity::free;
  }

  /// How many friends of `other`, not counting `other` itself, are attacking this unit.
  WARFIELD_RULE int attackers_besides(const UnitState& other) const {
    return static_cast<int>(attackers >> 4 * other.faction & 15) - (other.target == id ? 1 : 0);
  }
};

/// Finds a unit's slot from its id. It is a hash table with a chain of slots for each bucket. Ids are handed out in
/// turn, so their low bits spread them evenly.
struct IdIndex {
  std::uint32_t* buckets;  ///< The first slot of each chain, or `kNoSlot`.
  std::uint32_t* next;     ///< By slot.
  std::uint32_t mask;      ///< The number of buckets, a power of two, less one.

  /// The order within a chain depends on the threads, but no lookup does.
  WARFIELD_RULE void insert(std::uint32_t id, std::uint32_t slot) const {
    next[slot] = atomicExch(&buckets[id & mask], slot);
  }

  /// `kNoSlot` if no slot holds that id.
  WARFIELD_RULE std::uint32_t slot_of(std::uint32_t id, const UnitState* units) const {
    std::uint32_t slot = buckets[id & mask];
    while (slot != kNoSlot && units[slot].id != id) slot = next[slot];
    return slot;
  }
};

}  // namespace wf::kernels
