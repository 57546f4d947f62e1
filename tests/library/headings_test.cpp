// Headings, and the trips of those who follow them.
#include <cmath>
#include <numbers>

#include "changing_world.hpp"
#include "devices.hpp"
#include "host/fields/flow_state.hpp"
#include "kernels/rules/headings.hpp"
#include "reference_angles.hpp"

namespace wf::test {
namespace {

Vec2 centre(Cell at) { return {static_cast<float>(at.x) + 0.5F, static_cast<float>(at.y) + 0.5F}; }
Cell cell_under(Vec2 at) { return {static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))}; }
double gap(Vec2 from, Vec2 to) { return std::hypot(to.x - from.x, to.y - from.y); }
Vec2 moved(Vec2 from, Vec2 heading, float step) { return {from.x + heading.x * step, from.y + heading.y * step}; }

std::vector<Vec2> headings_at(const FlowField& flow, const std::vector<Vec2>& positions) {
  std::vector<Vec2> headings(positions.size());
  flow.headings(positions, headings);
  return headings;
}

/// The positions of one who follows the headings until there is none.
std::vector<Vec2> trip(const FlowField& flow, Vec2 from, float step = 0.25F) {
  std::vector<Vec2> track{from};
  for (Vec2 heading; track.size() < 200'000; track.push_back(moved(track.back(), heading, step))) {
    flow.headings({&track.back(), 1}, {&heading, 1});
    if (heading == Vec2{}) break;
  }
  return track;
}

/// With the rest of the way to the centre of the goal.
double length_of(const std::vector<Vec2>& track, Cell goal) {
  EXPECT_EQ(cell_under(track.back()), goal) << "from " << cell_under(track.front());
  double length = gap(track.back(), centre(goal));
  for (std::size_t i = 1; i < track.size(); ++i) length += gap(track[i - 1], track[i]);
  return length;
}

/// How much longer the trips are than the true shortest ways in the mean, as a fraction.
double mean_excess(const std::string& name, const Grid<Cost>& map, const std::vector<PathQuery>& queries) {
  const reference::VisibilityGraph truth(map);
  const Terrain terrain(Device::cpu({.threads = 1}), map);
  const CostMap costs(terrain);
  FlowField flow(terrain, {.any_angle = true});
  double trips = 0;
  double distances = 0;
  double worst = 0;
  for (const auto& [from, to] : queries) {
    flow.solve(costs, to);
    const double shortest = truth.length(from, to);
    const double excess = length_of(trip(flow, centre(from)), to) / shortest - 1;
    EXPECT_GT(excess, -0.003) << from << " to " << to;  // A step may clip the corner of a wall.
    trips += excess;
    worst = std::max(worst, excess);
    distances += flow.distance_at({&from, 1}).at(0) / (kCellDistance * shortest) - 1;
  }
  const auto count = static_cast<double>(queries.size());
  testing::Test::RecordProperty(name, testing::PrintToString(std::tuple(trips / count, worst, distances / count)));
  return trips / count;
}

class Headings : public OnEachDevice {};
WARFIELD_ON_EACH_DEVICE(Headings);

TEST_P(Headings, AreUnitVectorsIntoLowerCellsWithTheSameBitsEverywhere) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    Dice dice(seed);
    const Grid<Cost> map = dice.map({45, 37}, seed < 2 ? 2 : 15, seed < 4 ? 1 : 40);
    const std::vector<Goal> goals{{dice.cell(map.size())}, {dice.cell(map.size()), 500}};
    std::vector<Vec2> positions(1500);
    // In eighths of a cell, so that many lie on an edge or a corner.
    for (Vec2& at : positions) at = moved({}, {1.0F * dice.between(0, 359), 1.0F * dice.between(0, 295)}, 0.125F);
    const auto solved_on = [&](const Device& on) {
      const Terrain terrain(on, map);
      FlowField flow(terrain, {.any_angle = seed % 2 == 0});
      flow.solve(CostMap(terrain, {.neighbours = seed == 3 ? 4 : 8}), goals);
      return flow;
    };
    const FlowField flow = solved_on(device());
    const std::vector<Vec2> headings = headings_at(flow, positions);
    EXPECT_TRUE(headings == headings_at(solved_on(Device::cpu({.threads = 1})), positions));

    const Grid<Direction> directions = flow.directions();
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const Cell at = cell_under(positions[i]);
      ASSERT_NEAR(gap({}, headings[i]), directions[at] < kArrived ? 1 : 0, 1e-6) << at;
      for (const float step : {0.01F, 0.3F, 0.6F, 0.99F}) {
        const Cell next = cell_under(moved(positions[i], headings[i], step));
        ASSERT_TRUE(next == at || (map.size().contains(next) && map[next] != kWall)) << at << " to " << next;
      }
    }
  }
}

