// A battle's state as the rules see it. Every pointer is to device memory.
#pragma once

#include "kernels/rules/battle/chance.hpp"
#include "kernels/rules/battle/presence.hpp"
#include "kernels/rules/battle/soldier.hpp"
#include "kernels/rules/blend.hpp"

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
struct Stride {
  Direction step = kNoDirection;
  bool swaps = false;  ///< Another unit enters the cell that it leaves.
};

/// A faction's weights, in 256ths but for the caps and the percentage.
struct Tastes {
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
struct Course {
  const Distance* distances = nullptr;  ///< Cell (0, 0), as of the last solve; null if there is nowhere to go.
  bool fights = true;                   ///< Whether its units stop for enemies in range.
  /// For a group: units within so many king's moves of this cell no longer keep it together. None do if it is negative.
  int gathered = -1;
  Cell end{};
};

/// What a faction's units steer by.
struct Guide {
  const Influence* influence;  ///< Cell (0, 0).
  Course march;
  const Distance* retreat;  ///< To safe ground; null while nobody is badly hurt.
  Tastes tastes;
  Cell objective;  ///< Off the map if there is none.
  bool ai;
  bool hunts;  ///< The march leads to the enemy's units.
  bool takes_ground;
};

/// The next move of a unit that the host leads.
struct ErrandStep {
  std::uint32_t unit;
  std::uint32_t quarry = kNoUnit;
  Direction step = kNoDirection;
  bool may_push = false;
};

/// What happened in a tick, for the host. All but `fallen` are flags.
struct Tidings {
  std::int32_t fallen[kMaxFactions];
  std::int32_t badly_hurt[kMaxFactions];
  std::int32_t on_objective[kMaxFactions];
  std::int32_t group_stirred[kMaxGroups];
};

struct Board {
  View<const Cost> terrain;
  View<std::uint32_t> occupants;  ///< The slot of the unit on each cell, or `kNoSlot`.
  View<std::uint8_t> territory;   ///< A faction, or `kUnowned`.
  Presence presence;
  const Kind* kinds;
  Tidings* tidings;

  // By slot.
  Soldier* soldiers;
  Source* sources;
  Intent* intents;
  Stride* strides;
  std::int32_t* blows;  ///< See `blows_on`.

  const Guide* guides = nullptr;  ///< By faction.
  const Course* groups = nullptr;
  const ErrandStep* errands = nullptr;  ///< By rising id.
  std::uint32_t errand_count = 0;
  int flank_bonus = 0;  ///< In percent.
  int rally_ticks = 0;
  Chance chance{};

  /// What piles up on a unit during a tick: the damage, and then its attackers by faction.
  WARFIELD_RULE std::int32_t* blows_on(std::uint32_t slot) const { return blows + slot * (presence.factions + 1); }

  /// The influence of all other factions, at a `View::index`.
  WARFIELD_RULE std::int64_t threat(int faction, int index) const {
    std::int64_t sum = 0;
    for (int other = 0; other < presence.factions; ++other) {
      if (other != faction) sum += guides[other].influence[index];
    }
    return sum;
  }

  WARFIELD_RULE bool fleeing(const Soldier& soldier) const { return soldier.fleeing(rally_ticks); }
  /// Whether it is hurt enough to flee, and has not rallied.
  WARFIELD_RULE bool badly_hurt(const Soldier& soldier) const {
    return soldier.health * 100 < guides[soldier.faction].tastes.flee_health * kinds[soldier.kind].health &&
           soldier.fright < rally_ticks;
  }
};

}  // namespace wf::kernels
