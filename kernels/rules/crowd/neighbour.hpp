// What agents know of each other.
#pragma once

#include "kernels/rules/crowd/agent_state.hpp"

namespace wf::kernels {

/// The low bits of a rank. Of two agents of one priority, the one with the lower role gives way.
enum Role { kResting, kSteppingAside, kMoving, kHolding, kRoles };

WARFIELD_RULE int role_of(int rank) { return rank & (kRoles - 1); }

WARFIELD_RULE int rank_of(const AgentState& agent) {
  if (agent.order == AgentOrder::hold) return 256 * kRoles + kHolding;
  const bool heads = agent.heading() != Fixed2{};
  return agent.priority * kRoles + (!heads ? kResting : agent.under_way() ? kMoving : kSteppingAside);
}

/// A part of a heading, as neighbours see it. An agent rounds its own alike, so that two agree on whether they oppose.
WARFIELD_RULE int heading_byte(int part) { return part * 127 / kUnitLength; }

/// An agent as it stood at the start of a step, in four words, which a GPU loads at once.
struct alignas(16) Neighbour {
  int place = 0;     ///< The low halves of its coarse position. Neighbours are under 32 cells apart.
  int motion = 0;    ///< Its coarse velocity.
  int shape = 0;     ///< Its radius, and a byte for each part of its heading.
  int standing = 0;  ///< Its group, its rank, and whether it is passing.

  WARFIELD_RULE static int halves(int low, int high) { return (low & 0xFFFF) | high << 16; }
  WARFIELD_RULE static int low_half(int word) { return word << 16 >> 16; }

  WARFIELD_RULE static Neighbour of(const AgentState& agent) {
    const Fixed2 at = agent.coarse_position();
    const auto byte = [](int part) { return heading_byte(part) & 255; };
    const auto group = static_cast<int>(agent.status == AgentStatus::stranded ? kNoGroup : agent.group);
    return {halves(at.x, at.y), halves(agent.velocity.x / (1 << kCoarseShift), agent.velocity.y / (1 << kCoarseShift)),
            halves(agent.radius, byte(agent.heading_x) | byte(agent.heading_y) << 8),
            group << (32 - kGroupBits) | rank_of(agent) << 1 | (agent.passing != 0 ? 1 : 0)};
  }

  WARFIELD_RULE Fixed2 offset_from(Fixed2 coarse) const {
    return {low_half((place & 0xFFFF) - coarse.x), low_half((place >> 16) - coarse.y)};
  }
  WARFIELD_RULE Fixed2 velocity() const { return {low_half(motion), motion >> 16}; }
  WARFIELD_RULE int radius() const { return shape & 0xFFFF; }
  WARFIELD_RULE Fixed2 heading() const { return {(shape << 8 >> 24) * 2, (shape >> 24) * 2}; }
  WARFIELD_RULE int group() const { return standing >> (32 - kGroupBits) & ((1 << kGroupBits) - 1); }
  WARFIELD_RULE int rank() const { return standing >> 1 & 0x7FF; }
  WARFIELD_RULE int passing() const { return standing & 1; }
};

}  // namespace wf::kernels
