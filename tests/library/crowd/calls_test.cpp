// A crowd's calls on each device: their answers, their refusals, saves, and the one hash.
#include <xxhash.h>

#include <cstring>
#include <fstream>
#include <numeric>
#include <sstream>

#include "../devices.hpp"
#include "support.hpp"

namespace wf::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// A little of everything that agents can be and do.
struct BusyWorld : CrowdWorld {
  static constexpr Size kSize{44, 90};  // So high that rows share bins.

  /// The agents are added in an order that depends on `shuffle`, which changes nothing else.
  BusyWorld(const Device& device, unsigned shuffle)
      : CrowdWorld(Dice(1).map(kSize, 6, 3), device), steps(terrain), angles(terrain, {.any_angle = true}) {
    for (const Cell open : {Cell{5, 5}, {20, 10}, {30, 20}, {8, 70}}) terrain.fill({open, {3, 3}}, kOpenGround);
    terrain.link({{30, 20}, {8, 70}});
    steps.solve(costs, {8, 71});
    angles.solve(costs, {20, 10});
    const Path path = PathFinder(costs.snapshot()).find({5, 5}, {9, 72});

    Dice dice(2);
    std::vector<Agent> agents(260);
    for (std::size_t i = 0; i < agents.size(); ++i) {
      const auto tenths = [&](int low, int high) { return static_cast<float>(dice.between(low, high)) / 10; };
      agents[i] = {.position = {tenths(30, 400), tenths(30, 250) + (i % 9 == 0 ? 64.F : 0.F)},
                   .radius = i % 50 == 0 ? tenths(8, 40) : tenths(1, 6),
                   .speed = i % 20 == 0 ? tenths(0, 160) : tenths(1, 5),
                   .priority = static_cast<std::uint8_t>(i % 11 / 10),
                   .team = static_cast<std::uint8_t>(i % 3),
                   .flying = i % 13 == 0};
      // One pile has a single centre, and one has more neighbours than the CPU lists.
      if (i >= 170) agents[i] = {.position = {21.F + (i < 185 ? 0 : tenths(0, 90) / 10), 12}, .team = 1};
    }
    std::vector<std::size_t> order(agents.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, std::mt19937(shuffle));
    std::vector<Agent> shuffled(agents.size());
    for (std::size_t i = 0; i < order.size(); ++i) shuffled[order[i]] = agents[i];
    const std::vector<AgentId> given = crowd.add(shuffled);
    for (std::size_t i = 0; i < order.size(); ++i) by_order.at(i % by_order.size()).push_back(given[order[i]]);

    crowd.follow(by_order[0], steps);
    crowd.follow(by_order[1], angles);
    crowd.follow(by_order[2], path);
    crowd.go_to(by_order[3], {Vec2{21, 12}});
    crowd.drive(by_order[4], {Vec2{-0.3F, 0.1F}});
    crowd.hold(by_order[5]);
  }

  /// Plays on with an edit, and with agents going and coming. Returns the hashes on the way.
  std::vector<std::uint64_t> play(CrowdSimulator& of) {
    std::vector<std::uint64_t> hashes{of.hash()};
    const auto step = [&](int count) {
      of.step(count);
      hashes.push_back(of.hash());
    };
    step(12);
    terrain.fill({{18, 14}, {6, 3}}, kWall);
    step(8);
    of.remove(of.ids({.team = 0}));
    of.follow(of.add(agents_on({{4, 4}, {3, 3}})), angles);
    step(15);
    return hashes;
  }

  FlowField steps;
  FlowField angles;
  std::array<std::vector<AgentId>, 7> by_order;
};

class CrowdCalls : public OnEachDevice {};
WARFIELD_ON_EACH_DEVICE(CrowdCalls);

