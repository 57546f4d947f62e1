// The trail: the way down from a search's target towards a landmark that lies behind its goal.
//
// Shortest paths from two places soon pass the same corner, and are the same from there on. Beyond that corner, the
// landmark's bound is exact for the target's paths, but equally good for everything else in the corner's shadow. A*
// would visit all those ties, to be sure of the path that the order of directions prefers. The trail is that path
// already, since it is made by the same rule from the landmark's distances. So the search can stop where it meets the
// trail, and leave every tie that owes its bound to this landmark.
#pragma once

#include <vector>

#include "warfield/types.hpp"

namespace wf::cpu {

struct Trail {
  struct Step {
    Cell cell;
    Distance to_target;
  };

  void clear() {
    steps.clear();
    junction = 0;
  }

  std::vector<Step> steps;  ///< From the target on. It is empty if the search has no trail.
  /// The step at which the best path so far joins it; the last, if several do as well. It is 0 for the target itself.
  std::uint32_t junction = 0;
};

}  // namespace wf::cpu
