// The fog of war of a thousand viewers.
#include "job.hpp"
#include "warfield/columns.hpp"
#include "warfield/live.hpp"
#include "warfield/maps.hpp"

namespace wf::bench {
namespace {

constexpr std::size_t kMovedViewers = 10;

/// The heights are those of a generated map of the scene's size.
Terrain terrain_to_see(const Scene& scene, const Device& device, bool heights) {
  return {device,
          Landscape{scene.map, heights ? generate_landscape(scene.map.size(), 1).elevation : Grid<Elevation>()}};
}

void ask_for_each_cell(const Terrain& terrain, const Source& viewer, Grid<Influence>& seen) {
  for (int y = -viewer.reach; y <= viewer.reach; ++y) {
    for (int x = -viewer.reach; x <= viewer.reach; ++x) {
      const Cell at = viewer.cell + Cell{x, y};
      if (x * x + y * y <= viewer.reach * viewer.reach && seen.size().contains(at) && terrain.sees(viewer.cell, at))
        ++seen[at];
    }
  }
}

/// Moves the first viewers a cell to the side, or back.
void sidestep(std::vector<Source>& viewers, const Scene& scene) {
  for (std::size_t index = 0; index < std::min(kMovedViewers, viewers.size()); ++index) {
    const int home = scene.sources[index].cell.x;
    int& x = viewers[index].cell.x;
    x = x != home ? home : std::abs(home - 1);
  }
}

}  // namespace

Job sight_job(bool heights) {
  const auto baseline = [heights](const Scene& scene) -> Workload {
    const auto seen = std::make_shared<Grid<Influence>>(scene.map.size());
    const auto run = [seen, terrain = terrain_to_see(scene, baseline_column().device, heights),
                      viewers = viewers_of(scene)] {
      std::ranges::fill(seen->values(), 0);
      for (const Source& viewer : viewers) ask_for_each_cell(terrain, viewer, *seen);
    };
    return {run, [seen] { return digest_of(seen->values()); }};
  };
  const auto ours = [heights](const Scene& scene, const Column& column) -> Workload {
    const auto seen = std::make_shared<InfluenceMap>(terrain_to_see(scene, column.device, heights));
    const auto on_device = std::make_shared<DeviceArray<Source>>(column.device);
    const std::vector<Source> viewers = viewers_of(scene);
    on_device->assign(viewers);
    const auto run = [=, out = Grid<Influence>()]() mutable {
      column.transfers ? seen->spread(viewers) : seen->spread(on_device->span());
      column.device.synchronize();
      if (column.transfers) seen->read(out);
    };
    return {run, [seen] { return digest_of(seen->read().values()); }};
  };
  return {heights ? "sight_heights" : "sight", {{"a query a cell", baseline}}, ours};
}

Job sight_update_job() {
  const auto rebuild = [](const Scene& scene) -> Workload {
    const auto seen = std::make_shared<InfluenceMap>(Terrain(baseline_column().device, scene.map));
    const auto run = [seen, &scene, viewers = viewers_of(scene)]() mutable {
      sidestep(viewers, scene);
      seen->spread(viewers);
    };
    return {run, [seen] { return digest_of(seen->read().values()); }};
  };
  const auto ours = [](const Scene& scene, const Column& column) -> Workload {
    const auto seen = std::make_shared<LiveInfluence>(Terrain(column.device, scene.map));
    std::vector<Source> viewers = viewers_of(scene);
    for (SourceId id = 0; id < viewers.size(); ++id) seen->set(id, viewers[id]);
    seen->apply();
    const auto run = [=, &scene]() mutable {
      sidestep(viewers, scene);
      for (SourceId id = 0; id < std::min(kMovedViewers, viewers.size()); ++id) seen->move(id, viewers[id].cell);
      seen->apply();
      column.device.synchronize();
    };
    return {run, [seen] { return digest_of(seen->read().values()); }};
  };
  return {"sight_update", {{"a rebuild", rebuild}}, ours, Job::Gpu::always_transfers, false};
}

}  // namespace wf::bench