TEST_P(CrowdCalls, GiveOneHashOnEveryDeviceWhateverTheOrderOfTheAgents) {
  BusyWorld plain(Device::cpu({.threads = 1}), 1);
  BusyWorld shuffled(device(), 2);
  const std::vector<std::uint64_t> hashes = plain.play(plain.crowd);
  EXPECT_EQ(shuffled.play(shuffled.crowd), hashes);
  EXPECT_EQ(std::ranges::adjacent_find(hashes), hashes.end());
}

TEST_P(CrowdCalls, ARestoredCrowdGoesOnAsTheSavedOneWould) {
  BusyWorld saved(Device::cpu({.threads = 1}), 1);
  saved.crowd.remove({3, 4});
  saved.crowd.step(70);
  const std::string bytes = saved.crowd.save();
  ASSERT_EQ(saved.crowd.fields().size(), 2);
  EXPECT_FALSE(saved.crowd.fields().front()->any_angle());

  // The fields come in another order, and with one that nobody follows.
  BusyWorld world(device(), 1);
  const FlowField spare = world.field_to({5, 5});
  CrowdSimulator restored = CrowdSimulator::restore(
      world.costs, bytes, std::array{std::cref(spare), std::cref(world.angles), std::cref(world.steps)});
  EXPECT_EQ(restored.save(), bytes);
  EXPECT_EQ(world.play(restored), saved.play(saved.crowd));
  EXPECT_EQ(restored.ids(), saved.crowd.ids());
}

/// The file must open and play so in every later version.
TEST_P(CrowdCalls, ASaveOfFormat1GoesOnHashForHash) {
  CrowdWorld world(Grid<Cost>({20, 12}, 1), device());
  world.terrain.fill({{10, 0}, {1, 8}}, kWall);
  const FlowField field = world.field_to({17, 2});
  std::ostringstream bytes;
  bytes << std::ifstream(WARFIELD_FORMATS "/crowd/1.save", std::ios::binary).rdbuf();
  CrowdSimulator crowd = CrowdSimulator::restore(world.costs, bytes.str(), std::array{std::cref(field)});
  EXPECT_EQ(crowd.hash(), 0xcddda6481d90394e);
  crowd.step(200);
  EXPECT_EQ(crowd.hash(), 0xba783ce2e915cd38);
}

TEST_P(CrowdCalls, WithinFindsWhatAPlainSearchDoes) {
  BusyWorld world(device(), 1);
  world.crowd.step(2);
  world.crowd.remove({9, 10});
  const std::vector<Vec2> points{{0, 0}, {21, 12}, {43.5, 89.5}, {10, 76}};
  for (const AgentFilter filter : {AgentFilter{}, {.team = 1}, {.status = AgentStatus::holding, .flying = false}}) {
    const std::vector<AgentId> ids = world.crowd.ids(filter);
    const std::vector<Vec2> positions = world.crowd.positions(ids);
    for (const float radius : {2.5F, 11.F, 70.F, 16384.F}) {
      AgentLists wanted{{0}, {}};
      for (const Vec2 point : points) {
        for (std::size_t i = 0; i < ids.size(); ++i) {
          if (apart(point, positions[i]) <= radius) wanted.ids.push_back(ids[i]);
        }
        wanted.starts.push_back(static_cast<std::uint32_t>(wanted.ids.size()));
      }
      const AgentLists lists = world.crowd.within(points, radius, filter);
      EXPECT_EQ(lists.starts, wanted.starts);
      EXPECT_EQ(lists.ids, wanted.ids);
    }
  }
}

TEST_P(CrowdCalls, AgentsAreTheSourcesOfALayer) {
  BusyWorld world(device(), 1);
  const Source like{.cell = {}, .strength = 9, .reach = 3};
  std::vector<Source> sources;
  for (const Vec2 at : world.crowd.positions(world.crowd.ids({.team = 2}))) sources.push_back({cell_holding(at), 9, 3});
  InfluenceMap wanted(world.terrain);
  InfluenceMap layer(world.terrain);
  wanted.spread(sources);
  layer.spread(world.crowd.sources(like, {.team = 2}));
  EXPECT_TRUE(same(layer.read(), wanted.read()));
  EXPECT_EQ(world.crowd.sources(like, {.team = 9}).size(), 0);
}

