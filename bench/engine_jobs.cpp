// What an engine or a bot asks for in every frame.
#include <algorithm>
#include <numeric>
#include <queue>

#include "baselines/baselines.hpp"
#include "baselines/bordered.hpp"
#include "job.hpp"
#include "warfield/live.hpp"
#include "warfield/tactics.hpp"

namespace wf::bench {
namespace {

constexpr std::size_t kMoved = 1000;
constexpr double kWeight = 0.25;
constexpr Distance kBudget = 12 * kCellDistance;

std::vector<std::size_t> movers(const Scene& scene, bool scattered) {
  std::vector<std::size_t> indices(scene.sources.size());
  std::iota(indices.begin(), indices.end(), 0);
  const Cell point = scene.sources.front().cell;
  const auto squared_distance = [&](std::size_t index) {
    const Cell offset = scene.sources[index].cell - point;
    return offset.x * offset.x + offset.y * offset.y;
  };
  if (!scattered) std::ranges::stable_sort(indices, {}, squared_distance);
  indices.resize(std::min(kMoved, indices.size()));
  return indices;
}

/// A moving source's cell: its own on even frames, and one cell to the side on odd frames.
Cell cell_in_frame(const Source& source, int frame) {
  return source.cell + Cell{frame % 2 == 0 ? 0 : source.cell.x > 0 ? -1 : 1, 0};
}

Digest digest_of_costs(const CostSnapshot& costs) {
  Digest digest = 0;
  for (int y = 0; y < costs.size().height; ++y) {
    for (int x = 0; x < costs.size().width; ++x) digest = digest_of(std::array{costs.at({x, y})}, digest);
  }
  return digest;
}

/// The previous snapshot stays alive until the next one exists, as it would in a `PathFinder`.
template <class Threat>
struct World {
  explicit World(const Terrain& terrain) : threat(terrain), costs(terrain), published(costs.snapshot()) {}

  void publish() {
    costs.blend({{threat, kWeight}});
    published = costs.snapshot();
  }

  Threat threat;
  CostMap costs;
  CostSnapshot published;
  int frame = 0;
};

/// Finds the lowest threat within `kBudget` of a cell, by Dijkstra's search with a heap.
class BaselineSafestCell {
 public:
  explicit BaselineSafestCell(const Grid<Cost>& map) : costs_(map), map_(map), distances_(map.size(), kNoDistance) {}

  Influence operator()(const Grid<Influence>& threat, Cell from) {
    Influence min_threat = threat[from];
    reached_.assign(1, from);
    distances_[from] = 0;
    for (heap_.emplace(0, from.x, from.y); !heap_.empty();) {
      const auto [distance, x, y] = heap_.top();
      heap_.pop();
      const Cell at{x, y};
      if (distance != distances_[at]) continue;
      min_threat = std::min(min_threat, threat[at]);
      costs_.for_each_step(costs_.index(at), [&](Cell step, int /*to*/, int length) {
        const Cell to = at + step;
        const Distance next_distance = distances_[at] + (map_[at] + map_[to]) * length;
        if (next_distance > kBudget || next_distance >= distances_[to]) return;
        distances_[to] = next_distance;
        reached_.push_back(to);
        heap_.emplace(next_distance, to.x, to.y);
      });
    }
    for (const Cell at : reached_) distances_[at] = kNoDistance;
    return min_threat;
  }

 private:
  using Entry = std::tuple<Distance, int, int>;
  Bordered costs_;
  Grid<Cost> map_;
  Grid<Distance> distances_;
  std::vector<Cell> reached_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap_;
};

}  // namespace

Job update_job(bool scattered) {
  const auto rebuild = [scattered](const Scene& scene) -> Workload {
    const auto world = std::make_shared<World<InfluenceMap>>(Terrain(baseline_column().device, scene.map));
    const auto run = [world, &scene, sources = scene.sources, moved = movers(scene, scattered)]() mutable {
      ++world->frame;
      for (const std::size_t index : moved) sources[index].cell = cell_in_frame(scene.sources[index], world->frame);
      world->threat.spread(sources);
      world->publish();
    };
    return {run, [world] { return digest_of_costs(world->published); }};
  };
  const auto ours = [scattered](const Scene& scene, const Column& column) -> Workload {
    const auto world = std::make_shared<World<LiveInfluence>>(Terrain(column.device, scene.map));
    for (std::size_t index = 0; index < scene.sources.size(); ++index) world->threat.set(index, scene.sources[index]);
    world->threat.apply();
    world->publish();
    const auto run = [world, &scene, moved = movers(scene, scattered)] {
      ++world->frame;
      for (const std::size_t index : moved)
        world->threat.move(index, cell_in_frame(scene.sources[index], world->frame));
      world->threat.apply();
      world->publish();
    };
    return {run, [world] { return digest_of_costs(world->published); }};
  };
  return {
      scattered ? "update_spread" : "update_near", {{"a rebuild", rebuild}}, ours, Job::Gpu::always_transfers, false};
}

Job bot_job() {
  const auto baseline = [](const Scene& scene) -> Workload {
    const auto answers = std::make_shared<std::vector<std::int64_t>>();
    const auto run = [answers, &scene, spread = search_per_source(scene.map), safest = BaselineSafestCell(scene.map),
                      threat = Grid<Influence>(scene.map.size()), costs = scene.map, path = Path()]() mutable {
      spread(scene.sources, threat);
      std::ranges::transform(scene.map.values(), threat.values(), costs.values().begin(),
                             [](Cost cost, Influence value) { return static_cast<Cost>(cost + value / 4); });
      const PathBaseline find = heap_astar(costs);
      answers->clear();
      for (const PathQuery& query : scene.queries) {
        find(query, path);
        answers->insert(answers->end(), {path.cost, safest(threat, query.from)});
      }
    };
    return {run, [answers] { return digest_of(*answers); }};
  };
  const auto ours = [](const Scene& scene, const Column& column) -> Workload {
    const auto answers = std::make_shared<std::vector<std::int64_t>>();
    const Terrain terrain(column.device, scene.map);
    const auto world = std::make_shared<World<InfluenceMap>>(terrain);
    const auto finder = std::make_shared<PathFinder>(world->published);
    const auto travel = std::make_shared<PathFinder>(CostMap(terrain).snapshot());
    const auto run = [=, &scene, path = Path()]() mutable {
      world->threat.spread(scene.sources);
      world->publish();
      finder->use(world->published);
      answers->clear();
      for (const PathQuery& query : scene.queries) {
        finder->find(query.from, query.to, path);
        answers->insert(answers->end(), {path.cost, safest_cell(world->threat, *travel, {query.from, kBudget})->value});
      }
    };
    return {run, [answers] { return digest_of(*answers); }};
  };
  return {"bot_frame", {{"plain C++", baseline}}, ours, Job::Gpu::always_transfers, false};
}

}  // namespace wf::bench
