// What lies behind a `CostMap`.
//
//     terrain ─surfaces→ priced ─slopes→ sloped ─near walls→ padded ─blend→ blended ─unit's size→ costs
//
// A stage that the mover does not need has no plane, and each redoes only the squares that its input has changed.
#pragma once

#include "host/fields/layer_state.hpp"
#include "host/fields/snapshot_pool.hpp"

namespace wf::detail {

struct CostStage {
  explicit CostStage(const TerrainState& terrain) : costs(terrain.backend(), terrain.costs.size(), kWall) {}

  Plane<Cost> costs;
  Changes changes{costs.size(), 0};
  std::uint64_t seen = 0;  ///< The version that it has followed its input to; 0 if it has not, or failed to.
};

/// A base, so that the terrain outlives the memory of the bases after it.
struct OnTerrain {
  std::shared_ptr<TerrainState> terrain;
};

struct CostState final : TerrainWatcher, OnTerrain, CostStage {
  CostState(std::shared_ptr<TerrainState> ground, Mover its_mover);

  [[nodiscard]] std::uint64_t version() const { return changes.latest(); }
  [[nodiscard]] bool diagonals() const { return mover.neighbours == 8; }
  [[nodiscard]] Connections& connections() { return own_connections ? *own_connections : terrain->connections; }
  [[nodiscard]] const std::shared_ptr<const DeviceLinks>& links() {
    return connections().links(terrain->backend(), terrain->links, mover);
  }
  /// Blocks until the device is done.
  [[nodiscard]] std::shared_ptr<const SnapshotState> snapshot();

  /// Blends `terms`, which are of `layers`, wherever that would change anything.
  void refresh(const kernels::Blend& terms);
  /// Swaps planes with a caller who has made costs of its own, with the terrain's walls. Only the squares that differ
  /// count as changed, so a snapshot copies no others. Blocks until the device is done.
  void exchange_costs(Plane<Cost>& other);
  void after_edit() override { refresh(kernels::Blend(last_blend.blend)); }
  void before_link_change(const Link& link) override;

  const Mover mover;
  Buffer<std::int32_t> surface_table{terrain->backend()};
  std::optional<CostStage> priced;
  std::optional<CostStage> sloped;
  std::optional<CostStage> padded;
  std::optional<CostStage> blended;
  std::optional<Connections> own_connections;
  LastBlend last_blend;
  std::vector<std::shared_ptr<LayerState>> layers;
  std::shared_ptr<SnapshotPool> idle_snapshots = std::make_shared<SnapshotPool>();
  std::shared_ptr<const SnapshotState> last_snapshot;
};

/// Throws if a setting is out of range.
void check_mover(const Mover& mover);

/// A cost map's state. Throws if it is on another terrain; `what` starts the message.
CostState& costs_on(const TerrainState& terrain, const CostMap& costs, const char* what);

}  // namespace wf::detail
