// Movers, buildings and links in small scenes whose answers can be read off.
#include "devices.hpp"
#include "reference_world.hpp"
#include "samples.hpp"
#include "warfield/warfield.hpp"

namespace wf::test {
namespace {

using testing::ElementsAre;

class Worlds : public OnEachDevice {
 protected:
  [[nodiscard]] Terrain plain_of(Size size) const { return {device(), Grid<Cost>(size, kOpenGround)}; }

  /// Where a unit that follows the field's headings ends.
  static Cell walk(const FlowField& flow, Cell at, const std::function<void(Cell)>& on_each = {}) {
    for (int steps = 0; steps < 500; ++steps) {
      Direction heading = kNoDirection;
      flow.steer({&at, 1}, {&heading, 1});
      if (heading == kArrived || heading == kNoDirection) break;
      at = heading == kTakeLink ? flow.link_at({&at, 1}).at(0).to : at + step_of(heading);
      if (on_each) on_each(at);
    }
    return at;
  }
};
WARFIELD_ON_EACH_DEVICE(Worlds);

TEST_P(Worlds, OneTerrainServesBoatsAircraftAndATeamsGate) {
  constexpr Surface kWater = 1;
  constexpr Surface kGate = 2;
  Terrain terrain(device(), drawn("..##.#."), grid_of<Surface>({7, 1}, {0, 0, kWater, kWater, kGate, 0, 0}));
  const auto costs_for = [&](const Mover& mover) { return CostMap(terrain, mover).read(); };
  EXPECT_TRUE(same(costs_for({.surface_costs = {{kWater, 7}}, .default_cost = kWall}), drawn("##77###")));
  EXPECT_TRUE(same(costs_for({.default_cost = 1}), drawn(".......")));
  const CostMap enemies(terrain, {.surface_costs = {{kGate, 0}}});
  EXPECT_TRUE(same(enemies.read(), drawn("..####.")));

  const CostMap friends(terrain);
  FlowField unaffected(terrain);
  unaffected.solve(friends, {0, 0});
  terrain.fill_surface({{4, 0}, {1, 1}}, 0);
  EXPECT_TRUE(same(enemies.read(), drawn("..##.#.")));
  EXPECT_EQ((terrain.read_surface()[{4, 0}]), 0);
  EXPECT_FALSE(unaffected.stale());
}

TEST_P(Worlds, TheCostOfAWallFadesOverItsRange) {
  const Terrain terrain(device(), drawn("#....."));
  EXPECT_TRUE(same(CostMap(terrain, {.wall_cost = 6, .wall_range = 3}).read(), drawn("#753..")));
}

TEST_P(Worlds, ALargeUnitOnAFieldClipsNoWall) {
  const Grid<Cost> map = Dice(2).map({70, 50}, 2);
  const Terrain terrain(device(), map);
  const CostMap tanks(terrain, {.unit_size = 3});
  const Cell goal = tanks.snapshot().nearest_open({66, 46}).value();
  const Cell start = tanks.snapshot().nearest_open({0, 0}, 1, goal).value();
  FlowField flow(terrain);
  flow.solve(tanks, goal);
  const auto expect_room = [&](Cell at) {
    for (const Cell offset : reference::cells_of({3, 3})) EXPECT_NE(map[at + offset], kWall) << at;
  };
  EXPECT_EQ(walk(flow, start, expect_room), goal);
  EXPECT_THAT(refusal([&] { std::ignore = PathFinder(tanks.snapshot()).find(start, goal, {.unit_size = 2}); }),
              HasSubstr("a mover of size 3"));
}

TEST_P(Worlds, WithFourNeighboursASmoothPathKeepsItsCorner) {
  const PathFinder finder(CostMap(plain_of({5, 4}), {.neighbours = 4}).snapshot());
  EXPECT_EQ(finder.find({0, 0}, {4, 3}, {.smooth = true}),
            (Path{PathStatus::found, 7 * 140, {{0, 0}, {4, 0}, {4, 3}}}));
}

TEST_P(Worlds, ALayerTakesYourOwnGrid) {
  const Terrain terrain(device(), drawn(".#./..."));
  PotentialField own(terrain);
  CostMap costs(terrain);
  own.write(grid_of<Influence>({3, 2}, {1, 2, 3, 4, 5, 6}));
  costs.blend({{own}});
  const kernels::Buffer<Influence> column = upload<Influence>({7, -1, 8, -1});
  own.write(DeviceGrid<Influence>{column.data(), {1, 2}, 2}, {2, 0});
  EXPECT_TRUE(same(own.read(), grid_of<Influence>({3, 2}, {1, 2, 7, 4, 5, 8})));
  costs.blend({{own}});
  EXPECT_TRUE(same(costs.read(), drawn("2#8/569")));
  EXPECT_THAT(refusal([&] { own.write(Grid<Influence>({2, 2}), {2, 0}); }), HasSubstr("map"));
}

TEST_P(Worlds, ATowerKeepsItsInfluenceOnceItIsBuilt) {
  Terrain terrain = plain_of({50, 50});
  const Area tower{{23, 23}, {4, 4}};
  LiveInfluence threat(terrain);
  threat.set(1, {tower.corner, 100, 12}, tower.size);
  threat.apply();
  Grid<Influence> wanted = threat.read();
  for (const Cell offset : reference::cells_of(tower.size))
    EXPECT_EQ(std::exchange(wanted[tower.corner + offset], 0), 100);
  terrain.fill(tower, kWall);
  EXPECT_TRUE(same(threat.read(), wanted));
  EXPECT_EQ((wanted[{32, 26}]), 50);
}

TEST_P(Worlds, AMemoryAndAForecastOfThreatOverWallsStayThere) {
  const Terrain terrain(device(), drawn(".#."));
  InfluenceMap flak(terrain, {.over_walls = true});
  flak.spread({{{0, 0}, 8, 2, 2, Spread::disc}});
  InfluenceMemory memory(terrain);
  memory.remember(flak, 0.5);
  Forecast forecast(terrain);
  forecast.observe(flak, 0);
  forecast.predict(5);
  EXPECT_THAT(memory.read().values(), ElementsAre(8, 8, 8));
  EXPECT_THAT(forecast.read().values(), ElementsAre(8, 8, 8));
}

TEST_P(Worlds, AFortressIsNoWeakerThanAWorker) {
  Terrain terrain = plain_of({60, 20});
  const Area fortress{{5, 5}, {8, 8}};
  terrain.fill(fortress, kWall);
  const InfluenceMap own(terrain);
  InfluenceMap enemy(terrain);
  enemy.spread({{Source{{50, 10}, 5, 4}}}, {{AreaSource{{fortress.corner, 100, 10}, fortress.size}}});
  const std::vector<Cell> targets{fortress.corner, {50, 10}};
  const std::vector<Size> footprints{fortress.size, {1, 1}};
  EXPECT_THAT(weak_spots(own, enemy, targets, {.count = 2, .footprints = footprints}),
              ElementsAre(Spot{{50, 10}, 5}, Spot{{5, 5}, 90}));

  // A tank cannot get through the gap to the worker, and its nearest cell counts, not its corner.
  terrain.fill({{30, 0}, {1, 18}}, kWall);
  const CostMap tanks(terrain, {.unit_size = 3});
  EXPECT_THAT(weak_spots(own, enemy, targets, {2, 0, Cell{20, 8}, footprints, &tanks}),
              ElementsAre(Spot{{5, 5}, 90, 8 * 140}));
}

TEST_P(Worlds, AFieldLeadsToTheSideOfABuildingAndOutOfIt) {
  Terrain terrain = plain_of({40, 30});
  const Area hall{{20, 10}, {12, 8}};
  terrain.fill(hall, kWall);
  const CostMap tanks(terrain, {.unit_size = 3});
  FlowField flow(terrain);
  flow.solve(tanks, hall.corner);
  EXPECT_TRUE(flow.goals_blocked());
  flow.solve(tanks, hall.corner, {.footprint = hall.size, .within = 1});
  EXPECT_FALSE(flow.goals_blocked());
  EXPECT_EQ(walk(flow, {0, 12}), (Cell{17, 12}));
  EXPECT_EQ(walk(flow, {37, 12}), (Cell{32, 12}));
  EXPECT_EQ(walk(flow, {25, 12}), (Cell{25, 12}));

  for (const int neighbours : {4, 8}) {
    flow.solve(CostMap(terrain, {.neighbours = neighbours}), {0, 0}, {.leave_walls = true});
    for (const Cell offset : {Cell{0, 0}, {5, 3}, {6, 4}, {11, 7}})
      EXPECT_EQ(walk(flow, hall.corner + offset), (Cell{0, 0}));
  }
  Direction heading = 0;
  flow.steer(std::array{Cell{30, 13}}, {&heading, 1});
  EXPECT_EQ(step_of(heading), (Cell{1, 0}));
}

TEST_P(Worlds, AUnitThatIsBuiltOnIsNotLedThroughAWallToItsGoal) {
  const Terrain terrain(device(), drawn("..####.."));
  FlowField flow(terrain);
  flow.solve(CostMap(terrain), {7, 0}, {.leave_walls = true});
  EXPECT_EQ(walk(flow, {3, 0}), (Cell{1, 0}));
}

TEST_P(Worlds, TheWayOutOfAWallIsToTheClosestOpenCell) {
  Terrain terrain(device(), Dice(7).map({100, 30}, 30));
  terrain.fill({{25, 0}, {75, 30}}, kWall);
  terrain.fill({{12, 12}, {3, 3}}, kOpenGround);
  FlowField flow(terrain);
  flow.solve(CostMap(terrain), {13, 13}, {.leave_walls = true});
  const Grid<Cost> map = terrain.read();
  const Grid<Distance> distances = flow.distances();
  const std::vector<Cell> cells = reference::cells_of(map.size());
  std::vector<Cell> exits = cells;
  std::erase_if(exits, [&](Cell at) { return map[at] == kWall; });
  std::vector<Direction> headings(cells.size());
  flow.steer(cells, headings);
  for (std::size_t i = 0; i < cells.size(); i += 7) {
    const auto squared = [&](Cell at) {
      return (at.x - cells[i].x) * (at.x - cells[i].x) + (at.y - cells[i].y) * (at.y - cells[i].y);
    };
    const Cell exit = std::ranges::min(exits, {}, [&](Cell at) { return std::pair(squared(at), distances[at]); });
    const Cell step{std::clamp(exit.x - cells[i].x, -1, 1), std::clamp(exit.y - cells[i].y, -1, 1)};
    if (map[cells[i]] != kWall) continue;
    EXPECT_EQ(step_of(headings[i]), squared(exit) <= 64 * 64 ? step : Cell{}) << cells[i];
  }
}

TEST_P(Worlds, NearestDoesNotLureUnitsDownACliff) {
  Terrain terrain(device(), drawn("......#..#."));
  terrain.link({{5, 0}, {7, 0}, 1, true});
  FlowField flow(terrain);
  flow.solve(CostMap(terrain), {0, 0}, {.nearest = true});
  EXPECT_THAT(flow.distances().values(), ElementsAre(0, 140, 280, 420, 560, 700, kNoDistance, 0, 140, kNoDistance, 0));
  flow.solve(CostMap(terrain), {10, 0}, {.nearest = true});
  EXPECT_EQ(walk(flow, {0, 0}), (Cell{8, 0}));
}

TEST_P(Worlds, AFlightOfCliffsIsFollowedToItsFoot) {
  constexpr int kTerraces = 90;
  Grid<Cost> map({2 * kTerraces + 1, 1}, kWall);
  for (int x = 0; x < map.width(); x += 2) map[{x, 0}] = kOpenGround;
  Terrain terrain(device(), map);
  for (int x = 2; x < 2 * kTerraces; x += 2) {
    terrain.link({{x - 2, 0}, {x, 0}, 10, true});
    if (x >= 4) terrain.link({{x - 4, 0}, {x, 0}, 25, true});
  }
  const CostMap costs(terrain);
  const Cell beyond{2 * kTerraces, 0};
  FlowField flow(terrain);
  flow.solve(costs, beyond, {.nearest = true});
  EXPECT_EQ((flow.distances()[{0, 0}]), 10 * (kTerraces - 1));
  EXPECT_EQ(PathFinder(costs.snapshot()).find({0, 0}, beyond, {.nearest = true}).cost, 10 * (kTerraces - 1));
  EXPECT_FALSE(costs.snapshot().reachable({4, 0}, {2, 0}));
}

TEST_P(Worlds, TheNearestOpenCellSuitsTheSizeAndTheSide) {
  const CostSnapshot costs = CostMap(Terrain(device(), drawn("..###./..###./..#.#."))).snapshot();
  EXPECT_EQ(costs.nearest_open({3, 1}), (Cell{3, 2}));
  EXPECT_EQ(costs.nearest_open({3, 0}), (Cell{1, 0}));
  EXPECT_EQ(costs.nearest_open({3, 1}, 2), (Cell{0, 1}));
  EXPECT_EQ(costs.nearest_open({3, 1}, 1, Cell{5, 0}), (Cell{5, 1}));
  EXPECT_EQ(costs.nearest_open({3, 1}, 3), std::nullopt);
  EXPECT_EQ(costs.nearest_open({3, 1}, 1, Cell{2, 0}), std::nullopt);
}

TEST_P(Worlds, ABuildingIsInSightByItsEdge) {
  const CostSnapshot costs = CostMap(Terrain(device(), drawn("..#.##/..#.##/....##/..####"))).snapshot();
  EXPECT_FALSE(costs.in_sight({0, 2}, {4, 2}));
  EXPECT_TRUE(costs.in_sight({0, 2}, {4, 0}, {2, 3}));
  EXPECT_FALSE(costs.in_sight({0, 2}, {4, 0}, {2, 1}));
  EXPECT_FALSE(costs.in_sight({1, 0}, {4, 0}, {2, 3}));
}

TEST_P(Worlds, AUnitIsToldWhichLinkToTake) {
  constexpr Surface kLadder = 5;
  Terrain terrain(device(), drawn("..#.."));
  const CostMap infantry(terrain);
  const CostMap tanks(terrain, {.surface_costs = {{kLadder, 0}}});
  FlowField flow(terrain);
  FlowField tank_flow(terrain);
  flow.solve(infantry, {4, 0});
  tank_flow.solve(tanks, {4, 0});
  const LinkId ladder = terrain.link({{1, 0}, {3, 0}, 300, true, kLadder});
  EXPECT_FALSE(tank_flow.stale());
  flow.repair();
  EXPECT_THAT(flow.directions().values(), ElementsAre(0, kTakeLink, kNoDirection, 0, kArrived));
  const Crossing crossing{ladder, {1, 0}, {3, 0}};
  EXPECT_THAT(flow.link_at(std::array{Cell{1, 0}}), ElementsAre(crossing));

  const CostSnapshot with_ladder = CostSnapshot::restore(device(), infantry.snapshot().save());
  const Path path = PathFinder(with_ladder).find({0, 0}, {4, 0});
  EXPECT_EQ(path, (Path{PathStatus::found, 580, {{0, 0}, {1, 0}, {3, 0}, {4, 0}}, {crossing}}));
  EXPECT_FALSE(with_ladder.reachable({4, 0}, {0, 0}));
  PotentialField threat(terrain);
  threat.write(grid_of<Influence>({5, 1}, {1, 1, 99, 1, 1}));
  EXPECT_EQ(exposure(path, threat).total, 2);
  EXPECT_EQ(exposure(path, threat).peak, 1);

  EXPECT_TRUE(terrain.unlink(ladder));
  EXPECT_FALSE(terrain.unlink(ladder));
  flow.repair();
  EXPECT_EQ(flow.summary().reached, 2);
  terrain.link({{1, 0}, {3, 0}, kMaxDistance});
  flow.repair();
  EXPECT_EQ(flow.summary().status, FieldStatus::too_far);
}

TEST_P(Worlds, AMapWrapsRound) {
  Terrain terrain = plain_of({200, 40});
  for (int y = 0; y < 40; ++y) terrain.link({{0, y}, {199, y}});
  const CostMap costs(terrain);
  PathFinder finder(costs.snapshot());
  FlowField flow(terrain);
  flow.solve(costs, {190, 20});
  for (const int landmarks : {0, 8}) {
    finder.prepare(landmarks);
    for (const int x : {0, 30, 89, 91, 150})
      EXPECT_EQ(finder.find({x, 20}, {190, 20}).cost, 140 * std::min(x + 10, 190 - x));
  }
  EXPECT_THAT(flow.distance_at(std::array{Cell{30, 20}, Cell{150, 20}}), ElementsAre(40 * 140, 40 * 140));
}

TEST_P(Worlds, BadInputIsRefusedAndChangesNothing) {
  Terrain terrain = plain_of({9, 9});
  const CostMap costs(terrain);
  FlowField flow(terrain);
  EXPECT_THAT(refusal([&] { flow.repair(); }), HasSubstr("not been solved"));
  flow.solve(costs, {0, 0}, {.within = 1});
  const Grid<Distance> before = flow.distances();
  const std::array<Size, 2> two{};
  const std::array off{Cell{9, 0}};
  EXPECT_THAT(refusal([&] { flow.solve(costs, {5, 5}, {.footprint = Size{5, 1}}); }), HasSubstr("map"));
  EXPECT_THAT(refusal([&] {
                flow.solve(costs, {5, 5}, {.footprint = Size{0, 1}});
              }),
              HasSubstr("footprint's width is 0"));
  EXPECT_THAT(refusal([&] { flow.solve(costs, {5, 5}, {.footprints = two}); }), HasSubstr("2 footprints"));
  EXPECT_THAT(refusal([&] { flow.solve(costs, {5, 5}, {.within = 256}); }), HasSubstr("within is 256"));
  EXPECT_THAT(refusal([&] { flow.solve(costs, {5, 5}, {.until = off}); }), HasSubstr("(9, 0)"));
  EXPECT_THAT(refusal([&] { std::ignore = flow.distance_at(off); }), HasSubstr("(9, 0)"));
  EXPECT_THAT(refusal([&] { FieldCache(costs, 1).to({0, 0}, {.until = off}); }), HasSubstr("until"));
  EXPECT_THAT(refusal([&] { terrain.link({{0, 0}, {0, 0}}); }), HasSubstr("starts and ends"));
  EXPECT_THAT(refusal([&] { terrain.link({{0, 0}, {1, 9}}); }), HasSubstr("the link's end"));
  EXPECT_THAT(refusal([&] { terrain.link({{0, 0}, {1, 1}, 0}); }), HasSubstr("cost is 0"));
  EXPECT_THAT(refusal([&] { CostMap(terrain, {.unit_size = 17}); }), HasSubstr("17"));
  EXPECT_THAT(refusal([&] { CostMap(terrain, {.wall_range = 9}); }), HasSubstr("wall_range is 9"));
  EXPECT_THAT(refusal([&] { CostMap(terrain, {.neighbours = 6}); }), HasSubstr("4 or 8"));
  EXPECT_THAT(refusal([&] { Terrain(device(), drawn(".."), Grid<Surface>({1, 2})); }), HasSubstr("1 x 2"));
  EXPECT_THAT(refusal([&] { LiveInfluence(terrain).set(7, {{8, 8}}, {2, 1}); }), HasSubstr("source 7"));
  EXPECT_FALSE(flow.stale());
  EXPECT_TRUE(same(flow.distances(), before));
}

}  // namespace
}  // namespace wf::test
