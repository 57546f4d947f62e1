// The part of a battle's state that the host keeps. It is plain data, and all of it is saved.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "kernels/rules/battle/unit_state.hpp"
#include "warfield/battle.hpp"

namespace wf::detail {

/// Goes up with any change that would alter a battle. Saves and replays name theirs, and must go on being played by it.
inline constexpr std::uint32_t kRulesVersion = 1;

struct Account {
  std::uint64_t fallen = 0;
  int funds = 0;
  std::uint32_t summoned = 0;
  bool badly_hurt = false;  ///< One of its units is.
  bool retreats = false;    ///< It has a retreat field.
};

struct Group {
  bool active = false;
  int faction = 0;
  Cell to;
  bool fights = true;
  std::uint32_t size = 0;  ///< As it set out.
  int still_ticks = 0;
};

/// What one unit that the host leads is to do.
struct UnitOrder {
  enum class Aim : std::uint8_t { move, follow, attack };

  Aim aim = Aim::move;
  Cell to{};
  std::vector<UnitId> others{};  ///< The leader, or the attack list.
  std::vector<Cell> plan{};      ///< Backwards, so that it ends on the unit's cell.
  int blocked = 0;               ///< Tries at the next step that came to nothing.
};

struct HostState {
  std::int64_t tick = 0;
  UnitId next_id = 0;
  Ending ending = Ending::none;
  std::optional<int> winner;
  bool fields_due = true;  ///< They are solved before the next tick's decisions.
  std::array<Account, kMaxFactions> accounts;
  std::array<Group, kernels::kMaxGroups> groups;
  std::map<UnitId, UnitOrder> unit_orders;
  std::map<std::uint32_t, Cost> buried;  ///< The ground under built walls, by y x width + x.
  std::uint64_t edits = 0;               ///< A digest of the wall orders so far.
  std::vector<TimedOrder> schedule;      ///< Backwards, so that the next is last.
  std::vector<Refusal> refusals;
};

}  // namespace wf::detail
