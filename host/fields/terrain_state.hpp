// What lies behind a `Terrain`.
#pragma once

#include "host/fields/changes.hpp"
#include "host/fields/device_state.hpp"
#include "host/fields/terrain_links.hpp"
#include "kernels/rules/occluders.hpp"
#include "warfield/terrain.hpp"

namespace wf::detail {

/// Something that follows a terrain's edits.
class TerrainWatcher {
 public:
  TerrainWatcher() = default;
  TerrainWatcher(const TerrainWatcher&) = delete;
  TerrainWatcher& operator=(const TerrainWatcher&) = delete;
  virtual ~TerrainWatcher() = default;

  /// The first two are called only if walls come or go or, with `only_sight`, if heights or opacity change. Each is
  /// called for all watchers before the next is for any.
  virtual void before_new_obstacles(Area /*area*/, bool /*only_sight*/) {}
  virtual void after_new_obstacles() {}
  virtual void after_edit() {}
  virtual void before_link_change(const Link& /*link*/) {}
};

/// The heights or the opacity of a terrain.
template <class T>
struct SightLayer {
  std::optional<Plane<T>> plane{};  ///< None while all cells are as they started.
  Changes changes;
  kernels::HostMirror<T> mirror{};
  std::uint64_t mirrored = 0;

  [[nodiscard]] const T* data() const { return plane ? plane->view().data : nullptr; }
};

struct TerrainState {
  TerrainState(std::shared_ptr<DeviceState> owner, Size size)
      : device(std::move(owner)), costs(device->backend(), size, kWall) {}

  std::shared_ptr<DeviceState> device;
  Plane<Cost> costs;
  std::optional<Plane<Surface>> surfaces{};  ///< None while all are 0.
  TerrainLinks links{};
  /// Every change to the terrain, or to anything on it, takes the next version.
  std::uint64_t version = 1;
  Changes changes{costs.size(), version};
  Changes surface_changes{costs.size(), version};
  SightLayer<Elevation> elevation{.changes{costs.size(), version}};
  SightLayer<Opacity> opacity{.changes{costs.size(), version}};
  /// For each band of `Regions`, the version at which its walls last changed, for any mover of any size.
  std::vector<std::uint64_t> wall_versions =
      std::vector(kernels::divide_up(costs.size().height, Regions::kBandRows), version);
  Connections connections{};  ///< Of the movers that give no surface a cost.
  kernels::HostMirror<Cost> mirror{};
  std::uint64_t mirrored = 0;
  bool owned_by_battle = false;  ///< Then only the battle may edit it.
  bool editing = false;          ///< If true between calls, the last edit failed and the watchers may have missed it.
  bool editing_surface = false;  ///< The same for the surfaces.
  std::vector<std::weak_ptr<TerrainWatcher>> watchers{};

  [[nodiscard]] kernels::Backend& backend() const { return device->backend(); }
  [[nodiscard]] Turn take_turn() const { return device->take_turn(); }

  /// The costs where the host can read them. From a GPU it fetches what has changed, and blocks.
  kernels::View<const Cost> on_host();
  [[nodiscard]] kernels::Occluders occluders() const { return {costs.view().data, opacity.data(), elevation.data()}; }
  /// For a unit of one cell. `map` has the present costs, in host memory.
  std::shared_ptr<const Regions> label_regions(kernels::View<const Cost> map);

  void check_editable() const;
  /// In both, the area has been checked.
  void edit(Cell corner, const Grid<Cost>& part);
  void edit_surface(Cell corner, const Grid<Surface>& part);
  void note_new_walls(Area area);

  template <class News>
  void tell(const News& news) {
    for (const auto& watcher : watchers) {
      if (const auto alive = watcher.lock()) news(*alive);
    }
  }
  void watch(const std::shared_ptr<TerrainWatcher>& watcher);

  /// The squares that changed in any of the inputs after version `seen`. Valid until the device's next such call.
  [[nodiscard]] kernels::SquareSet changed_since(std::uint64_t seen, std::span<const Changes* const> inputs) const {
    return Changes::since(seen, inputs, device->scratch.changed_squares);
  }
  [[nodiscard]] kernels::SquareSet changed_since(std::uint64_t seen, const Changes& input) const {
    return changed_since(seen, std::array{&input});
  }
};

/// Throws if a height is out of range.
kernels::SightHeights checked_heights(const SightOptions& options);

}  // namespace wf::detail