TEST_P(CrowdCalls, IdsStayWithTheirAgents) {
  CrowdWorld world(Grid<Cost>({40, 4}, 1), device());
  EXPECT_THAT(world.crowd.ids(), IsEmpty());
  EXPECT_THAT(world.crowd.within({Vec2{1, 1}}, 5).starts, ElementsAre(0, 0));
  world.crowd.step();
  std::map<AgentId, Vec2> wanted;
  Dice dice(3);
  for (int round = 0; round < 12; ++round) {
    const std::vector<Agent> agents = agents_on({{round * 3, 0}, {3, 4}});
    const std::vector<AgentId> ids = world.crowd.add(agents);
    for (std::size_t i = 0; i < ids.size(); ++i) EXPECT_TRUE(wanted.emplace(ids[i], agents[i].position).second);
    std::vector<AgentId> gone;
    for (const auto& [id, position] : wanted) {
      if (dice.between(0, 5) == 0) gone.push_back(id);
    }
    world.crowd.remove(gone);
    for (const AgentId id : gone) wanted.erase(id);
    world.crowd.step();
    std::map<AgentId, Vec2> got;
    const std::vector<AgentId> all = world.crowd.ids();
    const std::vector<Vec2> positions = world.crowd.positions(all);
    for (std::size_t i = 0; i < all.size(); ++i) got[all[i]] = positions[i];
    ASSERT_EQ(got, wanted);
    ASSERT_EQ(world.crowd.size(), wanted.size());
  }
}

TEST_P(CrowdCalls, ArraysMayBeInDeviceMemory) {
  CrowdWorld world(Grid<Cost>({20, 20}, 1), device());
  const std::vector<Agent> agents{{{3, 4}, 0.5, 0.25, 0.125, {0.125, 0}, 1, 2, true}, {{9, 9}, 2, 1}};
  DeviceArray<Agent> records(device());
  DeviceArray<AgentId> ids(device());
  DeviceArray<Vec2> vectors(device());
  records.assign(agents);
  ids.assign(world.crowd.add(records.span()));
  EXPECT_EQ(world.crowd.agents(ids.span()), agents);
  vectors.assign(std::vector<Vec2>{{4, 4}, {9, 12}});
  world.crowd.go_to(ids.span(), vectors.span());
  world.crowd.step(30);
  const kernels::Buffer<Vec2> out = upload(std::vector<Vec2>(2));
  world.crowd.positions(ids.span(), DeviceSpan<Vec2>(out.data(), 2));
  std::vector<Vec2> positions(2);
  out.read(positions);
  EXPECT_EQ(positions, world.crowd.positions({1, 2}));
  EXPECT_LT(apart(positions[1], {9, 12}), 0.26);
}

TEST_P(CrowdCalls, WhatIsReadCanBeWrittenBack) {
  CrowdWorld world(Grid<Cost>({kMaxSide, 1}, 1), device());
  const float last = std::nextafter(static_cast<float>(kMaxSide), 0.F);
  const std::vector<AgentId> ids =
      world.crowd.add({{{last, 0}, kMinAgentRadius, 16, 1e-9F, {16, -16}, 0, 0, true}, {{0, 0}, kMaxAgentRadius, 0}});
  world.crowd.drive(ids, {Vec2{16, 0}});
  world.crowd.step(2);
  const std::vector<Agent> agents = world.crowd.agents(ids);
  world.crowd.update(ids, agents);
  EXPECT_EQ(world.crowd.agents(ids), agents);
}

