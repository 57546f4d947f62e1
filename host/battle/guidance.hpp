#pragma once

#include <vector>

#include "host/battle/roster.hpp"

namespace wf::detail {

/// The layers that each faction steers by, kept up with the roster.
class Guidance {
 public:
  Guidance(const Terrain& terrain, int factions, std::size_t slots);

  void spread_influence(const Roster& roster);
  /// Each faction's way to its nearest enemy, over costs that shun its own crowds. Waits.
  void solve_fields(const Roster& roster);

  [[nodiscard]] const kernels::Guide* guides() const { return guides_.data(); }
  [[nodiscard]] const Layer& influence(int faction) const { return layers_[faction].influence; }

 private:
  struct Layers {
    InfluenceMap influence;
    CostMap costs;
    Plane<Distance> distances;
    Buffer<Goal> goals;
  };

  kernels::Backend& backend_;
  std::vector<Layers> layers_;  ///< By faction, like the two below.
  std::vector<kernels::Field> fields_;
  Buffer<kernels::Guide> guides_;
};

}  // namespace wf::detail
