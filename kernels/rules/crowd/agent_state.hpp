// An agent as the rules see it.
#pragma once

#include "kernels/rules/battle/rng.hpp"
#include "kernels/rules/fixed_point.hpp"
#include "warfield/agents.hpp"

namespace wf::kernels {

/// Radii, and all lengths between neighbours, are coarse: they have 1024 to a cell, so that their squares fit 32 bits.
inline constexpr int kCoarseBits = 10;
inline constexpr int kCoarseCell = 1 << kCoarseBits;
inline constexpr int kCoarseShift = kCellBits - kCoarseBits;

inline constexpr int kGroupBits = 20;
inline constexpr std::uint32_t kNoGroup = 0;

/// Saves hold these values, so a new one goes last.
enum class AgentOrder : std::uint8_t { stop, hold, field, path, point, drive, removed };

/// Agents with one goal are a group: they settle round it together.
WARFIELD_RULE std::uint32_t group_of(std::uint64_t goal_hash) {
  return max(static_cast<std::uint32_t>(goal_hash >> (64 - kGroupBits)), 1U);
}

WARFIELD_RULE std::uint64_t bits_of(Fixed2 vector) {
  return std::uint64_t{static_cast<std::uint32_t>(vector.x)} << 32 | static_cast<std::uint32_t>(vector.y);
}

WARFIELD_RULE std::uint32_t group_of(Fixed2 goal) { return group_of(hash_with(0, bits_of(goal))); }

/// A crowd keeps these in one array, by rising id. A save holds them as they are.
struct alignas(16) AgentState {
  enum Flag : std::uint8_t {
    flying = 1,
    in_new_cell = 2,  ///< What depends on its cell must be found again.
    near_wall = 4,
    half_cells = 8,  ///< Its route's cells lie half a cell off the map's.
    near_goal = 16,  ///< It is within a few radii of its goal.
    coincides = 32,  ///< Within a step: another agent has the same centre.
  };

  /// The top bits of the flags count how many more times it walks back to its point. With no limit, agents whose points
  /// are close could displace each other for ever.
  static constexpr int kOneReturn = 64;
  static constexpr int kReturns = 3 * kOneReturn;

  Fixed2 position{};
  Fixed2 velocity{};
  /// Its point, or the velocity it is driven at. On a path, the index of its waypoint and the path's hash.
  Fixed2 target{};
  std::int16_t heading_x = 0;  ///< The unit vector of its way, or of the step aside that it is taking.
  std::int16_t heading_y = 0;
  AgentId id = 0;
  std::uint32_t group = kNoGroup;
  std::uint32_t route = 0;  ///< The slot of its field or path.
  int speed = 0;
  int acceleration = 0;      ///< As it was given, so perhaps 0.
  int wanted_speed = 0;      ///< Less than its top speed where its way soon ends or turns.
  std::uint16_t radius = 0;  ///< Coarse.
  std::uint8_t priority = 0;
  std::uint8_t team = 0;
  AgentOrder order = AgentOrder::stop;
  AgentStatus status = AgentStatus::idle;
  std::uint8_t flags = in_new_cell;
  std::uint8_t held = 0;     ///< Rises with each step of little headway, and falls with each other.
  std::uint8_t blocked = 0;  ///< The same, while opposers or its settled group are in the way.
  std::uint8_t passing = 0;  ///< For this many steps more, it squeezes through opposers.
  std::int8_t lean =
      0;  ///< Two turns of its heading to the right: see `kRightAngle`. The first passes; the second is kept.
  std::int8_t detour = 0;

  WARFIELD_RULE bool has(Flag flag) const { return (flags & flag) != 0; }
  WARFIELD_RULE void set(Flag flag, bool on) { flags = static_cast<std::uint8_t>(on ? flags | flag : flags & ~flag); }
  WARFIELD_RULE bool removed() const { return order == AgentOrder::removed; }
  WARFIELD_RULE bool has_route() const { return order == AgentOrder::field || order == AgentOrder::path; }
  WARFIELD_RULE bool under_way() const { return status >= AgentStatus::moving && status <= AgentStatus::squeezing; }
  WARFIELD_RULE int actual_acceleration() const { return acceleration != 0 ? acceleration : (speed + 1) / 2; }
  WARFIELD_RULE Fixed2 coarse_position() const { return {position.x >> kCoarseShift, position.y >> kCoarseShift}; }
  WARFIELD_RULE Fixed2 heading() const { return {heading_x, heading_y}; }

  WARFIELD_RULE void head(Fixed2 unit) {
    heading_x = static_cast<std::int16_t>(unit.x);
    heading_y = static_cast<std::int16_t>(unit.y);
  }

  WARFIELD_RULE void move_to(Fixed2 place) {
    const int crossed = (position.x ^ place.x) | (position.y ^ place.y);
    if (crossed >> (has(half_cells) ? kCellBits - 1 : kCellBits) != 0) flags |= in_new_cell;
    position = place;
  }

  /// Takes a status, and forgets how its way has gone so far.
  WARFIELD_RULE void become(AgentStatus next) {
    status = next;
    head({});
    held = blocked = passing = 0;
    lean = detour = 0;
  }

  /// Leaves out the id and the route's slot, which depend on the order of the calls.
  WARFIELD_RULE std::uint64_t hash() const {
    const auto word = [](int a, int b, int c, int d) { return (a & 255) | (b & 255) << 8 | (c & 255) << 16 | d << 24; };
    std::uint64_t sum = hash_with(hash_with(scramble(bits_of(position)), bits_of(velocity)), bits_of(target));
    sum = hash_with(hash_with(sum, bits_of(heading())), bits_of({speed, acceleration}));
    sum = hash_with(sum, bits_of({static_cast<int>(group), radius << 1 | (flags & flying)}));
    sum = hash_with(sum, bits_of({word(priority, team, static_cast<int>(order), static_cast<int>(status)),
                                  word(held, blocked, passing, lean)}));
    return hash_with(sum, bits_of({detour, flags & kReturns}));
  }
};
static_assert(sizeof(AgentState) == 64 && std::has_unique_object_representations_v<AgentState>);

}  // namespace wf::kernels