TEST_P(CrowdCalls, BadCallsAreRefusedAndChangeNothing) {
  CrowdWorld world(Grid<Cost>({20, 10}, 1), device());
  CrowdSimulator& crowd = world.crowd;
  crowd.add(agents_on({{0, 0}, {9, 1}}));
  crowd.remove({2});
  const std::string before = crowd.save();
  const auto refused = [&](const char* cause, const std::function<void()>& call) {
    EXPECT_THAT(refusal(call), HasSubstr(cause));
    EXPECT_EQ(crowd.save(), before) << cause;
  };
  const float nan = std::nanf("");
  refused("agent 1: the position (20, 3) is off the map", [&] { crowd.add({{}, {{20, 3}}, {{nan, 3}}}); });
  refused("the position (nan, 3)", [&] { crowd.add({Agent{{nan, 3}}}); });
  refused("the radius is 4.5, but must be 0.1 to 4", [&] { crowd.add({{.radius = 4.5}}); });
  refused("the speed is -1", [&] { crowd.update({1}, {{.speed = -1}}); });
  refused("the acceleration is 17", [&] { crowd.add({{.acceleration = 17}}); });
  refused("the velocity (0, 17)", [&] { crowd.add({{.velocity = {0, 17}}}); });
  refused("no agent with the id 2: it was removed", [&] { crowd.remove({1, 2}); });
  refused("no agent with the id 10", [&] { crowd.hold({1, 10}); });
  refused("no agent with the id 0", [&] { std::ignore = crowd.positions({0}); });
  refused("the id 3 is given twice", [&] { crowd.remove({3, 4, 3}); });
  refused("2 ids, but 1 agents", [&] { crowd.update({1, 3}, {Agent{}}); });
  refused("3 ids, but 2 points", [&] { crowd.go_to({1, 3, 4}, {Vec2{}, Vec2{}}); });
  refused("point 1: (-1, 0) is off the map", [&] { crowd.go_to({1, 3}, {Vec2{}, Vec2{-1, 0}}); });
  refused("velocity 0: (nan, 0)", [&] { crowd.drive({1}, {Vec2{nan, 0}}); });
  refused("has not been solved", [&] { crowd.follow({1}, FlowField(world.terrain)); });
  refused("another terrain", [&] { crowd.follow({1}, CrowdWorld(Grid<Cost>({20, 10}, 1)).field_to({1, 1})); });
  refused("no cells", [&] { crowd.follow({1}, Path{}); });
  refused("(20, 0)", [&] { crowd.follow({1}, Path{.cells = {{20, 0}}}); });
  refused("link 0", [&] { crowd.follow({1}, Path{.cells = {{1, 0}}, .links = {{1, {1, 0}, {5, 5}}}}); });
  refused("steps is -1", [&] { crowd.step(-1); });
  refused("the radius is -1", [&] { std::ignore = crowd.within({Vec2{}}, -1); });
  refused("the team", [&] { std::ignore = crowd.ids({.team = 256}); });
  refused("squeeze_after", [&] { CrowdSimulator(world.costs, {.squeeze_after = 256}); });
  EXPECT_EQ(crowd.positions({3, 3}).size(), 2);
}

TEST(CrowdRoutes, ThoseThatNobodyFollowsAreLetGo) {
  CrowdWorld world(Grid<Cost>({20, 10}, 1));
  const std::vector<AgentId> ids = world.crowd.add(agents_on({{0, 0}, {2, 1}}));
  FlowField left = world.field_to({9, 9});
  world.crowd.follow(ids, left);
  for (int round = 0; round < 40; ++round) {
    world.crowd.follow({ids[0]}, Path{.cells = {{round % 20, 5}}});
    world.crowd.follow({ids[1]}, world.field_to({round % 20, 8}));
  }
  world.terrain.fill({{3, 3}, {1, 1}}, kWall);
  EXPECT_LT(world.steps_to_arrive(ids, 200), 200);
  EXPECT_EQ(cell_holding(world.position(ids[0])), (Cell{19, 5}));
  EXPECT_EQ(cell_holding(world.position(ids[1])), (Cell{19, 8}));
  EXPECT_EQ(world.crowd.fields().size(), 1);
  EXPECT_TRUE(left.stale());
}