TEST_P(Headings, AreZeroWhereThereIsNoStep) {
  Terrain terrain(device(), drawn("....#./##..#./....#."));
  terrain.link({{0, 2}, {0, 0}, 1});
  const CostMap costs(terrain);
  FlowField flow(terrain, {.any_angle = true});
  const std::vector<Vec2> nowhere{{0.9F, 0.1F}, {0.5F, 2.5F}, {5.5F, 1},   {4.2F, 0.5F},  {-0.01F, 0},      {6, 0},
                                  {2, 3},       {NAN, 1},     {2.5F, NAN}, {1e30F, 1.5F}, {-INFINITY, 0.5F}};
  EXPECT_THAT(headings_at(flow, {{2.5F, 0.5F}}), testing::ElementsAre(Vec2{})) << "it was never solved";
  flow.solve(costs, {0, 0});
  EXPECT_THAT(headings_at(flow, nowhere), testing::Each(Vec2{}));
  flow.solve(costs, {0, 0}, {.leave_walls = true});
  EXPECT_THAT(headings_at(flow, {{4.2F, 0.5F}, {2.5F, 0.5F}}), testing::Each(Vec2{-1, 0}));

  const kernels::Buffer<Vec2> positions = upload(std::vector<Vec2>{{2.5F, 0.5F}});
  DeviceArray<Vec2> out(device(), 1);
  flow.headings(DeviceSpan<const Vec2>(positions.data(), 1), out.mutable_span());
  EXPECT_THAT(out.read(), testing::ElementsAre(Vec2{-1, 0}));
  EXPECT_THAT(refusal([&] { flow.headings(nowhere, {}); }), HasSubstr("11 positions, but room for 0"));
  flow.integrate(costs, {0, 0});
  EXPECT_THAT(refusal([&] { headings_at(flow, nowhere); }), HasSubstr("call orient"));
}

TEST(Trips, StrayUnderOneAndAHalfPercentOnOpenGround) {
  const Terrain terrain(Device::cpu({.threads = 1}), Grid<Cost>({900, 900}, kOpenGround));
  FlowField flow(terrain, {.any_angle = true});
  const Cell goal{447, 452};
  flow.solve(CostMap(terrain), goal);
  for (const float length : {40.0F, 100.0F, 440.0F}) {
    double worst = 0;
    for (int degrees = 0; degrees < 360; ++degrees) {
      const float angle = static_cast<float>(degrees) * std::numbers::pi_v<float> / 180;
      const Vec2 out{std::cos(angle), std::sin(angle)};
      const std::vector<Vec2> track = trip(flow, moved(centre(goal), out, length), 0.5F);
      EXPECT_LT(length_of(track, goal), 1.005 * length + 0.3) << degrees;
      for (const Vec2 at : track)
        worst = std::max<double>(worst, std::abs((at.x - centre(goal).x) * out.y - (at.y - centre(goal).y) * out.x));
    }
    RecordProperty("stray_" + std::to_string(static_cast<int>(length)), std::to_string(worst / length));
    EXPECT_LT(worst, 0.015 * length);
  }
}

TEST(Trips, BendAtTheEdgeOfASwampBySnellsLaw) {
  Terrain terrain(Device::cpu({.threads = 1}), Grid<Cost>({200, 200}, kOpenGround));
  terrain.fill({{0, 100}, {200, 100}}, 2);
  FlowField flow(terrain, {.any_angle = true});
  const Cell from{190, 180};
  const Cell goal{10, 20};
  flow.solve(CostMap(terrain), goal);
  const auto cost_by = [&](int x) {
    const Vec2 crossing{static_cast<float>(x), 100};
    return 2 * gap(centre(from), crossing) + gap(crossing, centre(goal));
  };
  int best = 0;
  while (cost_by(best + 1) < cost_by(best)) ++best;
  EXPECT_NEAR(flow.distance_at({&from, 1}).at(0) / (kCellDistance * cost_by(best)), 1, 0.005);
  const std::vector<Vec2> track = trip(flow, centre(from));
  EXPECT_NEAR(std::ranges::find_if(track, [](Vec2 at) { return at.y < 100; })->x, best, 2);
}

