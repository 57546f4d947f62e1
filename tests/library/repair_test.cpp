// Fields that keep up: repair, the early stop and the cache's budget.
#include "devices.hpp"
#include "samples.hpp"
#include "warfield/warfield.hpp"

namespace wf::test {
namespace {

class Repairs : public OnEachDevice {
 protected:
  static void expect_fresh(const FlowField& flow, const Grid<Cost>& costs, Cell goal) {
    EXPECT_FALSE(flow.stale());
    EXPECT_TRUE(same(flow.distances(), reference::distances(costs, {{Goal{goal}}})));
    EXPECT_TRUE(same(flow.directions(), reference::directions(costs, {{Goal{goal}}})));
  }
};
WARFIELD_ON_EACH_DEVICE(Repairs);

TEST_P(Repairs, AreExactWhereTheLossSpreadsOverTheWholeMap) {
  const int side = GetParam().backend == Backend::cuda ? 100 : 300;
  Terrain terrain(device(), Dice(1).map({side, side}, 3, 2));
  terrain.fill({{0, 0}, {8, 8}}, kOpenGround);
  const CostMap costs(terrain);
  FlowField flow(terrain);
  flow.solve(costs, {2, 2});
  // The ground round the goal gets dearer, the goal is built over, and then it is freed.
  for (const Cost cost : {Cost{5}, kWall, kOpenGround}) {
    terrain.fill({{0, 0}, {5, 5}}, cost);
    flow.repair();
    expect_fresh(flow, costs.read(), {2, 2});
  }
}

TEST_P(Repairs, LookOnlyNearASmallChange) {
  Terrain terrain(device(), Grid<Cost>({130, 100}, kOpenGround));
  const CostMap costs(terrain);
  FlowField flow(terrain);
  flow.solve(costs, {0, 0});
  // A fresh solve would put this spoilt direction right.
  const DeviceGrid<Direction> directions = flow.directions_on_device();
  auto* const spoilt = const_cast<Direction*>(directions.data) + 5 * directions.pitch + 5;  // NOLINT(*-const-cast)
  detail::Access::state(device())->backend().fill(spoilt, 1, 1);
  terrain.fill({{110, 80}, {12, 8}}, kWall);
  flow.repair();
  Grid<Direction> wanted = reference::directions(costs.read(), {{Goal{{0, 0}}}});
  wanted[{5, 5}] = 1;
  EXPECT_TRUE(same(flow.directions(), wanted));
}

TEST_P(Repairs, FollowANewBlendARetreatAndBareDistances) {
  Terrain terrain(device(), Dice(3).map({60, 40}, 5, 3));
  terrain.fill({{0, 0}, {1, 1}}, kOpenGround);
  InfluenceMap threat(terrain);
  threat.spread({{{30, 20}, 30, 12}});
  CostMap costs(terrain);
  FlowField flow(terrain);
  FlowField retreat(terrain);
  flow.integrate(costs, {0, 0});
  retreat.solve_retreat(costs, threat);
  costs.blend({{threat}});
  terrain.link({{30, 20}, {1, 39}, 5});
  repair_fields(std::array{std::ref(retreat)});
  FlowField fresh(terrain);
  fresh.solve_retreat(costs, threat);
  EXPECT_TRUE(same(retreat.directions(), fresh.directions()));
  EXPECT_EQ((retreat.distances()[{30, 20}]), 5);
  terrain.unlink(1);
  flow.repair();
  expect_fresh(flow, costs.read(), {0, 0});
}

TEST_P(Repairs, ASolveStopsOnceItsCellsAreReached) {
  const Terrain terrain(device(), Grid<Cost>({100, 1}, kOpenGround));
  const CostMap costs(terrain);
  FlowField flow(terrain);
  flow.solve(costs, {50, 0}, {.until = std::array{Cell{47, 0}, Cell{51, 0}}, .margin = 2 * kCellDistance});
  EXPECT_EQ(flow.summary().status, FieldStatus::stopped);
  EXPECT_EQ(flow.summary().reached, 11);
  flow.solve(costs, {50, 0}, {.until = std::array{Cell{0, 0}}});
  EXPECT_EQ(flow.summary().status, FieldStatus::ok);
}

TEST_P(Repairs, ACacheHandsOutStaleFieldsAndRefreshesTheOldestFirst) {
  Terrain terrain(device(), Grid<Cost>({40, 20}, kOpenGround));
  const CostMap costs(terrain);
  FieldCache cache(costs, 4);
  const auto oldest = cache.to({0, 0});
  terrain.fill({{10, 2}, {3, 9}}, kWall);
  const auto newer = cache.to({39, 0});
  const auto wider = cache.to({39, 0}, {.within = 3});
  EXPECT_NE(newer, wider);
  terrain.fill({{20, 5}, {3, 9}}, kWall);
  EXPECT_EQ(cache.to_possibly_stale({0, 0}), oldest);
  EXPECT_EQ(cache.refresh(0), 3);
  EXPECT_EQ(cache.refresh(1), 2);
  expect_fresh(*oldest, costs.read(), {0, 0});
  EXPECT_TRUE(newer->stale());
  EXPECT_EQ(cache.refresh(), 0);
  expect_fresh(*newer, costs.read(), {39, 0});
}

TEST_P(Repairs, LandmarksStillSpeedASearchAfterAWallIsRazed) {
  Terrain terrain(device(), Grid<Cost>({300, 300}, kOpenGround));
  terrain.fill({{150, 10}, {1, 290}}, kWall);
  const CostMap costs(terrain);
  PathFinder prepared(costs.snapshot());
  prepared.prepare();
  PathSearch begun = prepared.begin({140, 290}, {160, 290});
  const Path before = prepared.find({140, 290}, {160, 290});
  terrain.fill({{150, 60}, {1, 8}}, kOpenGround);
  terrain.link({{145, 100}, {155, 100}, 3000, true});
  prepared.use(costs.snapshot());
  EXPECT_TRUE(prepared.prepared());

  const PathFinder bare(costs.snapshot());
  const auto visits = [](const PathFinder& finder) {
    int count = 1;
    for (PathSearch search = finder.begin({140, 290}, {160, 290}); !search.advance(1);) ++count;
    return count;
  };
  EXPECT_EQ(prepared.find({140, 290}, {160, 290}), bare.find({140, 290}, {160, 290}));
  EXPECT_LT(2 * visits(prepared), visits(bare));
  begun.advance(SIZE_MAX);
  EXPECT_EQ(begun.path(), before) << "a search keeps the landmarks that it began with";
}

}  // namespace
}  // namespace wf::test
