// Any mix of movers, links, edits and repairs, against plain Dijkstra.
#include "changing_world.hpp"
#include "devices.hpp"

namespace wf::test {
namespace {

/// Goals with options that own their lists.
struct Aim {
  explicit Aim(ChangingWorld& world) {
    for (int count = world.one_of({1, 1, 3}); count > 0; --count) {
      const Area area = world.any_area(9);
      goals.push_back({area.corner, world.one_of<Distance>({0, 0, 140, 2000, kMaxDistance - 3000})});
      footprints.push_back(area.size);
    }
    if (world.chance(60)) footprints.clear();
    within = world.one_of({0, 0, 1, 4});
    nearest = world.chance(40);
    if (world.chance(20)) until = {world.any_cell(), world.any_cell()};
    // With these, distances are not all exact, which the checks of `nearest` need.
    if (nearest) until.clear();
    for (Goal& goal : goals) goal.start = nearest ? goal.start % 3000 : goal.start;
  }

  [[nodiscard]] FieldOptions options() const {
    return {.footprints = footprints, .within = within, .nearest = nearest, .until = until, .margin = 300};
  }

  std::vector<Goal> goals;
  std::vector<Size> footprints;
  int within = 0;
  bool nearest = false;
  std::vector<Cell> until;
};

void expect_field_of(const FlowField& flow, const reference::Graph& graph, const Aim& aim) {
  const std::vector<Goal> ends = graph.goal_cells(aim.goals, aim.options());
  Grid<Distance> distances = graph.distances_to(ends);
  std::uint64_t limit = aim.until.empty() ? kNoDistance : 0;
  for (const Cell cell : aim.until) limit = std::max(limit, std::uint64_t{distances[cell]} + aim.options().margin);
  for (Distance& distance : distances.values()) distance = distance > limit ? kNoDistance : distance;

  const std::vector<Cell> cells = reference::cells_of(distances.size());
  const Grid<Distance> starts = graph.starts_of(ends);
  const Grid<Distance> found = flow.distances();
  const Grid<Direction> directions = flow.directions();
  const std::vector<Crossing> crossings = flow.link_at(cells);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Cell at = cells[i];
    if (aim.nearest && distances[at] == kNoDistance && graph.costs[at] != kWall) continue;
    const reference::Graph::Edge edge = graph.way_on(distances, starts, at);
    const Crossing crossing{edge.link, at, edge.link != kNoLink ? edge.to : at};
    if (found[at] == distances[at] && directions[at] == edge.direction && crossings[i] == crossing) continue;
    FAIL() << at << ": distance " << found[at] << " for " << distances[at] << ", direction " << +directions[at]
           << " for " << +edge.direction << ", link " << crossings[i].link << " for " << edge.link;
  }
  EXPECT_EQ(flow.goals_blocked(),
            std::ranges::all_of(ends, [&](const Goal& end) { return graph.costs[end.cell] == kWall; }));
}

/// The path that following the plain field to some ends gives.
Path plain_path(const reference::Graph& graph, Cell from, std::span<const Goal> ends) {
  const Grid<Distance> distances = graph.distances_to(ends);
  const Grid<Distance> starts = graph.starts_of(ends);
  Path path{.cost = distances[from]};
  if (path.cost == kNoDistance) return path;
  path.cells.push_back(from);
  for (auto edge = graph.way_on(distances, starts, from); edge.direction != kArrived;
       edge = graph.way_on(distances, starts, edge.to)) {
    if (edge.link != kNoLink) path.links.push_back({edge.link, path.cells.back(), edge.to});
    path.cells.push_back(edge.to);
  }
  return path;
}

/// Links so dear that a cell may be too far would leave the plain search unsure of what it can reach.
bool all_within_range(const ChangingWorld& world) {
  return std::ranges::all_of(world.plain.links,
                             [](const auto& entry) { return entry.second.cost < kMaxDistance / 2; }) &&
         std::ranges::max(world.plain.costs.values()) < 1000;
}

class WorldProperties : public OnEachDevice {
 protected:
  /// Each device gets seeds of its own.
  void for_each_world(const std::function<void(ChangingWorld&)>& check) const {
    const bool on_gpu = GetParam().backend == Backend::cuda;
    const int worlds = (on_gpu ? 8 : 14) * world_factor();
    unsigned seed = 0;
    for (const char letter : GetParam().label()) seed = seed * 31 + letter;
    for (int index = 0; index < worlds && !HasFailure(); ++index, ++seed) {
      SCOPED_TRACE(testing::Message() << "seed " << seed);
      ChangingWorld world(device(), seed, on_gpu ? 80 : 110);
      check(world);
    }
  }
};
WARFIELD_ON_EACH_DEVICE(WorldProperties);

TEST_P(WorldProperties, SolvedAndRepairedFieldsEqualDijkstra) {
  for_each_world([](ChangingWorld& world) {
    const std::array movers{world.any_mover(), world.any_mover()};
    std::array costs{CostMap(world.terrain, movers[0]), CostMap(world.terrain, movers[1])};
    std::array flows{FlowField(world.terrain), FlowField(world.terrain)};
    const std::array aims{Aim(world), Aim(world)};
    solve_fields(std::vector<FieldRequest>{{flows[0], costs[0], aims[0].goals, {}, aims[0].options()},
                                           {flows[1], costs[1], aims[1].goals, {}, aims[1].options()}});
    for (int round = 0; round < 6 && !HasFailure(); ++round) {
      for (const int i : {0, 1}) {
        SCOPED_TRACE(testing::Message() << "round " << round << ", field " << i);
        const reference::Graph graph(world.plain, movers[i], i == 0 ? world.threat.read() : Grid<Influence>());
        ASSERT_TRUE(same(costs[i].read(), graph.costs));
        EXPECT_FALSE(flows[i].stale());
        if (!aims[i].nearest) {
          expect_field_of(flows[i], graph, aims[i]);
          continue;
        }
        FlowField fresh(world.terrain);
        fresh.solve(costs[i], aims[i].goals, aims[i].options());
        EXPECT_TRUE(same(flows[i].distances(), fresh.distances()));
        EXPECT_TRUE(same(flows[i].directions(), fresh.directions()));
        if (!all_within_range(world) || movers[i].wall_cost > 1000) continue;
        expect_field_of(flows[i], graph, aims[i]);
        for (const Cell from : {world.any_cell(), world.any_cell()}) {
          const std::vector<Goal> ends = graph.ends_from(from, aims[i].goals, aims[i].options());
          EXPECT_EQ(flows[i].distance_at({&from, 1}).at(0), graph.distances_to(ends)[from]) << from;
        }
      }
      for (int changes = world.one_of({1, 1, 4}); changes > 0; --changes) world.change();
      costs[0].blend({{world.threat}});
      repair_fields(std::array{std::ref(flows[0]), std::ref(flows[1])});
    }
  });
}

TEST_P(WorldProperties, PathsAndReachabilityEqualDijkstraWithLandmarksThatFollow) {
  for_each_world([](ChangingWorld& world) {
    Mover mover = world.any_mover();
    mover.wall_cost = std::min(mover.wall_cost, 50);
    // The size is the mover's, or else each query's.
    const int unit_size = world.chance(50) ? std::exchange(mover.unit_size, 1) : 1;
    CostMap costs(world.terrain, mover);
    mover.unit_size = std::max(mover.unit_size, unit_size);
    PathFinder finder(costs.snapshot());
    finder.prepare(world.one_of({0, 3, 8}));
    for (int round = 0; round < 6 && !HasFailure(); ++round) {
      const reference::Graph graph(world.plain, mover, world.threat.read());
      for (int query = 0; query < 4; ++query) {
        const Cell from = world.any_cell();
        const Area to = world.any_area(6);
        const FieldOptions aim{world.chance(30) ? std::optional(to.size) : std::nullopt,
                               {},
                               world.one_of({0, 0, 2}),
                               world.chance(40) && all_within_range(world)};
        SCOPED_TRACE(testing::Message() << "round " << round << ", " << from << " to " << to.corner);
        PathOptions options{unit_size, aim.within, aim.nearest, false, aim.footprint};
        const Path path = finder.find(from, to.corner, options);
        const Path wanted = plain_path(graph, from, graph.ends_from(from, {{Goal{to.corner}}}, aim));
        EXPECT_EQ(path, (Path{path.status, wanted.cost, wanted.cells, wanted.links}));
        if (all_within_range(world)) {
          EXPECT_EQ(costs.snapshot().reachable(from, to.corner, unit_size),
                    graph.distances_from(from)[to.corner] != kNoDistance);
        }

        options.smooth = true;
        const Path corners = finder.find(from, to.corner, options);
        EXPECT_EQ(corners.links, path.links);
        for (const Crossing& link : corners.links) {
          const auto crosses = [&](Cell a, Cell b) { return a == link.from && b == link.to; };
          EXPECT_NE(std::ranges::adjacent_find(corners.cells, crosses), corners.cells.end());
        }
      }
      for (int changes = world.one_of({1, 1, 4}); changes > 0; --changes) world.change();
      costs.blend({{world.threat}});
      finder.use(costs.snapshot());
    }
  });
}

TEST_P(WorldProperties, SourcesWithFootprintsAndOverWallsEqualOneSearchEach) {
  for_each_world([](ChangingWorld& world) {
    const InfluenceOptions options{.over_walls = world.chance(50)};
    InfluenceMap whole(world.terrain, options);
    LiveInfluence live(world.terrain, options);
    std::vector<Source> points = world.dice.sources(world.one_of({3, 70}), world.terrain.size(), 0, 17);
    std::vector<AreaSource> areas(3);
    for (std::size_t i = 0; i < points.size(); ++i) live.set(10 + i, points[i]);
    for (int round = 0; round < 2; ++round) {
      for (std::size_t i = 0; i < areas.size(); ++i) {
        const Area area = world.any_area(14);
        areas[i] = {world.dice.source(world.terrain.size(), 0, 24), area.size};
        areas[i].source.cell = area.corner;
        live.set(i, areas[i].source, area.size);
      }
      live.apply();
      world.fill({areas[0].source.cell, areas[0].footprint}, kWall);
      world.fill(world.any_area(9), world.one_of({kWall, kOpenGround}));
      whole.spread(points, areas);
      std::vector<AreaSource> all = areas;
      for (const Source& point : points) all.push_back({point});
      const Grid<Influence> wanted = reference::influence(world.plain.costs, all, options.over_walls);
      EXPECT_TRUE(same(whole.read(), wanted));
      EXPECT_TRUE(same(live.read(), wanted));
    }
  });
}

TEST_P(WorldProperties, BestSitesEqualASortOfAllSites) {
  for_each_world([](ChangingWorld& world) {
    const Size map = world.terrain.size();
    const Mover mover = world.any_mover();
    const CostMap costs(world.terrain, mover);
    const reference::Graph graph(world.plain, mover);
    Grid<Influence> values(map);
    Grid<Influence> allowed(map);
    for (Influence& value : values.values()) value = world.dice.between(-3, 3);
    for (Influence& value : allowed.values()) value = world.dice.between(0, 40);
    PotentialField layer(world.terrain);
    PotentialField mask(world.terrain);
    layer.write(values);
    mask.write(allowed);
    const SpotOptions options{12,
                              world.one_of({0, 7}),
                              world.chance(50),
                              {world.one_of({1, 2, 5}), world.one_of({1, 3})},
                              world.chance(50) ? &mask : nullptr,
                              world.chance(50) ? &costs : nullptr};

    const auto plain_best = [&](const Grid<Distance>& ways, Distance budget, const Grid<Cost>& ground) {
      std::vector<Spot> sites;
      for (const Cell site : reference::cells_of(map)) {
        Spot spot{site, 0, ways[site]};
        const auto fits = [&](Cell offset) {
          const Cell at = site + offset;
          spot.value += map.contains(at) ? values[at] : 0;
          return map.contains(at) && ground[at] != kWall && (options.mask == nullptr || allowed[at] > 0);
        };
        if (spot.way <= budget && std::ranges::all_of(reference::cells_of(options.footprint), fits))
          sites.push_back(spot);
      }
      std::ranges::stable_sort(
          sites, {}, [&](const Spot& spot) { return std::pair(options.lowest ? spot.value : -spot.value, spot.way); });
      std::vector<Spot> best;
      for (const Spot& site : sites) {
        const auto clashes = [&](const Spot& taken) {
          const auto [x, y] = taken.cell - site.cell;
          return x * x + y * y < options.apart * options.apart ||
                 (std::abs(x) < options.footprint.width && std::abs(y) < options.footprint.height);
        };
        if (std::ssize(best) < options.count && std::ranges::none_of(best, clashes)) best.push_back(site);
      }
      return best;
    };
    EXPECT_EQ(best_cells(layer, options),
              plain_best(Grid<Distance>(map), 0, options.mover != nullptr ? graph.costs : world.plain.costs));
    const TravelRange range{world.any_cell(), 9000};
    const bool on_terrain = options.mover == nullptr && options.footprint != Size{1, 1};
    EXPECT_EQ(best_cells(layer, PathFinder(costs.snapshot()), range, options),
              plain_best(graph.distances_from(range.from), range.budget, on_terrain ? world.plain.costs : graph.costs));
  });
}

}  // namespace
}  // namespace wf::test
