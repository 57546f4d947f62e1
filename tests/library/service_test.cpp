// Searches beside a stream of updates. CI also runs this file under ThreadSanitizer.
#include <atomic>
#include <map>
#include <set>
#include <thread>

#include "devices.hpp"
#include "samples.hpp"
#include "warfield/field_service.hpp"
#include "warfield/live.hpp"
#include "warfield/path_service.hpp"
#include "warfield/tactics.hpp"

namespace wf::test {
namespace {

using Services = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Services);

constexpr Size kMap{90, 70};

/// Changes a little in every frame.
struct World {
  explicit World(const Device& device) : terrain(device, Dice(1).map(kMap, 10, 3)) {}

  CostSnapshot next_frame() {
    for (int update = 0; update < 3; ++update) threat.set(dice.between(0, 9), {dice.cell(kMap), 30, 7});
    threat.apply();
    costs.blend({{threat, 0.5}});
    terrain.fill({dice.cell({88, 68}), {2, 2}}, static_cast<Cost>(dice.between(0, 1)));
    return costs.snapshot();
  }

  Dice dice{2};
  Terrain terrain;
  LiveInfluence threat{terrain};
  CostMap costs{terrain};
};

TEST_P(Services, EachResultIsOptimalForTheSnapshotThatItNames) {
  World world(device());
  PathService service(world.costs.snapshot(), {.threads = 3});
  // Copies, so that the snapshots themselves are let go and used again.
  std::map<std::uint64_t, Grid<Cost>> costs{{world.costs.snapshot().version(), world.costs.read()}};
  std::map<Ticket, PathQuery> open;
  std::vector<PathResult> results;

  // Another thread asks for updates and paths of its own all the while.
  std::atomic<bool> over{false};
  std::thread meddler([&] {
    for (Dice dice(3); !over; std::this_thread::yield()) {
      world.threat.set(100 + dice.between(0, 2), {dice.cell(kMap), 9, 3});
      service.cancel(service.request(dice.cell(kMap), dice.cell(kMap), {.unit_size = 2}));
    }
  });
  for (int frame = 0; frame < 60; ++frame) {
    const CostSnapshot snapshot = world.next_frame();
    costs[snapshot.version()] = world.costs.read();
    service.publish(snapshot);
    for (int ask = 0; ask < 3; ++ask) {
      const PathQuery query{world.dice.cell(kMap), world.dice.cell(kMap)};
      open[service.request(query.from, query.to)] = query;
    }
    for (PathResult& result : frame % 10 == 9 ? service.finish() : service.tick()) results.push_back(std::move(result));
  }
  over = true;
  meddler.join();

  std::set<std::uint64_t> versions;
  for (const PathResult& result : results) {
    const auto query = open.extract(result.ticket);
    if (!query) continue;  // The other thread's, delivered before it was cancelled.
    const Goal goal{query.mapped().to};
    EXPECT_EQ(result.path.cost, reference::distances(costs.at(result.version), {&goal, 1})[query.mapped().from]);
    versions.insert(result.version);
  }
  EXPECT_TRUE(open.empty());
  EXPECT_GE(versions.size(), 6);
}

TEST_P(Services, LockstepDeliversAtAFixedTickOnTheCostsOfTheRequest) {
  World world(device());
  PathService service(world.costs.snapshot(), {.threads = 2, .lockstep_ticks = 3});
  std::map<int, std::vector<PathResult>> due;
  for (int frame = 0; frame < 30; ++frame) {
    const CostSnapshot snapshot = world.next_frame();
    service.publish(snapshot);
    for (int ask = 0; ask < frame % 4; ++ask) {
      const Cell from = world.dice.cell(kMap);
      const Cell to = world.dice.cell(kMap);
      const Ticket ticket = service.request(from, to, {.nearest = true});
      if (ask == 1) {
        EXPECT_TRUE(service.cancel(ticket));
        EXPECT_FALSE(service.cancel(ticket));
      } else {
        due[frame + 2].push_back({ticket, snapshot.version(), PathFinder(snapshot).find(from, to, {.nearest = true})});
      }
    }
    ASSERT_EQ(service.tick(), due[frame]) << frame;
  }
  EXPECT_FALSE(service.cancel(1));
}

TEST_P(Services, AServiceEndsWithWorkLeftAndRefusesBadRequestsAtOnce) {
  const CostSnapshot costs = CostMap(Terrain(device(), spiral(200))).snapshot();
  PathService service(costs);
  EXPECT_THAT(refusal([&] { service.request({0, 0}, {200, 0}); }), HasSubstr("(200, 0) is off the map"));
  EXPECT_THAT(refusal([&] { service.publish(CostMap(Terrain(device(), drawn("."))).snapshot()); }), HasSubstr("1 x 1"));
  EXPECT_THAT(refusal([&] { PathService(costs, {.threads = 0}); }), HasSubstr("threads is 0"));
  EXPECT_EQ(service.request({0, 0}, {1, 0}), 1);
  EXPECT_EQ(service.finish().at(0).path.cost, 140);
  for (int ask = 0; ask < 5000; ++ask) service.request({0, 0}, {100, 100});
}

TEST_P(Services, BatchesOnTheDevicesThreadsEqualSingleQuestions) {
  World world(device());
  const PathFinder finder(world.next_frame());
  std::vector<PathQuery> queries(40);
  std::vector<TravelRange> reaches;
  for (PathQuery& query : queries) {
    query = {world.dice.cell(kMap), world.dice.cell(kMap)};
    reaches.push_back({query.from, 900});
  }
  const std::vector<Path> paths = finder.find(queries, {.unit_size = 2});
  const std::vector<std::optional<Spot>> spots = safest_cells(world.threat, finder, reaches);
  for (std::size_t i = 0; i < queries.size(); ++i) {
    EXPECT_EQ(paths[i], finder.find(queries[i].from, queries[i].to, {.unit_size = 2}));
    EXPECT_EQ(spots[i], safest_cell(world.threat, finder, reaches[i]));
  }
}

TEST_P(Services, AFieldComesInLockstepForTheCostsOfItsRequest) {
  World world(device());
  FieldService service(world.costs, {.threads = 2, .lockstep_ticks = 2});
  std::map<Ticket, Grid<Direction>> wanted;
  FlowField direct(world.terrain);
  const auto options_for = [](Ticket ticket) { return FieldOptions{.within = 2, .nearest = ticket % 2 == 0}; };
  for (Ticket ticket = 1; ticket <= 6; ++ticket) {
    world.next_frame();
    world.terrain.link({world.dice.cell({40, 70}), Cell{50, 0} + world.dice.cell({40, 70}), 200, true});
    direct.solve(world.costs, {45, 35}, options_for(ticket));
    wanted[ticket] = direct.directions();
    EXPECT_EQ(service.request({45, 35}, options_for(ticket)), ticket);
    std::vector<FieldResult> results = service.tick();
    ASSERT_EQ(results.size(), ticket > 1 ? 1 : 0);
    for (FieldResult& result : results) {
      EXPECT_EQ(result.ticket, ticket - 1);
      EXPECT_TRUE(same(result.field.directions(), wanted.at(result.ticket)));
      EXPECT_TRUE(result.field.stale());
      result.field.repair();
      direct.solve(world.costs, {45, 35}, options_for(result.ticket));
      EXPECT_TRUE(same(result.field.directions(), direct.directions()));
    }
  }
  EXPECT_TRUE(service.cancel(service.request({0, 0})));
  const std::vector<FieldResult> rest = service.finish();
  ASSERT_EQ(rest.size(), 1);
  EXPECT_FALSE(rest[0].field.stale());
  EXPECT_THAT(refusal([&] { service.request({90, 0}); }), HasSubstr("(90, 0)"));
}

}  // namespace
}  // namespace wf::test
