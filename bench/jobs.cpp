#include "jobs.hpp"

#include <benchmark/benchmark.h>

#include <optional>

#include "baselines/baselines.hpp"
#include "job.hpp"
#include "warfield/flow.hpp"

namespace wf::bench {
namespace {

Job field_job() {
  const auto baseline = [](const Scene& scene) -> Contender {
    const FieldBaseline boost = boost_dijkstra(scene.map);
    return {[=, &scene] { boost.solve(scene.queries.back().to); }, [=] { return numbers_of(boost.read()); }};
  };
  const auto ours = [](const Scene& scene, const Device& device) -> Contender {
    const Terrain terrain(device, scene.map);
    const auto costs = std::make_shared<CostMap>(terrain);
    const auto flow = std::make_shared<FlowField>(terrain);
    return {[=, &scene] { flow->integrate(*costs, scene.queries.back().to); },
            [=] { return numbers_of(flow->distances()); }};
  };
  return {.name = "field", .baseline = baseline, .ours = ours, .threaded = false};
}

Job path_job(const std::string& name, Grid<Cost> Scene::*costs) {
  const auto contender = [](const Scene& scene, const auto& find_all) -> Contender {
    const auto paths = std::make_shared<std::vector<Path>>(scene.queries.size());
    const auto result = [=] {
      Numbers totals;
      for (const Path& path : *paths) totals.push_back(path.cost);
      return totals;
    };
    return {[=] { find_all(*paths); }, result};
  };
  const auto baseline = [=](const Scene& scene) {
    return contender(scene, [&scene, find = heap_astar(scene.*costs)](std::vector<Path>& paths) {
      for (std::size_t i = 0; i < paths.size(); ++i) find(scene.queries[i], paths[i]);
    });
  };
  const auto ours = [=](const Scene& scene, const Device& device) {
    const auto finder = std::make_shared<PathFinder>(CostMap(Terrain(device, scene.*costs)).snapshot());
    return contender(scene, [&scene, finder](std::vector<Path>& paths) { finder->find(scene.queries, paths); });
  };
  return {.name = name, .baseline = baseline, .ours = ours, .on_gpu = false};
}

Job influence_job() {
  const auto baseline = [](const Scene& scene) -> Contender {
    const auto layer = std::make_shared<Grid<Influence>>(scene.map.size());
    return {[=, &scene, spread = search_per_source(scene.map)] { spread(scene.crowd, *layer); },
            [=] { return numbers_of(*layer); }};
  };
  const auto ours = [](const Scene& scene, const Device& device) -> Contender {
    const auto layer = std::make_shared<InfluenceMap>(Terrain(device, scene.map));
    const auto run = [=, &scene] {
      layer->spread(scene.crowd);
      device.synchronize();
    };
    return {run, [=] { return numbers_of(layer->read()); }};
  };
  return {.name = "influence", .baseline = baseline, .ours = ours};
}

Numbers result_of(const Contender& contender) {
  contender.run();
  return contender.result();
}

/// The baseline's result, worked out when the first benchmark needs it.
class Expected {
 public:
  explicit Expected(std::function<Contender()> baseline) : baseline_(std::move(baseline)) {}

  const Numbers& operator()() {
    if (!numbers_) numbers_ = result_of(baseline_());
    return *numbers_;
  }

 private:
  std::function<Contender()> baseline_;
  std::optional<Numbers> numbers_;
};

void add(const std::string& name, const std::function<Contender()>& make, const std::shared_ptr<Expected>& expected) {
  const auto measure = [=](benchmark::State& state) {
    const Contender contender = make();
    if (result_of(contender) != (*expected)()) state.SkipWithError("the result is not the baseline's");
    for ([[maybe_unused]] const auto iteration : state) contender.run();
  };
  benchmark::RegisterBenchmark(name.c_str(), measure)->UseRealTime()->Unit(benchmark::kMillisecond);
}

void add_row(const Job& job, const std::shared_ptr<const Scene>& scene, const std::vector<Column>& columns) {
  const std::string row = job.name + "/" + scene->name + "/";
  const auto baseline = [=] { return job.baseline(*scene); };
  const auto expected = std::make_shared<Expected>(baseline);
  add(row + kBaseline, baseline, expected);
  for (const Column& column : columns) {
    const bool gpu = column.device.backend() == Backend::cuda;
    if (gpu ? !job.on_gpu : column.device.threads() > 1 && !job.threaded) continue;
    add(
        row + column.name, [=] { return job.ours(*scene, column.device); }, expected);
  }
}

}  // namespace

void register_jobs(const std::vector<std::shared_ptr<const Scene>>& scenes, const std::vector<Column>& columns) {
  for (const Job& job : {field_job(), path_job("paths", &Scene::map), path_job("threat_paths", &Scene::threatened),
                         influence_job(), update_job(false), update_job(true)}) {
    for (const auto& scene : scenes) add_row(job, scene, columns);
  }
  add_row(bot_job(), bot_scene(), columns);
}

}  // namespace wf::bench
