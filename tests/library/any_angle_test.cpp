// The distances and directions of any-angle fields, against plain fast marching.
#include "changing_world.hpp"
#include "devices.hpp"
#include "kernels/rules/wedge.hpp"
#include "reference_angles.hpp"

namespace wf::test {
namespace {

constexpr FlowOptions kAnyAngle{.any_angle = true};

class AnyAngle : public OnEachDevice {
 protected:
  static void expect_plain(const FlowField& flow, const reference::Graph& graph, std::span<const Goal> goals) {
    const reference::AnyAngleField wanted = reference::any_angle_field(graph, goals);
    EXPECT_TRUE(same(flow.distances(), wanted.distances));
    EXPECT_TRUE(same(flow.directions(), wanted.directions));
  }

  static void expect_plain(const FlowField& flow, const Grid<Cost>& map, std::span<const Goal> goals) {
    expect_plain(flow, reference::Graph({map, Grid<Surface>(map.size())}, {}), goals);
  }

  void solve_and_compare(const Grid<Cost>& map, const std::vector<Goal>& goals) const {
    const Terrain terrain(device(), map);
    FlowField flow(terrain, kAnyAngle);
    flow.solve(CostMap(terrain), goals);
    expect_plain(flow, map, goals);
  }
};
WARFIELD_ON_EACH_DEVICE(AnyAngle);

TEST_P(AnyAngle, EqualsFastMarchingAtAwkwardSizes) {
  Dice dice(1);
  for (const Size size : kAwkwardSizes) {
    for (const auto& [walls, dearest] : {std::pair{0, 1}, {12, 5}})
      solve_and_compare(dice.map(size, walls, dearest), {{dice.cell(size)}, {dice.cell(size), 900}});
  }
  solve_and_compare(spiral(35), {{{0, 0}}});
}

TEST_P(AnyAngle, IsExactAtTheLimitsOfCostsAndDistances) {
  // On the CPU, a root needs no correction up to a cost of 29, and fits 16 bits up to 80.
  Dice dice(2);
  for (const int dearest : {29, 30, 80, 81, int{kMaxCost}}) {
    for (const Distance start : {Distance{0}, kMaxDistance - 2000 * dearest})
      solve_and_compare(dice.map({40, 35}, 1, dearest, dearest - 2), {{{3, 30}, start}, {{4, 30}, start + 77}});
  }
}

TEST_P(AnyAngle, RepairsEqualFastMarchingForAnyMoverAndLinks) {
  const bool on_gpu = GetParam().backend == Backend::cuda;
  unsigned seed = 0;
  for (const char letter : GetParam().label()) seed = seed * 31 + letter;
  for (int worlds = (on_gpu ? 5 : 8) * world_factor(); worlds > 0 && !HasFailure(); --worlds, ++seed) {
    ChangingWorld world(device(), seed, on_gpu ? 70 : 90);
    Mover mover = world.any_mover();
    mover.neighbours = 8;
    CostMap costs(world.terrain, mover);
    const std::vector<Goal> goals{{world.any_cell()}, {world.any_cell(), world.one_of<Distance>({0, 140, 2000})}};
    const FieldOptions options{.within = world.one_of({0, 0, 3})};
    // One batch holds both kinds of field.
    FlowField flow(world.terrain, kAnyAngle);
    FlowField ordinary(world.terrain);
    FlowField nearest(world.terrain, kAnyAngle);
    solve_fields(std::vector<FieldRequest>{
        {flow, costs, goals, {}, options}, {ordinary, costs, goals}, {nearest, costs, goals, {}, {.nearest = true}}});
    for (int round = 0; round < 4 && !HasFailure(); ++round) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
      for (int changes = world.one_of({1, 1, 4}); changes > 0; --changes) world.change();
      costs.blend({{world.threat}});
      repair_fields(std::array{std::ref(flow), std::ref(ordinary), std::ref(nearest)});
      const reference::Graph graph(world.plain, mover, world.threat.read());
      expect_plain(flow, graph, graph.goal_cells(goals, options));
      EXPECT_TRUE(same(ordinary.distances(), graph.distances_to(goals)));
    }
    FlowField fresh(world.terrain, kAnyAngle);
    fresh.solve(costs, goals, {.nearest = true});
    EXPECT_TRUE(same(nearest.distances(), fresh.distances())) << "seed " << seed;
    EXPECT_TRUE(same(nearest.directions(), fresh.directions())) << "seed " << seed;
  }
}

TEST_P(AnyAngle, RepairsOnlyNearASmallChange) {
  Terrain terrain(device(), Grid<Cost>({130, 70}, kOpenGround));
  const CostMap costs(terrain);
  FlowField flow(terrain, kAnyAngle);
  flow.solve(costs, {0, 0});
  // A fresh solve would put this spoilt direction right.
  const DeviceGrid<Direction> directions = flow.directions_on_device();
  auto* const spoilt = const_cast<Direction*>(directions.data) + 5 * directions.pitch + 5;  // NOLINT(*-const-cast)
  detail::Access::state(device())->backend().fill(spoilt, 1, 1);
  terrain.fill({{100, 50}, {12, 8}}, kWall);
  flow.repair();
  EXPECT_EQ((flow.directions()[{5, 5}]), 1);
  detail::Access::state(device())->backend().fill(spoilt, 5, 1);
  expect_plain(flow, costs.read(), {{Goal{{0, 0}}}});
}

TEST_P(AnyAngle, StopsEarlyAndRetreats) {
  Grid<Cost> map = Dice(3).map({70, 50}, 3, 2);
  map[{5, 5}] = map[{30, 22}] = kOpenGround;
  const Terrain terrain(device(), map);
  const CostMap costs(terrain);
  FlowField flow(terrain, kAnyAngle);
  flow.solve(costs, {5, 5});
  Grid<Distance> wanted = flow.distances();
  const Distance limit = wanted[{30, 22}] + 300;
  for (Distance& distance : wanted.values()) distance = distance > limit ? kNoDistance : distance;
  flow.solve(costs, {5, 5}, {.until = std::array{Cell{30, 22}}, .margin = 300});
  EXPECT_TRUE(same(flow.distances(), wanted));

  InfluenceMap threat(terrain);
  threat.spread({{{30, 22}, 500, 20, 0, Spread::disc}});
  const Grid<Influence> danger = threat.read();
  std::vector<Goal> safe;
  for (const Cell at : reference::cells_of(map.size())) {
    if (danger[at] <= 0) safe.push_back({at});
  }
  flow.solve_retreat(costs, threat);
  EXPECT_TRUE(
      same(flow.distances(), reference::any_angle_field({{map, Grid<Surface>(map.size())}, {}}, safe).distances));
}

TEST_P(AnyAngle, ComesFromACacheAndAService) {
  Terrain terrain(device(), Grid<Cost>({40, 33}, kOpenGround));
  const CostMap costs(terrain);
  FieldCache cache(costs, 1, kAnyAngle);
  FieldService service(costs, {}, kAnyAngle);
  std::ignore = cache.to({30, 30});
  const auto cached = cache.to({2, 3});
  std::ignore = service.request({2, 3});
  FlowField served = std::move(service.finish().at(0).field);
  EXPECT_TRUE(cached->any_angle() && served.any_angle());
  expect_plain(served, costs.read(), {{Goal{{2, 3}}}});
  terrain.fill({{10, 2}, {3, 9}}, kWall);
  cache.refresh();
  served.repair();
  expect_plain(*cached, costs.read(), {{Goal{{2, 3}}}});
  expect_plain(served, costs.read(), {{Goal{{2, 3}}}});
}

TEST_P(AnyAngle, RefusesAMoverWithFourNeighbours) {
  const Terrain terrain(device(), drawn("../.."));
  const CostMap rook(terrain, {.neighbours = 4});
  FlowField flow(terrain, kAnyAngle);
  const auto names_the_mover = HasSubstr("the mover has 4 neighbours");
  EXPECT_THAT(refusal([&] { flow.solve(rook, {0, 0}); }), names_the_mover);
  EXPECT_THAT(refusal([&] { const FieldCache cache(rook, 1, kAnyAngle); }), names_the_mover);
  EXPECT_THAT(refusal([&] { const FieldService service(rook, {}, kAnyAngle); }), names_the_mover);
}

TEST(Wedges, RiseByTheExactRootAndNeverFallWhenANeighbourRises) {
  Dice dice(4);
  for (int trial = 0; trial < 200'000; ++trial) {
    const int both = trial % 2 == 0 ? dice.between(2, 200) : dice.between(100'000, 2 * kMaxCost);
    const int slant = trial % 3 == 0 ? 49 * both - 1 : dice.between(0, 49 * both - 1);
    const Distance dither = kernels::dither_after(trial);
    const std::int64_t square = std::int64_t{4900} * both * both - std::int64_t{slant} * slant + both * dither;
    const std::int64_t rise = kernels::wedge_rise(both, slant, 0, dither);
    const std::int64_t next = kernels::wedge_rise(both, slant + 1, 0, dither);
    ASSERT_TRUE(rise * rise <= square && square < (rise + 1) * (rise + 1) && next <= rise && rise <= next + 1)
        << both << ", " << slant << ", " << dither;
  }
}

}  // namespace
}  // namespace wf::test
