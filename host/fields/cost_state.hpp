// What lies behind a `CostMap`.
#pragma once

#include "host/fields/layer_state.hpp"
#include "host/fields/snapshot_pool.hpp"

namespace wf::detail {

struct CostState final : TerrainWatcher {
  explicit CostState(std::shared_ptr<TerrainState> ground) : terrain(std::move(ground)) {}

  [[nodiscard]] std::uint64_t version() const { return changes.latest(); }
  /// Blends `terms`, which are of `layers`, wherever that would change anything.
  void refresh(const kernels::Blend& terms);
  /// Swaps planes with a caller who has made costs of its own, with the terrain's walls. Only the squares that differ
  /// count as changed, so a snapshot copies no others. Blocks until the device is done.
  void exchange_costs(Plane<Cost>& other);
  void after_edit() override { refresh(kernels::Blend(last_blend.blend)); }

  std::shared_ptr<TerrainState> terrain;
  Plane<Cost> costs{terrain->backend(), terrain->costs.size(), kWall};
  Changes changes{costs.size(), 0};
  LastBlend last_blend;
  std::vector<std::shared_ptr<LayerState>> layers;
  std::shared_ptr<SnapshotPool> idle_snapshots = std::make_shared<SnapshotPool>();
  std::shared_ptr<const SnapshotState> last_snapshot;
};

}  // namespace wf::detail