TEST(Trips, EndOnAGoalOrALinkInAnyWorld) {
  for (int seed = 0; seed < 40 * world_factor() && !HasFailure(); ++seed) {
    ChangingWorld world(Device::cpu({.threads = 1}), seed, 60);
    const Mover mover = world.any_mover();
    FlowField flow(world.terrain, {.any_angle = mover.neighbours == 8 && world.chance(70)});
    flow.solve(CostMap(world.terrain, mover), std::array{Goal{world.any_cell()}, Goal{world.any_cell(), 700}});
    const Grid<Direction> directions = flow.directions();
    for (int count = 0; count < 20; ++count) {
      const Cell from = world.any_cell();
      if (directions[from] == kNoDirection) continue;
      const Vec2 start =
          moved(centre(from), {world.one_of({-0.5F, 0.0F, 0.31F}), world.one_of({-0.5F, 0.0F, 0.2F})}, 1);
      const Cell end = cell_under(trip(flow, start, world.one_of({0.1F, 0.5F, 0.99F})).back());
      ASSERT_TRUE(directions.size().contains(end) && (directions[end] == kArrived || directions[end] == kTakeLink))
          << "seed " << seed << ": " << from << " to " << end;
    }
  }
}

TEST(Trips, TheReferenceKnowsShortestWays) {
  EXPECT_DOUBLE_EQ(reference::VisibilityGraph(drawn("..../....")).length({0, 0}, {3, 1}), std::sqrt(10));
  EXPECT_DOUBLE_EQ(reference::VisibilityGraph(drawn(".##./....")).length({0, 0}, {3, 0}), 2 + std::sqrt(2));
  EXPECT_DOUBLE_EQ(reference::VisibilityGraph(drawn(".#/..")).length({0, 0}, {1, 1}), std::sqrt(2));
  EXPECT_DOUBLE_EQ(reference::VisibilityGraph(drawn(".#.../...#.")).length({0, 0}, {4, 1}), 3 + std::sqrt(2));
  EXPECT_EQ(reference::VisibilityGraph(drawn(".#/#.")).length({0, 0}, {1, 1}), INFINITY);
}

TEST(Trips, AreNearlyShortestOnAGeneratedMap) {
  Grid<Cost> map = generate_map({256, 256}, 1);
  for (Cost& cost : map.values()) cost = std::min(cost, kOpenGround);
  const CostSnapshot costs = CostMap(Terrain(Device::cpu({.threads = 1}), map)).snapshot();
  std::vector<PathQuery> queries;
  for (Dice dice(1); queries.size() < 50;) {
    const PathQuery query{dice.cell(map.size()), dice.cell(map.size())};
    if (costs.reachable(query.from, query.to)) queries.push_back(query);
  }
  EXPECT_LT(mean_excess("generated", map, queries), 0.015);
}

TEST(Trips, AreNearlyShortestOnPublishedMaps) {
  const char* const folder = std::getenv("WARFIELD_MAPS");
  if (folder == nullptr) GTEST_SKIP() << "WARFIELD_MAPS is not set to a folder of Moving AI maps";
  for (const std::string name : {"Cauldron", "AcrosstheCape", "Paris_0_1024"}) {
    const MapQueries set = load_queries(std::filesystem::path(folder) / (name + ".map.scen"));
    // They are sorted by length, so these cover all lengths evenly.
    const std::size_t count = std::min<std::size_t>(20 * world_factor(), set.queries.size());
    std::vector<PathQuery> queries;
    for (std::size_t i = 0; i < count; ++i) {
      const MapQuery& query = set.queries[(2 * i + 1) * set.queries.size() / (2 * count)];
      if (query.from != query.to) queries.push_back({query.from, query.to});
    }
    EXPECT_LT(mean_excess(name, load_map(set.map), queries), 0.015) << name;
  }
}

TEST(CellHeadings, PointAtTheGoalOnOpenGroundAndNeverAtAWall) {
  for (const int walls : {0, 20}) {
    Grid<Cost> map = Dice(5).map({150, 150}, walls, 1 + walls);
    const Cell goal{70, 80};
    map[goal] = kOpenGround;
    const Terrain terrain(Device::cpu({.threads = 1}), map);
    FlowField flow(terrain, {.any_angle = true});
    flow.solve(CostMap(terrain), goal);
    const kernels::Field field = detail::Access::state(flow)->field();
    for (const Cell at : reference::cells_of(map.size())) {
      const auto [x, y] = kernels::cell_heading(field, at);
      ASSERT_NEAR(std::hypot(x, y), field.directions[at] < kArrived ? kernels::kUnitLength : 0, 4) << at;
      const Cell step{std::clamp(x, -1, 1), std::clamp(y, -1, 1)};
      if (step == Cell{}) continue;
      for (const Cell offset : {step, {step.x, 0}, {0, step.y}}) ASSERT_NE(field.costs[at + offset], kWall) << at;
      const double length = gap(centre(at), centre(goal));
      if (walls > 0 || length < 20) continue;
      const double sine = (x * (goal.y - at.y) - y * (goal.x - at.x)) / (length * kernels::kUnitLength);
      ASSERT_LT(std::abs(sine), 0.05) << at;
    }
  }
}

}  // namespace
}  // namespace wf::test
