// What lies behind a `CrowdSimulator`.
#pragma once

#include "host/crowd/route_table.hpp"

namespace wf::detail {

struct CrowdState {
  CrowdState(std::shared_ptr<CostState> ground, const CrowdOptions& crowd_options);

  [[nodiscard]] TerrainState& terrain() const { return *costs->terrain; }
  [[nodiscard]] Turn take_turn() const { return terrain().take_turn(); }
  /// Throws unless agents can follow the field. `what` starts the message.
  [[nodiscard]] const std::shared_ptr<FlowState>& checked_field(const FlowField& field, const std::string& what) const;

  /// Every call that changes agents between steps calls this.
  void note_changes();
  void step();
  /// The bins of the agents where they stand now.
  const kernels::Bins& current_bins();

  std::shared_ptr<CostState> costs;
  CrowdOptions options;
  kernels::Backend& backend = terrain().backend();
  AgentTable agents{terrain()};
  RouteTable routes{backend, agents, costs->mover.unit_size};
  std::uint64_t steps = 0;
  Buffer<Source> sources{backend};

 private:
  /// Lays out the bins for the agents there are, and clears them.
  void clear_bins();
  /// Follows the pass that counts the agents in their bins.
  void fill_bins();

  kernels::Bins bins_{};
  bool bins_current_ = false;
  Buffer<std::uint32_t> starts_{backend};  ///< Its last word is `CrowdView::any_coincide`.
  Buffer<std::uint32_t> arrivals_{backend};
  Buffer<int> xs_{backend};
  Buffer<int> ys_{backend};
  Buffer<int> groups_{backend};
  Buffer<kernels::Neighbour> neighbours_{backend};
  Buffer<std::uint32_t> binned_agents_{backend};

  Buffer<std::uint64_t> spiral_turns_{backend};
  std::uint64_t costs_seen_ = 0;
};

}  // namespace wf::detail
