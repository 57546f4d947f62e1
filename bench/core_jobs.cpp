// Influence and distance fields.
#include "baselines/baselines.hpp"
#include "job.hpp"
#include "warfield/columns.hpp"
#include "warfield/flow.hpp"

namespace wf::bench {
namespace {

/// A baseline that solves a field for the goal of each of the last `count` queries, one after another.
Baseline field_baseline(const std::string& name, FieldBaseline (*make)(const Grid<Cost>&), std::size_t count) {
  return {name, [=](const Scene& scene) -> Workload {
            const FieldBaseline search = make(scene.map);
            const auto queries = std::span(scene.queries).last(count);
            const auto run = [=] {
              for (const PathQuery& query : queries) search.solve(query.to);
            };
            const auto result = [=] {
              Digest digest = 0;
              for (const PathQuery& query : queries) {
                if (count > 1) search.solve(query.to);
                digest = digest_of(search.read().values(), digest);
              }
              return digest;
            };
            return {run, result};
          }};
}

Workload field_workload(const FlowOptions& kind, const Scene& scene, const Column& column) {
  const Terrain terrain(column.device, scene.map);
  const auto costs = std::make_shared<CostMap>(terrain);
  const auto flow = std::make_shared<FlowField>(terrain, kind);
  const auto run = [=, &scene, out = Grid<Distance>()]() mutable {
    flow->integrate(*costs, scene.queries.back().to);
    column.device.synchronize();
    if (column.transfers) flow->distances(out);
  };
  return {run, [=] { return digest_of(flow->distances().values()); }};
}

Workload searched_influence(const Grid<Cost>& map, const std::vector<Source>& sources) {
  const auto layer = std::make_shared<Grid<Influence>>(map.size());
  return {[=, spread = search_per_source(map)] { spread(sources, *layer); },
          [=] { return digest_of(layer->values()); }};
}

Workload influence_workload(const Grid<Cost>& map, const std::vector<Source>& sources, const Column& column) {
  const auto layer = std::make_shared<InfluenceMap>(Terrain(column.device, map));
  const auto result = [=] { return digest_of(layer->read().values()); };
  if (column.device.backend() == Backend::cpu || column.transfers) {
    const auto run = [=, out = Grid<Influence>()]() mutable {
      layer->spread(sources);
      if (column.transfers) layer->read(out);
    };
    return {run, result};
  }
  const auto device_sources = std::make_shared<DeviceArray<Source>>(column.device);
  device_sources->assign(sources);
  const auto run = [=] {
    layer->spread(device_sources->span());
    column.device.synchronize();
  };
  return {run, result};
}

}  // namespace

Job influence_job() {
  const auto baseline = [](const Scene& scene) { return searched_influence(scene.map, scene.sources); };
  const auto ours = [](const Scene& scene, const Column& column) {
    return influence_workload(scene.map, scene.sources, column);
  };
  return {"influence", {{"a search a source", baseline}}, ours};
}

Job far_influence_job(int reach) {
  const auto sources = [reach](const Scene& scene, Spread spread) {
    std::vector<Source> far = scene.sources;
    far.resize(std::min<std::size_t>(far.size(), 2000));
    for (Source& source : far) source = {source.cell, source.strength, reach, 0, spread};
    return far;
  };
  const auto discs = [=](const Scene& scene) {
    return influence_workload(scene.map, sources(scene, Spread::disc), baseline_column());
  };
  const auto searches = [=](const Scene& scene) { return searched_influence(scene.map, sources(scene, Spread::walk)); };
  const auto ours = [=](const Scene& scene, const Column& column) {
    return influence_workload(scene.map, sources(scene, Spread::walk), column);
  };
  return {"influence_reach" + std::to_string(reach), {{"discs", discs, false}, {"a search a source", searches}}, ours};
}

Job field_job() {
  return {.name = "field",
          .baselines = {field_baseline("Boost.Graph", boost_dijkstra, 1),
                        field_baseline("bucket Dijkstra", bucket_dijkstra, 1)},
          .ours = std::bind_front(field_workload, FlowOptions{}),
          .threaded = false};
}

Job any_angle_job() {
  return {.name = "any_angle",
          .baselines = {field_baseline("fast marching", fast_marching, 1)},
          .ours = std::bind_front(field_workload, FlowOptions{.any_angle = true}),
          .threaded = false};
}

Job headings_job() {
  const auto ours = [](const Scene& scene, const Column& column) -> Workload {
    const Terrain terrain(column.device, scene.map);
    const auto flow = std::make_shared<FlowField>(terrain, FlowOptions{.any_angle = true});
    flow->solve(CostMap(terrain), scene.queries.back().to);
    std::vector<Vec2> positions;
    for (const Source& source : scene.sources) {
      const auto [x, y] = source.cell;
      positions.push_back({static_cast<float>(16 * x + y % 16) / 16, static_cast<float>(16 * y + x % 16) / 16});
    }
    const auto headings = std::make_shared<std::vector<Vec2>>(positions.size());
    const auto result = [=] {
      Digest digest = 0;
      for (const Vec2 heading : *headings) digest = digest_of(std::array{std::bit_cast<Digest>(heading)}, digest);
      return digest;
    };
    return {[=] { flow->headings(positions, *headings); }, result};
  };
  return {"headings", {}, ours, Job::Gpu::always_transfers};
}

Job field_batch_job() {
  struct Batch {
    CostMap costs;
    std::vector<FlowField> fields{};
    std::vector<Goal> goals{};
    std::vector<FieldRequest> requests{};
  };
  const auto ours = [](const Scene& scene, const Column& column) -> Workload {
    const Terrain terrain(column.device, scene.map);
    const auto batch = std::make_shared<Batch>(Batch{CostMap(terrain)});
    batch->fields.reserve(kQueries);
    batch->goals.reserve(kQueries);
    for (const PathQuery& query : scene.queries) {
      batch->goals.push_back({query.to});
      batch->requests.push_back({batch->fields.emplace_back(terrain), batch->costs, {&batch->goals.back(), 1}});
    }
    const auto run = [=, out = Grid<Direction>()]() mutable {
      solve_fields(batch->requests);
      column.device.synchronize();
      for (const FlowField& field : batch->fields) {
        if (column.transfers) field.directions(out);
      }
    };
    const auto result = [=] {
      Digest digest = 0;
      for (const FlowField& field : batch->fields) digest = digest_of(field.distances().values(), digest);
      return digest;
    };
    return {run, result};
  };
  return {"fields64", {field_baseline("bucket Dijkstra", bucket_dijkstra, kQueries)}, ours};
}

}  // namespace wf::bench
