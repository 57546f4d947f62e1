// A crowd's state as the rules see it. Every pointer is to device memory.
#pragma once

#include "kernels/rules/crowd/bins.hpp"
#include "kernels/rules/crowd/walls.hpp"

namespace wf::kernels {

struct Waypoint {
  Cell cell;
  int takes_link = 0;  ///< 1 if a link leads from here to the next.
};

/// A field, or else a path.
struct Route {
  Field field{};
  std::span<const Waypoint> waypoints{};
  int unit_size = 1;  ///< Its cells are the top left ones of squares of this side.
  std::uint32_t group = kNoGroup;
  int path_hash = 0;

  /// From the centre of such a cell to the centre of its square.
  WARFIELD_RULE Fixed2 offset() const { return {(unit_size - 1) * (kOneCell / 2), (unit_size - 1) * (kOneCell / 2)}; }
};

struct CrowdView {
  AgentState* agents;
  Bins bins;
  Walls walls;
  const Route* routes;
  std::uint64_t* spiral_turns;  ///< By agent, for those who share a centre.
  std::int32_t* any_coincide;   ///< A flag, cleared with the bins.
  int squeeze_after;
};

}  // namespace wf::kernels
