#include "warfield/flow.hpp"

#include "devices.hpp"
#include "samples.hpp"
#include "warfield/maps.hpp"

namespace wf::test {
namespace {

using Goals = std::vector<Goal>;

class Flow : public OnEachDevice {
 protected:
  /// Made from handles that are gone by the time it is read.
  [[nodiscard]] FlowField solved(const Grid<Cost>& map, const Goals& goals) const {
    const Terrain terrain(device(), map);
    FlowField flow(terrain);
    flow.solve(CostMap(terrain), goals);
    return flow;
  }

  static void expect_exact(const FlowField& flow, const Grid<Cost>& map, const Goals& goals) {
    EXPECT_TRUE(same(flow.distances(), reference::distances(map, goals)));
    EXPECT_TRUE(same(flow.directions(), reference::directions(map, goals)));
  }
  void expect_exact(const Grid<Cost>& map, const Goals& goals) const { expect_exact(solved(map, goals), map, goals); }
};
WARFIELD_ON_EACH_DEVICE(Flow);

TEST_P(Flow, EqualsDijkstraAtAwkwardSizes) {
  Dice dice(1);
  for (const Size size : kAwkwardSizes) {
    for (const int walls : {0, 15, 38}) {
      for (const int dearest : {1, 9, 120, 65535}) {
        SCOPED_TRACE(testing::Message() << walls << "% walls, costs up to " << dearest);
        const Goals goals{{dice.cell(size)}, {dice.cell(size), static_cast<Distance>(dice.between(0, 9000))}};
        expect_exact(dice.map(size, walls, dearest), goals);
      }
    }
  }
}

TEST_P(Flow, ASeededFieldEqualsOneWithAGoalForEachSeed) {
  Dice dice(8);
  kernels::Backend& backend = detail::Access::state(device())->backend();
  for (const Size size : kAwkwardSizes) {
    for (const int percent : {0, 1, 97}) {
      const Grid<Cost> map = dice.map(size, 15, 4);
      Grid<Distance> seeds(size, kNoDistance);
      Goals goals;
      for (const Cell at : reference::cells_of(size)) {
        if (map[at] == kWall || dice.between(0, 99) >= percent) continue;
        goals.push_back({at, seeds[at] = at.x > 20 && at.y > 9 ? 5600 : 0});
      }
      kernels::Plane<Cost> costs(backend, size, kWall);
      kernels::Plane<Distance> distances(backend, size, 0xFF);
      costs.assign(map);
      distances.assign(seeds);
      const kernels::Field field{costs.view(), {}, distances.view(), {}, true};
      backend.integrate({&field, 1});
      EXPECT_TRUE(same(distances.read(), reference::distances(map, goals))) << percent;
    }
  }
}

TEST_P(Flow, EqualsDijkstraWhereCheapGroundMeetsDear) {
  Dice dice(2);
  for (const int dear : {20, 79, 80, 81, 400, 65535}) {
    Grid<Cost> map = generate_map({110, 80}, dear);
    for (int patch = 0; patch < 8; ++patch) {
      const Cell corner = dice.cell({90, 60});
      for (const Cell at : reference::cells_of({dice.between(1, 20), dice.between(1, 20)})) {
        map[corner + at] = static_cast<Cost>(dear);
      }
    }
    expect_exact(map, {{dice.cell(map.size())}, {dice.cell(map.size()), 70000}, {dice.cell(map.size()), 300}});
  }
}

// The costs lie round those at which the CPU's tiles and directions no longer fit 16 bits.
TEST_P(Flow, EqualsDijkstraOnWideGroundOfOneCost) {
  Dice dice(9);
  for (const Cost ground : {1, 7, 80, 81, 165, 166, 330, 331, 468, 65535}) {
    SCOPED_TRACE(ground);
    const Grid<Cost> map = dice.halls({100, 90}, ground);
    expect_exact(map, {{dice.cell(map.size())}, {dice.cell(map.size()), 65536}});
  }
}

TEST_P(Flow, TakesAGoalOnEveryCell) {
  Dice dice(3);
  const Grid<Cost> map = dice.map({47, 35}, 20, 3);
  Goals goals;
  for (const Cell at : reference::cells_of(map.size())) goals.push_back({at, 140U * dice.between(0, 8)});
  goals.insert(goals.end(), 3, Goal{{5, 5}, 140});
  expect_exact(map, goals);
}

TEST_P(Flow, ReachesTheEndOfASpiral) {
  for (const Cost cost : {1, 75}) {
    Grid<Cost> map = spiral(67);
    for (Cost& each : map.values()) each *= cost;
    const FlowField flow = solved(map, {{{0, 0}}});
    expect_exact(flow, map, {{{0, 0}}});
    EXPECT_EQ(flow.summary().reached, 2311);
  }
}

TEST_P(Flow, CutsNoCorner) {
  EXPECT_TRUE(same(solved(drawn(".#/#."), {{{1, 1}}}).distances(), grid_of<Distance>({2, 2}, {-1, -1, -1, 0})));
  const FlowField round = solved(drawn("../#."), {{{1, 1}}});
  EXPECT_TRUE(same(round.distances(), grid_of<Distance>({2, 2}, {280, 140, -1, 0})));
  EXPECT_TRUE(same(round.directions(), grid_of<Direction>({2, 2}, {0, 2, kNoDirection, kArrived})));
}

TEST_P(Flow, FollowsTheCheapestWayRatherThanTheLowestNeighbour) {
  const FlowField flow = solved(drawn("...../..9../....."), {{{3, 1}}});
  EXPECT_EQ((flow.distances()[{0, 1}]), 536);
  EXPECT_EQ((flow.directions()[{0, 1}]), 0);
}

TEST_P(Flow, StartsEachGoalAtItsOwnDistance) {
  const FlowField flow = solved(drawn("......."), {{{0, 0}, 0}, {{6, 0}, 280}});
  EXPECT_TRUE(same(flow.distances(), grid_of<Distance>({7, 1}, {0, 140, 280, 420, 560, 420, 280})));
  EXPECT_TRUE(same(flow.directions(), grid_of<Direction>({7, 1}, {kArrived, 4, 4, 4, 0, 0, kArrived})));
}

TEST_P(Flow, LeadsOnFromAGoalOnlyIfAnotherBeatsIt) {
  const FlowField flow = solved(drawn("..."), {{{0, 0}, 0}, {{1, 0}, 140}, {{2, 0}, 281}});
  EXPECT_TRUE(same(flow.directions(), grid_of<Direction>({3, 1}, {kArrived, kArrived, 4})));
}

TEST_P(Flow, SumsDoNotWrap) {
  const FlowField dear = solved(Grid<Cost>({300, 1}, 254), {{{0, 0}}});
  EXPECT_EQ((dear.distances()[{299, 0}]), 10'632'440);
  EXPECT_EQ(dear.summary().status, FieldStatus::ok);

  const FieldSummary dearest = solved(Grid<Cost>({300, 1}, kMaxCost), {{{0, 0}}}).summary();
  EXPECT_EQ(dearest.status, FieldStatus::too_far);
  EXPECT_EQ(dearest.reached, 235);
}

TEST_P(Flow, IsExactUpToTheGreatestDistance) {
  Dice dice(4);
  for (const Distance short_by : {0, 139, 140, 5000, 66000, 70000}) {
    const Grid<Cost> map = dice.map({70, 40}, 10, short_by > 5000 ? 40 : 2);
    expect_exact(map, {{dice.cell(map.size()), kMaxDistance - short_by}, {dice.cell(map.size()), kMaxDistance}});
  }
  expect_exact(dice.map({330, 20}, 10, kMaxCost, 60000), {{{0, 0}}, {{1, 7}}, {{2, 19}}});
}

TEST_P(Flow, WallsAloneAreNotTooFar) {
  const FieldSummary summary = solved(drawn("..#./.#../#..."), {{{0, 0}}}).summary();
  EXPECT_EQ(summary.status, FieldStatus::ok);
  EXPECT_EQ(summary.reached, 3);
}

TEST_P(Flow, ReachesNothingWithoutAnOpenGoal) {
  EXPECT_EQ(solved(drawn(".#."), {}).summary().reached, 0);
  EXPECT_TRUE(same(solved(drawn(".#."), {{{1, 0}}}).directions(), Grid<Direction>({3, 1}, kNoDirection)));
}

TEST_P(Flow, ForgetsItsLastGoal) {
  const Grid<Cost> map = drawn("..#../..#..");
  const Terrain terrain(device(), map);
  const CostMap costs(terrain);
  FlowField flow(terrain);
  flow.solve(costs, Cell{0, 0});
  flow.solve(costs, Cell{4, 1});
  expect_exact(flow, map, {{{4, 1}}});
}

TEST_P(Flow, SolvesABatchOverDifferentCosts) {
  Dice dice(5);
  const Terrain terrain(device(), dice.map({70, 66}, 20, 4));
  InfluenceMap threat(terrain);
  threat.spread(dice.sources(30, terrain.size(), 2, 12));
  CostMap costs[] = {CostMap(terrain), CostMap(terrain)};
  costs[1].blend({{threat, 0.01}});

  std::vector<FlowField> fields;
  std::vector<Goals> goals(9);
  for (std::size_t i = 0; i < goals.size(); ++i) {
    fields.emplace_back(terrain);
    while (goals[i].size() < i) goals[i].push_back({dice.cell(terrain.size())});
  }
  std::vector<FieldRequest> requests;
  for (std::size_t i = 0; i < goals.size(); ++i) requests.push_back({fields[i], costs[i % 2], goals[i]});
  solve_fields(requests);
  for (std::size_t i = 0; i < goals.size(); ++i) expect_exact(fields[i], costs[i % 2].read(), goals[i]);
}

TEST_P(Flow, SolvesMoreFieldsThanOneLaunchTakes) {
  const Terrain terrain(device(), Grid<Cost>({20, 1}, kOpenGround));
  const CostMap costs(terrain);
  std::vector<FlowField> fields;
  Goals goals;
  for (Distance i = 0; i < 260; ++i) {
    fields.emplace_back(terrain);
    goals.push_back({{0, 0}, i});
  }
  std::vector<FieldRequest> requests;
  for (std::size_t i = 0; i < fields.size(); ++i) requests.push_back({fields[i], costs, {&goals[i], 1}});
  solve_fields(requests);
  for (std::size_t i = 0; i < fields.size(); ++i) EXPECT_EQ((fields[i].distances()[{19, 0}]), 19 * 140 + i);
}

TEST_P(Flow, SteersPositionsInHostAndDeviceMemory) {
  Dice dice(6);
  const Grid<Cost> map = dice.map({40, 33}, 20);
  const Goals goals{{dice.cell(map.size())}, {dice.cell(map.size())}};
  const Terrain terrain(device(), map);
  FlowField flow(terrain);
  const auto device_goals = upload(goals);
  flow.solve(CostMap(terrain), DeviceSpan<const Goal>(device_goals.data(), goals.size()));

  const Grid<Direction> directions = reference::directions(map, goals);
  std::vector<Cell> positions{{INT32_MIN, 0}, {0, INT32_MAX}};
  for (int i = 0; i < 5000; ++i) positions.push_back(dice.cell({44, 37}) - Cell{2, 2});
  std::vector<Direction> wanted;
  wanted.reserve(positions.size());
  for (const Cell at : positions) wanted.push_back(map.size().contains(at) ? directions[at] : kNoDirection);

  std::vector<Direction> headings(positions.size());
  const auto device_positions = upload(positions);
  const auto device_headings = upload(headings);
  flow.steer(positions, headings);
  EXPECT_EQ(headings, wanted);
  flow.steer(DeviceSpan<const Cell>(device_positions.data(), positions.size()),
             DeviceSpan(device_headings.data(), positions.size()));
  device_headings.read(headings);
  EXPECT_EQ(headings, wanted);

  EXPECT_EQ(peek(flow.directions_on_device(), {39, 32}), (directions[{39, 32}]));
  EXPECT_EQ(peek(flow.distances_on_device(), {7, 30}), (reference::distances(map, goals)[{7, 30}]));
}

TEST_P(Flow, EqualsDijkstraInCorridorsWithLoops) {
  Dice dice(9);
  for (const auto& [walls, dearest] : {std::pair{0, 1}, {0, 9}, {0, 65535}, {10, 1}, {20, 300}}) {
    Grid<Cost> map = dice.map({77, 62}, walls, dearest);
    for (const Cell at : reference::cells_of(map.size())) {
      if (at.x % 2 != 0 && at.y % 2 != 0 && (at.x < 50 || at.y < 40)) map[at] = kWall;
    }
    const Goal goals[] = {{{20, 22}}, {{70, 2}, 900}};
    const Terrain terrain(device(), map);
    FlowField flow(terrain);
    flow.solve(CostMap(terrain), goals);
    EXPECT_TRUE(same(flow.distances(), reference::distances(map, goals))) << walls << ", " << dearest;
  }
}

TEST_P(Flow, RefusesMisuseAndKeepsItsField) {
  const Grid<Cost> map = drawn(".....");
  const Terrain terrain(device(), map);
  const Terrain other(device(), map);
  CostMap costs(terrain);
  FlowField flow(terrain);
  flow.solve(costs, Cell{1, 0});

  EXPECT_THAT(refusal([&] { flow.solve(costs, Cell{5, 0}); }), testing::AllOf(HasSubstr("(5, 0)"), HasSubstr("5 x 1")));
  EXPECT_THAT(refusal([&] { flow.solve(costs, Goals{{{0, 0}, kMaxDistance + 1}}); }), HasSubstr("2147483648"));
  EXPECT_THAT(refusal([&] { flow.solve(CostMap(other), Cell{}); }), HasSubstr("another terrain"));
  const auto astray = upload(Goals{{{0, 0}}, {{0, -3}}});
  EXPECT_THAT(refusal([&] { flow.solve(costs, DeviceSpan<const Goal>(astray.data(), 2)); }), HasSubstr("(0, -3)"));
  EXPECT_THAT(refusal([&] { solve_fields({{{flow, costs, {}}, {flow, costs, {}}}}); }), HasSubstr("field 0 again"));
  std::vector<Direction> headings(2);
  EXPECT_THAT(refusal([&] { flow.steer(std::vector<Cell>(3), headings); }), HasSubstr("3 positions"));
  expect_exact(flow, map, {{{1, 0}}});

  flow.integrate(costs, Cell{0, 0});
  EXPECT_THAT(refusal([&] { static_cast<void>(flow.directions()); }), HasSubstr("orient"));
  const InfluenceMap threat(terrain);
  costs.blend({{threat}});
  EXPECT_THAT(refusal([&] { flow.orient(); }), HasSubstr("blended anew"));
}

}  // namespace
}  // namespace wf::test
