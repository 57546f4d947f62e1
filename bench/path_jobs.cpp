// A*.
#include <fmt/core.h>

#include "baselines/baselines.hpp"
#include "job.hpp"

namespace wf::bench {
namespace {

/// Few, since they must repay their own time within one batch of queries.
constexpr int kLandmarksOfFrame = 4;

using Paths = std::vector<Path>;

Digest digest_of_costs(const Paths& paths) {
  Digest digest = 0;
  for (const Path& path : paths) digest = digest_of(std::array{path.cost}, digest);
  return digest;
}

CostSnapshot snapshot_of(const Device& device, const Grid<Cost>& map) {
  return CostMap(Terrain(device, map)).snapshot();
}

Workload baseline_paths(const Scene& scene, const PathBaseline& find) {
  const auto paths = std::make_shared<Paths>(scene.queries.size());
  const auto run = [=, &scene] {
    for (std::size_t i = 0; i < paths->size(); ++i) find(scene.queries[i], (*paths)[i]);
  };
  return {run, [=] { return digest_of_costs(*paths); }};
}

Baseline heap_astar_on(const Grid<Cost> Scene::*map) {
  return {"binary-heap A*", [=](const Scene& scene) { return baseline_paths(scene, heap_astar(scene.*map)); }};
}

/// The landmarks are made on `prepared`. A path that is within the tolerance counts as the cheapest.
Workload our_paths(const Scene& scene, const Device& device, const Grid<Cost>& prepared, const Grid<Cost>& searched,
                   int tolerance = 0) {
  const auto finder = std::make_shared<PathFinder>(snapshot_of(device, prepared));
  const double preparation = seconds_for([&] { finder->prepare(); });
  finder->use(snapshot_of(device, searched));
  const auto paths = std::make_shared<Paths>(scene.queries.size());
  const auto result = [=, &scene] {
    Paths counted = finder->find(scene.queries);
    for (std::size_t i = 0; i < counted.size(); ++i) {
      const std::uint64_t least = counted[i].cost;
      const std::uint64_t cost = (*paths)[i].cost;
      if (cost < least || 100 * cost > (100 + tolerance) * least) counted[i].cost = (*paths)[i].cost;
    }
    return digest_of_costs(counted);
  };
  Workload workload{[=, &scene] { finder->find(scene.queries, *paths, {.tolerance = tolerance}); }, result};
  if (&prepared == &scene.map && &searched == &scene.map && device.threads() == 1)
    workload.note = [=] { return fmt::format("the landmarks took {:.0f} ms", 1000 * preparation); };
  return workload;
}

}  // namespace

Job path_job(PathCosts costs, int tolerance) {
  const Grid<Cost> Scene::*searched = costs == PathCosts::bare ? &Scene::map : &Scene::threatened;
  const Grid<Cost> Scene::*prepared = costs == PathCosts::threatened ? &Scene::threatened : &Scene::map;
  const auto ours = [=](const Scene& scene, const Column& column) {
    return our_paths(scene, column.device, scene.*prepared, scene.*searched, tolerance);
  };
  constexpr const char* kNames[] = {"paths", "paths_threat", "paths_new_threat"};
  const std::string suffix = tolerance > 0 ? fmt::format("_within{}", tolerance) : "";
  return {kNames[static_cast<int>(costs)] + suffix, {heap_astar_on(searched)}, ours, Job::Gpu::never};
}

Job frame_path_job() {
  const auto ours = [](const Scene& scene, const Column& column) -> Workload {
    const auto finder = std::make_shared<PathFinder>(snapshot_of(column.device, scene.map));
    const auto paths = std::make_shared<Paths>(scene.queries.size());
    const auto run = [=, &scene, costs = snapshot_of(column.device, scene.threatened)] {
      finder->use(costs);
      finder->prepare(kLandmarksOfFrame);
      finder->find(scene.queries, *paths);
    };
    return {run, [=] { return digest_of_costs(*paths); }};
  };
  return {"paths_frame", {heap_astar_on(&Scene::threatened)}, ours, Job::Gpu::never};
}

Job level_path_job() {
  const auto level = [](Grid<Cost> map) {
    for (Cost& cost : map.values()) cost = cost == kWall ? kWall : kOpenGround;
    return map;
  };
  const auto baseline = [=](const Scene& scene) { return baseline_paths(scene, jump_point_search(level(scene.map))); };
  const auto ours = [=](const Scene& scene, const Column& column) {
    const Grid<Cost> map = level(scene.map);
    return our_paths(scene, column.device, map, map);
  };
  return {"paths_level", {{"jump point search", baseline}}, ours, Job::Gpu::never};
}

}  // namespace wf::bench
