#include "warfield/paths.hpp"

#include <thread>

#include "devices.hpp"
#include "samples.hpp"
#include "warfield/maps.hpp"

namespace wf::test {
namespace {

class Paths : public OnEachDevice {
 protected:
  [[nodiscard]] PathFinder finder_on(const Grid<Cost>& map) const {
    return PathFinder(CostMap(Terrain(device(), map)).snapshot());
  }

  /// Paths from random cells to random goals must be the very ones that the goals' plain fields give.
  static void expect_exact(const PathFinder& finder, const Grid<Cost>& costs, Dice& dice) {
    for (int round = 0; round < 3; ++round) {
      const Goal goal[] = {{dice.cell(costs.size())}};
      const Grid<Distance> distances = reference::distances(costs, goal);
      const Grid<Direction> directions = reference::directions(costs, goal);
      std::vector<PathQuery> queries(12);
      for (PathQuery& query : queries) query = {dice.cell(costs.size()), goal[0].cell};
      const std::vector<Path> paths = finder.find(queries);
      for (std::size_t i = 0; i < queries.size(); ++i) {
        const Cell from = queries[i].from;
        SCOPED_TRACE(testing::Message() << from << " to " << goal[0].cell << " on " << costs.size());
        ASSERT_EQ(paths[i].cost, distances[from]);
        ASSERT_EQ(paths[i].cells, reference::follow(directions, from));
        ASSERT_EQ(paths[i].status == PathStatus::found, distances[from] != kNoDistance);
      }
    }
  }
};
WARFIELD_ON_EACH_DEVICE(Paths);

TEST_P(Paths, FollowTheGoalsFieldAtAwkwardSizes) {
  Dice dice(1);
  for (const Size size : kAwkwardSizes) {
    for (const int walls : {0, 15, 35}) {
      for (const auto& [cheapest, dearest] :
           {std::pair{1, 1}, {1, 9}, {17, 18}, {79, 81}, {1, 65535}, {65000, 65535}}) {
        const Grid<Cost> map = dice.map(size, walls, dearest, cheapest);
        PathFinder finder = finder_on(map);
        expect_exact(finder, map, dice);
        finder.prepare(dice.between(1, 9));
        expect_exact(finder, map, dice);
      }
    }
  }
}

// Long walls make paths share their corners with those of the landmarks, and open ground makes very many paths tie.
TEST_P(Paths, FollowTheGoalsFieldRoundLongWallsWithLandmarks) {
  Dice dice(6);
  for (const Cost ground : {1, 1, 3, 80, 81}) {
    Terrain terrain(device(), dice.halls({190, 160}, ground));
    PathFinder finder(CostMap(terrain).snapshot());
    finder.prepare(dice.between(2, 16));
    expect_exact(finder, CostMap(terrain).read(), dice);
    // The landmarks stay, but their ways are no longer all the cheapest.
    for (int patch = 0; patch < 6; ++patch) terrain.fill({dice.cell({170, 140}), {20, 3}}, patch % 2 * (ground + 1));
    finder.use(CostMap(terrain).snapshot());
    expect_exact(finder, CostMap(terrain).read(), dice);
  }
}

TEST_P(Paths, AreTheSameWithLandmarksForEveryMover) {
  Dice dice(7);
  for (const Mover& mover : {Mover{.neighbours = 4}, Mover{.unit_size = 3}, Mover{.wall_cost = 5, .wall_range = 3}}) {
    const CostSnapshot costs = CostMap(Terrain(device(), dice.halls({190, 160}, 1)), mover).snapshot();
    PathFinder finder(costs);
    std::vector<PathQuery> queries(40);
    for (PathQuery& query : queries) query = {dice.cell(costs.size()), dice.cell(costs.size())};
    const std::vector<Path> plain = finder.find(queries);
    const std::vector<Path> plain_and_large = finder.find(queries, {.unit_size = mover.unit_size == 1 ? 2 : 1});
    finder.prepare(8);
    EXPECT_EQ(finder.find(queries), plain);
    EXPECT_EQ(finder.find(queries, {.unit_size = mover.unit_size == 1 ? 2 : 1}), plain_and_large);
  }
}

TEST_P(Paths, KeepTheirLandmarksUnlessCostsFallWidely) {
  Dice dice(5);
  Terrain terrain(device(), generate_map({230, 170}, 3));
  terrain.fill({{100, 0}, {3, 160}}, kWall);
  InfluenceMap layer(terrain);
  layer.spread({{{60, 60}, 30, 50, 0, Spread::disc}, {{170, 120}, 30, 50, 0, Spread::disc}});
  CostMap costs(terrain);
  PathFinder finder(costs.snapshot());
  EXPECT_FALSE(finder.prepared());
  finder.prepare();
  const auto expect_prepared = [&](bool prepared) {
    finder.use(costs.snapshot());
    EXPECT_EQ(finder.prepared(), prepared);
    expect_exact(finder, costs.read(), dice);
    const PathOptions options{.unit_size = 2, .within = 3, .nearest = true};
    for (int round = 0; round < 10; ++round) {
      const Cell from = dice.cell(terrain.size());
      const Cell goals[] = {dice.cell(terrain.size()), dice.cell(terrain.size())};
      EXPECT_EQ(finder.find_any(from, goals, options), PathFinder(costs.snapshot()).find_any(from, goals, options));
    }
  };
  costs.blend({{layer, 1}});
  expect_prepared(true);
  costs.blend({{layer, -1}});
  expect_prepared(false);
  costs.blend({{layer, 0.5}});
  terrain.fill({{20, 100}, {70, 2}}, kWall);
  expect_prepared(true);
  terrain.fill({{100, 50}, {3, 3}}, kMaxCost);
  expect_prepared(true);

  finder.use(CostMap(Terrain(device(), drawn("##/##"))).snapshot());
  finder.prepare();
  EXPECT_FALSE(finder.prepared());
  EXPECT_THAT(refusal([&] { finder.prepare(65); }), HasSubstr("landmarks"));
}

TEST_P(Paths, SearchFarLessWithLandmarks) {
  Grid<Cost> map({300, 300}, kOpenGround);
  for (int y = 10; y < 300; ++y) map[{150, y}] = kWall;
  PathFinder finder = finder_on(map);
  const auto visits = [&] {
    int count = 1;
    for (PathSearch search = finder.begin({140, 290}, {160, 290}); !search.advance(1);) ++count;
    return count;
  };
  const int unprepared = visits();
  finder.prepare();
  EXPECT_LT(3 * visits(), unprepared);
}

TEST_P(Paths, AreOptimalUnderThreatAndAttraction) {
  Dice dice(2);
  for (const double weight : {1.0, 0.004, -0.004, -1.0}) {
    const Terrain terrain(device(), generate_map({230, 170}, dice.between(1, 99)));
    InfluenceMap layer(terrain);
    std::vector<Source> sources = dice.sources(25, terrain.size(), 5, 24);
    for (Source& source : sources) source.spread = Spread::disc;
    layer.spread(sources);
    CostMap costs(terrain);
    costs.blend({{layer, weight}});
    expect_exact(PathFinder(costs.snapshot()), costs.read(), dice);
  }
}

TEST_P(Paths, DoNotZigzag) {
  const PathFinder finder = finder_on(drawn("...../...../....."));
  EXPECT_EQ(finder.find({0, 1}, {4, 1}), (Path{PathStatus::found, 560, {{0, 1}, {1, 1}, {2, 1}, {3, 1}, {4, 1}}}));
  EXPECT_EQ(finder.find({0, 0}, {4, 2}).cost, 676);
  EXPECT_EQ(finder.find({2, 2}, {2, 2}), (Path{PathStatus::found, 0, {{2, 2}}}));
}

TEST_P(Paths, CutNoCorner) {
  EXPECT_EQ(finder_on(drawn(".#/#.")).find({0, 0}, {1, 1}), Path{PathStatus::unreachable});
  EXPECT_EQ(finder_on(drawn("../#.")).find({0, 0}, {1, 1}).cost, 280);
}

TEST_P(Paths, TellTooFarFromUnreachable) {
  EXPECT_EQ(finder_on(Grid<Cost>({300, 1}, 254)).find({0, 0}, {299, 0}).cost, 10'632'440);
  const PathFinder dearest = finder_on(Grid<Cost>({300, 1}, kMaxCost));
  EXPECT_EQ(dearest.find({0, 0}, {299, 0}), Path{PathStatus::too_far});
  EXPECT_EQ(dearest.find({0, 0}, {235, 0}), Path{PathStatus::too_far});
  EXPECT_EQ(dearest.find({0, 0}, {234, 0}).cost, 234U * 140 * 65535);
}

TEST_P(Paths, CrossTheDearestCell) {
  EXPECT_EQ(finder_on(grid_of({5, 1}, {1, 1, 65535, 1, 1})).find({0, 0}, {4, 0}).cost, 9'175'320);
}

TEST_P(Paths, NameAnEndInAWallOrOffTheMap) {
  const PathFinder finder = finder_on(drawn("..#.."));
  EXPECT_EQ(finder.find({2, 0}, {0, 0}), Path{PathStatus::start_blocked});
  EXPECT_EQ(finder.find({2, 0}, {2, 0}), Path{PathStatus::start_blocked});
  EXPECT_EQ(finder.find({0, 0}, {2, 0}), Path{PathStatus::goal_blocked});
  EXPECT_THAT(refusal([&] {
                static_cast<void>(finder.find({5, 0}, {0, 0}));
              }),
              testing::AllOf(HasSubstr("start"), HasSubstr("(5, 0)"), HasSubstr("5 x 1")));
  EXPECT_THAT(refusal([&] { static_cast<void>(finder.find({{{{0, 0}, {0, -1}}}})); }), HasSubstr("(0, -1)"));
}

TEST_P(Paths, ASnapshotIsSafeFromLaterBlends) {
  const Terrain terrain(device(), drawn("..."));
  InfluenceMap layer(terrain);
  layer.spread({{{1, 0}, 1, 0}});
  CostMap costs(terrain);
  const CostSnapshot first = costs.snapshot();
  PathFinder finder(first);
  for (const Distance weight : {1, 2, 3, 4}) {
    costs.blend({{layer, static_cast<double>(weight)}});
    const CostSnapshot next = costs.snapshot();
    EXPECT_EQ(finder.find({0, 0}, {2, 0}).cost, 140 * (1 + weight));
    finder.use(next);
    EXPECT_EQ(finder.find({0, 0}, {2, 0}).cost, 140 * (2 + weight));
  }
  EXPECT_EQ(first.at({1, 0}), 1);

  finder.use(CostMap(Terrain(device(), spiral(40))).snapshot());
  Dice dice(3);
  expect_exact(finder, spiral(40), dice);
}

TEST_P(Paths, OneFinderServesManyThreads) {
  const Grid<Cost> map = generate_map({120, 90}, 4);
  const PathFinder finder = finder_on(map);
  std::vector<std::jthread> threads;
  for (unsigned seed = 0; seed < 4; ++seed) {
    threads.emplace_back([&, seed] {
      Dice dice(seed);
      expect_exact(finder, map, dice);
    });
  }
}

}  // namespace
}  // namespace wf::test
