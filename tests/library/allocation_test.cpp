// A steady frame allocates nothing, and a long battle does not grow.
#include "battle/positions.hpp"
#include "heap.hpp"
#include "warfield/warfield.hpp"

namespace wf::test {
namespace {

TEST(SteadyFrames, AllocateNothing) {
  const Terrain terrain(Device::cpu({.threads = 1}), generate_map({150, 100}, 1));
  const std::vector<Source> sources = Dice(1).sources(200, terrain.size(), 0, 30);
  const std::vector<Cell> positions = reference::cells_of(terrain.size());
  const Cell goal = skirmish(terrain.read(), 2).factions[0].units[0].cell;
  const Cell start = skirmish(terrain.read(), 2).factions[1].units[0].cell;
  std::vector<Direction> headings(positions.size());
  InfluenceMap threat(terrain);
  CostMap costs(terrain);
  FlowField flow(terrain);
  PathFinder finder(costs.snapshot());
  Grid<Influence> layer;
  Path path;

  const auto allocations_in_a_frame = [&] {
    const std::size_t before = heap.allocations;
    threat.spread(sources);
    threat.read(layer);
    costs.blend({{threat, 0.01}});
    flow.solve(costs, goal);
    flow.steer(positions, headings);
    finder.use(costs.snapshot());
    finder.find(start, goal, path);
    return heap.allocations - before;
  };
  EXPECT_GT(allocations_in_a_frame(), 0);
  EXPECT_EQ(allocations_in_a_frame(), 0);
  EXPECT_EQ(allocations_in_a_frame(), 0);
  EXPECT_EQ(path.status, PathStatus::found);
}

TEST(SteadyFrames, OfALiveWorldAllocateNothing) {
  const Terrain terrain(Device::cpu({.threads = 1}), Grid<Cost>({150, 100}, kOpenGround));
  LiveInfluence threat(terrain);
  CostMap costs(terrain);
  PathFinder finder(costs.snapshot());
  FieldCache fields(costs, 1);
  for (int id = 0; id < 50; ++id) threat.set(id, {{id, id}, 9, 6});

  for (int frame = 0; frame < 8; ++frame) {
    const std::size_t before = heap.allocations;
    for (int id = 0; id < 50; ++id) threat.move(id, {id + frame % 2, id});
    threat.apply();
    costs.blend({{threat, 0.5}});
    finder.use(costs.snapshot());
    EXPECT_FALSE(fields.to({frame % 2, 0})->stale());
    EXPECT_TRUE(safest_cell(threat, finder, {{20, 20}, 2000}));
    EXPECT_TRUE(frame < 4 || heap.allocations == before) << frame;
  }
}

TEST(SteadyFrames, WithMoversLinksAndRepairsAllocateNothing) {
  Terrain terrain(Device::cpu({.threads = 1}), Grid<Cost>({300, 300}, kOpenGround));
  terrain.link({{5, 5}, {200, 200}});
  LiveInfluence threat(terrain, {.over_walls = true});
  CostMap costs(terrain, {.unit_size = 3, .surface_costs = {{1, 0}}, .wall_cost = 2});
  PathFinder finder(costs.snapshot());
  finder.prepare(4);
  FieldCache fields(costs, 1);
  Path path;
  for (int frame = 0; frame < 8; ++frame) {
    const std::size_t before = heap.allocations;
    threat.set(1, {{100 + frame % 2, 100}, 9, 6}, {3, 3});
    threat.apply();
    costs.blend({{threat, 0.5}});
    finder.use(costs.snapshot());
    finder.find({0, 0}, {250, 250}, path, {.within = 1, .footprint = Size{4, 4}});
    EXPECT_EQ(path.links.size(), 1);
    EXPECT_FALSE(fields.to({250, 250}, {.footprint = Size{4, 4}, .within = 1})->stale());
    EXPECT_TRUE(frame < 4 || heap.allocations == before) << frame;
  }
}

TEST(LongBattles, WithSummoningHoldTheirMemoryFlat) {
  // Each side sends infantry against a turret that none of them gets near.
  Scenario scenario = position("u.................../..i..............I../...................U");
  for (UnitKind& kind : scenario.kinds) kind.price = kind.name == "infantry" ? 1 : 0;
  scenario.kinds[kTurret] = {
      .name = "turret", .damage = 1000, .range = 5, .move_ticks = 0, .reload_ticks = 1, .price = 0};
  for (const int side : {kRed, kBlue}) {
    scenario.factions[side].control = Control::ai;
    scenario.factions[side].home = Cell{2 + 15 * side, 1};
    scenario.factions[side].budget = {2, 4, 12};
    scenario.factions[side].weights.flee_health = 0;
  }
  Battle battle(Device::cpu({.threads = 1}), scenario);
  battle.run(20'000);
  const std::size_t held = heap.bytes;
  const std::size_t fallen = battle.factions()[kRed].fallen;
  battle.run(80'000);
  EXPECT_EQ(battle.tick(), 100'000);
  EXPECT_GT(battle.factions()[kRed].fallen, fallen + 1000);
  EXPECT_LT(heap.bytes, held + 4096);
}

}  // namespace
}  // namespace wf::test
