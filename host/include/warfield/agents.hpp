// The plain records of a crowd.
#pragma once

#include <array>

#include "warfield/types.hpp"

namespace wf {

using AgentId = std::uint32_t;  ///< Counts up from 1 with each agent of a crowd, and is never used again.

inline constexpr float kMinAgentRadius = 0.1F;
inline constexpr float kMaxAgentRadius = 4;
inline constexpr float kMaxAgentSpeed = 16;  ///< In cells a step.

/// A disc that moves. A crowd keeps its radius to 1/1024 of a cell, and its other lengths to 1/65536.
struct Agent {
  Vec2 position{};         ///< Of its centre, on the map.
  float radius = 0.4F;     ///< In cells; 0.1 to 4.
  float speed = 0.15F;     ///< Its top speed, in cells a step; 0 to 16.
  float acceleration = 0;  ///< The most that its velocity changes in a step, unless it must brake to avoid a collision;
                           ///< up to 16. 0 stands for half the top speed.
  Vec2 velocity{};         ///< In cells a step; -16 to 16 each way.
  std::uint8_t priority = 0;  ///< It gives way to agents of a higher priority, and they do not give way to it.
  std::uint8_t team = 0;      ///< Yours to choose. It selects agents in queries, and does not change how they move.
  bool flying = false;        ///< It ignores walls and the agents on the ground, and they ignore it.

  friend constexpr bool operator==(const Agent&, const Agent&) = default;
};

enum class AgentStatus : std::uint8_t {
  idle,       ///< It has no order.
  holding,    ///< It was told to hold.
  moving,     ///< It is on its way.
  jammed,     ///< It is on its way, but has made little headway of late.
  squeezing,  ///< It is on its way, and passes through opposers or they through it.
  arrived,    ///< It is at its goal, or has settled beside others who are. It steps aside as an idle agent does.
  stranded,   ///< Its field has no way from here. It waits as an idle agent does, and goes on if a way opens.
};

/// The enumerators' names, in their order.
inline constexpr std::array kAgentStatusNames{"idle",      "holding", "moving",  "jammed",
                                              "squeezing", "arrived", "stranded"};

}  // namespace wf