TEST(CrowdRoutes, ACacheDoesNotReuseAFieldThatIsFollowed) {
  CrowdWorld world(Grid<Cost>({20, 10}, 1));
  FieldCache cache(world.costs, 1);
  const std::vector<AgentId> ids = world.crowd.add(agents_on({{9, 0}, {2, 1}}));
  world.crowd.follow({ids[0]}, *cache.to({0, 9}));
  world.crowd.follow({ids[1]}, *cache.to({19, 9}));
  world.crowd.step(200);
  EXPECT_EQ(cell_holding(world.position(ids[0])), (Cell{0, 9}));
}

TEST(CrowdRoutes, TellAgentsOnOnePointApartWhateverTheirOrder) {
  const auto hash_after = [](int first_row, int second_row) {
    CrowdWorld world(Grid<Cost>({30, 12}, 1));
    for (const int row : {first_row, second_row})
      world.crowd.follow({world.add({.position = {2, 5}})}, Path{.cells = {{2, 5}, {14, 5}, {20, row}, {28, 5}}});
    world.crowd.step(120);
    return world.crowd.hash();
  };
  EXPECT_EQ(hash_after(0, 10), hash_after(10, 0));
}

TEST(CrowdSaves, ThatDoNotFitAreRefused) {
  BusyWorld world(Device::cpu({.threads = 1}), 1);
  const std::string bytes = world.crowd.save();
  const std::array fields{std::cref(world.steps), std::cref(world.angles)};
  const auto refusal_of = [&](std::string_view given) {
    return refusal([&] { CrowdSimulator::restore(world.costs, given, fields); });
  };
  EXPECT_THAT(refusal_of(""), HasSubstr("not those of a saved crowd"));
  EXPECT_THAT(refusal_of(bytes.substr(0, 20)), HasSubstr("ends too soon"));
  EXPECT_THAT(refusal_of(bytes.substr(0, 900)), HasSubstr("checksum"));
  EXPECT_THAT(refusal_of(std::string(bytes).replace(8, 1, "\2")), HasSubstr("format 2"));
  EXPECT_THAT(refusal([&] { CrowdSimulator::restore(world.costs, bytes); }), HasSubstr("follows 2 fields, but 0"));
  EXPECT_THAT(refusal([&] {
                CrowdSimulator::restore(CrowdWorld(Grid<Cost>({5, 5}, 1)).costs, bytes);
              }),
              HasSubstr("44 x 90"));
}

/// The sanitizers watch what a crowd does with the changes that `restore` lets through.
TEST(CrowdSaves, WithAnyByteChangedAreRefusedOrPlay) {
  CrowdWorld world(Dice(5).map({12, 12}, 10));
  const FlowField field = world.field_to({6, 6});
  world.crowd.add(agents_on({{3, 3}, {3, 2}}));
  world.crowd.follow({1}, field);
  world.crowd.follow({2}, Path{.cells = {{1, 1}, {2, 2}}});
  world.crowd.go_to({3}, {Vec2{1, 1}});
  world.crowd.drive({4}, {Vec2{1, 1}});
  world.crowd.hold({5});
  world.crowd.step(3);
  const std::string bytes = world.crowd.save();
  const std::size_t checked = bytes.size() - sizeof(XXH64_hash_t);
  int refused = 0;
  for (std::size_t at = 0; at < checked; ++at) {
    for (const int bits : {0x01, 0x04, 0x7F, 0x80}) {
      std::string changed = bytes;
      changed[at] = static_cast<char>(changed[at] ^ bits);
      const XXH64_hash_t checksum = XXH3_64bits(changed.data(), checked);
      std::memcpy(&changed[checked], &checksum, sizeof checksum);
      try {
        CrowdSimulator crowd = CrowdSimulator::restore(world.costs, changed, std::array{std::cref(field)});
        crowd.step(2);
        for (const Vec2 position : crowd.positions(crowd.ids()))
          ASSERT_TRUE((Size{12, 12}.contains(cell_holding(position))));
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace wf::test
