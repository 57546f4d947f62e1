// How agents move. crowd/calls_test.cpp shows that every device moves them alike.
#include "support.hpp"

namespace wf::test {
namespace {

Grid<Cost> plain(Size size) { return Grid<Cost>(size, kOpenGround); }

TEST(Crowd, AnAgentCrossesOpenGroundInAStraightLineAtItsSpeed) {
  CrowdWorld world(plain({240, 110}));
  const Vec2 start{4.5, 4.5};
  const Vec2 goal{234.5, 100.5};
  const AgentId id = world.add({.position = start, .speed = 0.5});
  world.crowd.follow({id}, world.field_to(cell_holding(goal)));
  const float length = apart(start, goal);
  int steps = 0;
  for (; world.status(id) != AgentStatus::arrived && steps < 1000; ++steps) {
    world.crowd.step();
    const Vec2 at = world.position(id);
    const float stray =
        std::abs((at.x - start.x) * (goal.y - start.y) - (at.y - start.y) * (goal.x - start.x)) / length;
    ASSERT_LT(stray, 0.015 * length);
  }
  EXPECT_NEAR(steps, length / 0.5, 6);
}

TEST(Crowd, AnAgentKeepsToItsAccelerationAndStopsOnItsPoint) {
  CrowdWorld world(plain({60, 9}));
  const AgentId id = world.add({.position = {2, 4}, .speed = 1, .acceleration = 0.05F});
  world.crowd.go_to({id}, {Vec2{50.25, 4}});
  world.crowd.step(10);
  EXPECT_NEAR(world.crowd.velocities({id}).front().x, 0.5, 0.01);
  EXPECT_LT(world.steps_to_arrive({id}, 100), 100);
  world.crowd.step(20);
  EXPECT_LT(apart(world.position(id), {50.25, 4}), 0.06);
  EXPECT_EQ(world.crowd.velocities({id}).front(), Vec2{});
}

TEST(Crowd, AnAgentOnAFieldBrakesForItsGoal) {
  CrowdWorld world(plain({90, 9}));
  const AgentId id = world.add({.position = {2, 4.5}, .speed = 1, .acceleration = 0.02F});
  world.crowd.follow({id}, world.field_to({70, 4}));
  world.crowd.step(200);
  EXPECT_EQ(world.status(id), AgentStatus::arrived);
  EXPECT_LT(apart(world.position(id), {70.5, 4.5}), 1);
}

TEST(Crowd, ADrivenAgentKeepsToItsTopSpeedAndSlidesAlongAWall) {
  CrowdWorld world(plain({60, 9}));
  const AgentId id = world.add({.position = {2, 4}, .speed = 0.25});
  world.crowd.drive({id}, {Vec2{0.125, 0}});
  world.crowd.step(10);
  EXPECT_NEAR(world.crowd.velocities({id}).front().x, 0.125, 0.001);
  world.crowd.drive({id}, {Vec2{9, 9}});
  world.crowd.step(10);
  EXPECT_NEAR(apart(world.crowd.velocities({id}).front(), {}), 0.25, 0.001);
  world.crowd.step(100);
  EXPECT_NEAR(world.position(id).y, 9 - 0.4, 0.05);
  EXPECT_GT(world.position(id).x, 18);
}

TEST(Crowd, AnAgentThatAWallStopsIsJammed) {
  for (const float speed : {0.01F, 0.15F, 2.F}) {
    CrowdWorld world(drawn("..#.."));
    const AgentId id = world.add({.position = {1.5, 0.5}, .speed = speed});
    world.crowd.go_to({id}, {Vec2{4.5, 0.5}});
    world.crowd.step(60);
    EXPECT_EQ(world.status(id), AgentStatus::jammed) << speed;
  }
}

/// The walls part the map into rooms that touch only at corners, so nobody may ever be in another room.
TEST(Crowd, NoAgentEntersOrCrossesAWallAtAnySpeed) {
  Dice dice(1);
  Grid<Cost> map = plain({48, 48});
  for (const Cell at : reference::cells_of(map.size())) {
    if ((at.x + at.y) % 12 == 0 || (at.x - at.y + 48) % 12 == 0) map[at] = kWall;
  }
  const auto room = [](Cell at) { return Cell{(at.x + at.y) / 12, (at.x - at.y + 48) / 12}; };
  CrowdWorld world(map);
  std::vector<Agent> agents;
  while (agents.size() < 300) {
    const Cell at = dice.cell(map.size());
    const float radius = agents.size() % 30 == 0 ? 4 : static_cast<float>(dice.between(1, 8)) / 10;
    if (map[at] != kWall)
      agents.push_back({middle_of(at), radius, std::array{0.2F, 0.9F, 3.F, 16.F}.at(dice.between(0, 3))});
  }
  const std::vector<AgentId> ids = world.crowd.add(agents);
  for (int step = 0; step < 150; ++step) {
    std::vector<Vec2> velocities(ids.size());
    for (Vec2& velocity : velocities)
      velocity = {static_cast<float>(dice.between(-16, 16)), static_cast<float>(dice.between(-16, 16))};
    if (step % 10 == 0) world.crowd.drive(ids, velocities);
    world.crowd.step();
    const std::vector<Vec2> positions = world.crowd.positions(ids);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      ASSERT_TRUE(map.size().contains(cell_holding(positions[i])));
      ASSERT_NE(map[cell_holding(positions[i])], kWall);
      ASSERT_EQ(room(cell_holding(positions[i])), room(cell_holding(agents[i].position)));
    }
  }
}

TEST(Crowd, AgentsOfManySizesAndSpeedsFindTheirWayThroughScatteredWalls) {
  Dice dice(2);
  for (const float radius : {0.1F, 0.4F, 0.5F}) {
    for (const float speed : {0.1F, 0.6F, 1.5F, 16.F}) {
      CrowdWorld world(dice.map({40, 40}, 22, 3));
      world.terrain.fill({{18, 18}, {4, 4}}, kOpenGround);
      const FlowField field = world.field_to({20, 20});
      const Grid<Distance> distances = field.distances();
      for (int trip = 0; trip < 40; ++trip) {
        const Cell start = dice.cell({40, 40});
        if (distances[start] == kNoDistance) continue;
        const AgentId id = world.add({middle_of(start), radius, speed});
        if (trip % 2 == 0) world.crowd.follow({id}, field);
        if (trip % 2 == 1)
          world.crowd.follow({id}, PathFinder(world.costs.snapshot()).find(start, {20, 20}, {.smooth = trip % 4 == 1}));
        EXPECT_LT(world.steps_to_arrive({id}, 1200), 1200)
            << radius << ", " << speed << ", trip " << trip << ": " << cell_holding(world.position(id));
        world.crowd.remove({id});
      }
    }
  }
}

TEST(Crowd, AgentsThatAreBuiltOnArePutOutside) {
  CrowdWorld world(plain({30, 30}));
  const std::vector<AgentId> ids = world.crowd.add(agents_on({{10, 10}, {8, 8}}));
  world.crowd.hold({ids[20]});
  world.crowd.step();
  const Area building{{9, 9}, {10, 10}};
  world.terrain.fill(building, kWall);
  world.crowd.step();
  for (const Vec2 at : world.crowd.positions(ids))
    EXPECT_FALSE(building.size.contains(cell_holding(at) - building.corner));
}

TEST(Crowd, AgentsOnOnePointAreSpreadRoundIt) {
  CrowdWorld world(plain({30, 30}));
  const std::vector<AgentId> ids = world.crowd.add(std::vector<Agent>(150, {.position = {15, 15}}));
  world.crowd.hold({ids[70]});
  world.crowd.step();
  const std::vector<Vec2> positions = world.crowd.positions(ids);
  EXPECT_EQ(positions[70], (Vec2{15, 15}));
  for (std::size_t i = 0; i < ids.size(); ++i) {
    EXPECT_LT(apart(positions[i], {15, 15}), 7);
    for (std::size_t j = 0; j < i; ++j) ASSERT_GT(apart(positions[i], positions[j]), 0.79);
  }
}

/// A mover crosses a block of others, who stand closer than it is wide.
struct Passage {
  template <class Prepare>
  Passage(Agent mover, const Prepare& prepare) {
    CrowdWorld world(plain({50, 30}));
    const std::vector<Agent> block = agents_on({{20, 11}, {5, 9}});
    const std::vector<AgentId> others = world.crowd.add(block);
    prepare(world.crowd, others);
    mover.position = {5, 15.25};
    const AgentId id = world.add(mover);
    world.crowd.go_to({id}, {Vec2{45, 15.25}});
    for (; steps < 1000 && world.status(id) != AgentStatus::arrived; ++steps) {
      world.crowd.step();
      stray = std::max(stray, std::abs(world.position(id).y - 15.25F));
    }
    for (std::size_t i = 0; i < block.size(); ++i)
      moved = std::max(moved, apart(world.position(others[i]), block[i].position));
  }

  int steps = 0;
  float stray = 0;
  float moved = 0;
};

TEST(Crowd, IdleAgentsStepAside) {
  const Passage passage({}, [](CrowdSimulator&, const std::vector<AgentId>&) {});
  EXPECT_LT(passage.steps, 340);  // 267 on open ground.
  EXPECT_LT(passage.stray, 2);
  EXPECT_GT(passage.moved, 0.2);
  EXPECT_LT(passage.moved, 2);
}

TEST(Crowd, HoldersStandAndAreGoneRound) {
  const Passage passage({.priority = 255},
                        [](CrowdSimulator& crowd, const std::vector<AgentId>& ids) { crowd.hold(ids); });
  EXPECT_LT(passage.steps, 500);
  EXPECT_GT(passage.stray, 4);
  EXPECT_EQ(passage.moved, 0);
}

TEST(Crowd, AircraftIgnoreTheGroundButNotEachOther) {
  const Passage passage({.flying = true}, [](CrowdSimulator&, const std::vector<AgentId>&) {});
  EXPECT_LT(passage.steps, 275);
  EXPECT_EQ(passage.stray + passage.moved, 0);

  CrowdWorld world(Grid<Cost>({30, 10}, kWall));
  const std::vector<AgentId> ids =
      world.crowd.add({{.position = {5, 5}, .flying = true}, {.position = {25, 5}, .flying = true}});
  world.crowd.go_to(ids, {Vec2{25, 5}, Vec2{5, 5}});
  for (int step = 0; step < 160; ++step) {
    world.crowd.step();
    ASSERT_GT(apart(world.position(ids[0]), world.position(ids[1])), 0.7);
  }
  EXPECT_THAT(world.crowd.statuses(ids), testing::Each(AgentStatus::arrived));
}

TEST(Crowd, TwoWhoseWaysCrossDoNotWalkAbreast) {
  for (int degrees = 10; degrees < 180; degrees += 10) {
    for (const float lead : {0.F, 0.1F, -0.3F}) {
      CrowdWorld world(plain({80, 80}));
      const float half = static_cast<float>(degrees) * 0.00872665F;
      const Vec2 way{30 * std::cos(half), 30 * std::sin(half)};
      const std::vector<AgentId> ids =
          world.crowd.add({Agent{{40 - way.x + lead, 40 - way.y}}, Agent{{40 - way.x, 40 + way.y}}});
      world.crowd.go_to(ids, {Vec2{40 + way.x, 40 + way.y}, Vec2{40 + way.x, 40 - way.y}});
      float stray = 0;
      for (int step = 0; step < 440; ++step) {
        world.crowd.step();
        const Vec2 at = world.position(ids[0]);
        stray = std::max(stray, std::abs((at.x - 40) * way.y - (at.y - 40) * way.x) / 30);
      }
      EXPECT_LT(stray, 3) << degrees << " degrees, lead " << lead;
      EXPECT_THAT(world.crowd.statuses(ids), testing::Each(AgentStatus::arrived))
          << degrees << " degrees, lead " << lead;
    }
  }
}

TEST(Crowd, TheLowerPriorityGivesWay) {
  CrowdWorld world(plain({30, 10}));
  const std::vector<AgentId> ids = world.crowd.add({{.position = {5, 5}, .priority = 1}, {.position = {25, 5}}});
  world.crowd.go_to(ids, {Vec2{25, 5}, Vec2{5, 5}});
  std::array<float, 2> strays{};
  for (int step = 0; step < 170; ++step) {
    world.crowd.step();
    for (const int i : {0, 1}) strays.at(i) = std::max(strays.at(i), std::abs(world.position(ids[i]).y - 5));
  }
  EXPECT_THAT(world.crowd.statuses(ids), testing::Each(AgentStatus::arrived));
  EXPECT_GT(strays[1], 2 * strays[0]);
}

TEST(Crowd, OpposersInANarrowCorridorSqueezeUnlessThatIsOff) {
  for (const int squeeze_after : {60, 0}) {
    CrowdWorld world(plain({20, 1}), Device::cpu({.threads = 1}), {}, {.squeeze_after = squeeze_after});
    const std::vector<AgentId> ids = world.crowd.add({{.position = {2, 0.5}}, {.position = {18, 0.5}}});
    world.crowd.go_to(ids, {Vec2{18, 0.5}, Vec2{2, 0.5}});
    world.crowd.step(300);
    EXPECT_THAT(world.crowd.statuses(ids),
                testing::Each(squeeze_after != 0 ? AgentStatus::arrived : AgentStatus::jammed));
  }
}

TEST(Crowd, GroupsOfEverySmallSizeSettleSoonOnWeightedGround) {
  for (int count = 2; count < 40; count += 1 + count / 6) {
    CrowdWorld world(Grid<Cost>({40, 24}, 2));
    std::vector<Agent> agents = agents_on({{2, 2}, {4, 10}});
    agents.resize(count);
    const std::vector<AgentId> ids = world.crowd.add(agents);
    world.crowd.follow(ids, world.field_to({24, 12}));
    EXPECT_LT(world.steps_to_arrive(ids, 2000), 400) << count;  // The way alone takes 160.
  }
}

TEST(Crowd, AGroupSettlesInACorridorAndAtAPointThatIsTaken) {
  CrowdWorld corridor(plain({60, 2}));
  const std::vector<AgentId> file = corridor.crowd.add(agents_on({{0, 0}, {20, 2}}));
  corridor.crowd.follow(file, corridor.field_to({59, 0}));
  EXPECT_LT(corridor.steps_to_arrive(file, 2000), 2000);

  CrowdWorld world(plain({20, 20}));
  world.crowd.hold({world.add({.position = {10, 10}})});
  const AgentId id = world.add({.position = {2, 2}});
  world.crowd.go_to({id}, {Vec2{10, 10}});
  EXPECT_LT(world.steps_to_arrive({id}, 500), 500);
  EXPECT_LT(apart(world.position(id), {10, 10}), 2);

  world.terrain.fill({{3, 15}, {1, 1}}, kWall);
  world.crowd.go_to({id}, {Vec2{3.5, 15.5}});
  EXPECT_LT(world.steps_to_arrive({id}, 500), 500);
}

TEST(Crowd, AnAgentThatIsHeldUpOnCostlyGroundHasNotArrived) {
  CrowdWorld world(plain({40, 1}));
  world.terrain.fill({{5, 0}, {1, 1}}, 100);
  world.crowd.hold({world.add({.position = {6.5, 0.5}})});
  const AgentId id = world.add({.position = {1.5, 0.5}});
  world.crowd.follow({id}, world.field_to({36, 0}));
  world.crowd.step(400);
  EXPECT_NE(world.status(id), AgentStatus::arrived);
}

TEST(Crowd, AnAgentGoesAllTheWayAfterAJamAndAfterItIsMoved) {
  CrowdWorld world(plain({20, 1}));
  const AgentId id = world.add({.position = {1, 0.5}});
  world.crowd.drive({id}, {Vec2{-1, 0}});
  world.crowd.step(200);
  world.crowd.go_to({id}, {Vec2{1.9F, 0.5}});
  world.crowd.step(30);
  EXPECT_NEAR(world.position(id).x, 1.9, 0.06);
  world.crowd.update({id}, {{.position = {15, 0.5}}});
  world.crowd.step(120);
  EXPECT_NEAR(world.position(id).x, 1.9, 0.06);
}

TEST(Crowd, ASlowTurnAddsNoSpeed) {
  CrowdWorld world(plain({512, 512}));
  const AgentId id = world.add({.position = {10, 10}, .acceleration = 0.00003F, .velocity = {0.15F, 0}});
  world.crowd.drive({id}, {Vec2{0.13F, 0.075F}});
  world.crowd.step(2500);
  EXPECT_LT(apart(world.crowd.velocities({id}).front(), {}), 0.1501);
  EXPECT_EQ(CrowdSimulator::restore(world.costs, world.crowd.save()).hash(), world.crowd.hash());
}

TEST(Crowd, AgentsFollowTheirFieldThroughEditsAndToNewGoals) {
  CrowdWorld world(plain({30, 12}));
  const std::vector<AgentId> ids = world.crowd.add(agents_on({{1, 4}, {3, 3}}));
  FlowField field = world.field_to({25, 6});
  world.crowd.follow(ids, field);
  world.terrain.fill({{15, 0}, {1, 12}}, kWall);
  world.crowd.step(5);
  EXPECT_THAT(world.crowd.statuses(ids), testing::Each(AgentStatus::stranded));
  world.terrain.fill({{15, 0}, {1, 2}}, kOpenGround);
  EXPECT_LT(world.steps_to_arrive(ids, 500), 500);

  field.solve(world.costs, {4, 8});
  world.crowd.step();
  EXPECT_LT(world.steps_to_arrive(ids, 600), 600);
  for (const Vec2 at : world.crowd.positions(ids)) EXPECT_LT(apart(at, {4.5, 8.5}), 3.5);
}

TEST(Crowd, AgentsTakeLinksOnFieldsAndOnPaths) {
  for (const bool on_path : {false, true}) {
    CrowdWorld world(plain({40, 20}));
    world.terrain.fill({{20, 0}, {1, 20}}, kWall);
    world.terrain.fill({{8, 0}, {1, 14}}, kWall);
    world.terrain.link({{15, 3}, {25, 16}});
    const std::vector<AgentId> ids = world.crowd.add(agents_on({{1, 1}, {5, 5}}));
    if (on_path) {
      world.crowd.follow(ids, PathFinder(world.costs.snapshot()).find({3, 3}, {34, 6}));
    } else {
      world.crowd.follow(ids, world.field_to({34, 6}));
    }
    EXPECT_LT(world.steps_to_arrive(ids, 1200), 1200) << on_path;
    for (const Vec2 at : world.crowd.positions(ids)) EXPECT_LT(apart(at, {34.5, 6.5}), 5) << on_path;
  }
}

TEST(Crowd, NobodyJoinsAPathThroughAWall) {
  CrowdWorld world(plain({50, 40}));
  world.terrain.fill({{0, 20}, {35, 1}}, kWall);
  const std::vector<AgentId> ids = world.crowd.add(agents_on({{8, 10}, {10, 10}}));
  world.crowd.follow(ids, PathFinder(world.costs.snapshot()).find({13, 14}, {10, 21}));
  EXPECT_LT(world.steps_to_arrive(ids, 1500), 1500);
  for (const Vec2 at : world.crowd.positions(ids)) EXPECT_GT(at.y, 21);
}

TEST(Crowd, AFormationWhoseRanksPassThroughEachOtherEndsOnItsPoints) {
  CrowdWorld world(plain({80, 50}));
  const std::vector<AgentId> ids = world.crowd.add(agents_on({{5, 20}, {10, 10}}));
  std::vector<Vec2> points;
  for (const Cell slot : reference::cells_of({10, 10})) points.push_back(middle_of({68 - 2 * slot.x, 33 - 2 * slot.y}));
  world.crowd.go_to(ids, points);
  world.crowd.step(1500);
  EXPECT_THAT(world.crowd.statuses(ids), testing::Each(AgentStatus::arrived));
  for (std::size_t i = 0; i < ids.size(); ++i) EXPECT_LT(apart(world.position(ids[i]), points[i]), 0.41) << i;
}

TEST(Crowd, LargeAgentsTakeTheDoorThatTheirMoverFits) {
  for (const int size : {2, 3, 8}) {
    CrowdWorld world(plain({80, 60}), Device::cpu({.threads = 1}), {.unit_size = size});
    world.terrain.fill({{40, 0}, {2, 60}}, kWall);
    world.terrain.fill({{40, 10}, {2, size - 1}}, kOpenGround);
    world.terrain.fill({{40, 40}, {2, size}}, kOpenGround);
    const float radius = static_cast<float>(size) * 0.47F;
    const std::vector<AgentId> ids =
        world.crowd.add({{{10, 10}, radius, 0.3F}, {{20, 10}, radius, 0.3F}, {{30, 10}, radius, 0.3F}});
    world.crowd.follow(std::span(ids).first(2), world.field_to({62, 10}));
    world.crowd.follow({ids[2]}, PathFinder(world.costs.snapshot()).find({28, 9}, {62, 25}));
    EXPECT_LT(world.steps_to_arrive(ids, 1000), 1000) << size;
    for (const Vec2 at : world.crowd.positions(ids)) EXPECT_GT(at.x, 45) << size;
  }
}

TEST(Crowd, AgentsOnARetreatFieldAllReachSafety) {
  CrowdWorld world(plain({50, 50}));
  InfluenceMap threat(world.terrain);
  threat.spread({{{25, 25}, 100, 12}});
  FlowField field(world.terrain, {.any_angle = true});
  field.solve_retreat(world.costs, threat);
  const std::vector<AgentId> ids = world.crowd.add(agents_on({{20, 20}, {10, 10}}));
  world.crowd.follow(ids, field);
  EXPECT_LT(world.steps_to_arrive(ids, 500), 500);
  for (const Vec2 at : world.crowd.positions(ids)) EXPECT_GT(apart(at, {25.5, 25.5}), 9);
}

TEST(Crowd, JamsInTheCostsSendAgentsToASecondDoor) {
  const auto through_the_far_door = [](bool feedback) {
    CrowdWorld world(plain({60, 40}));
    world.terrain.fill({{30, 0}, {2, 40}}, kWall);
    for (const int door : {10, 30}) world.terrain.fill({{30, door}, {2, 2}}, kOpenGround);
    const std::vector<AgentId> ids = world.crowd.add(agents_on({{5, 3}, {20, 16}}));
    world.crowd.follow(ids, world.field_to({55, 10}));
    InfluenceMap jams(world.terrain);
    std::size_t seen = 0;
    for (int round = 0; round < 25; ++round) {
      world.crowd.step(20);
      seen += world.crowd.within({Vec2{33, 31}}, 2).ids.size();
      jams.spread(world.crowd.sources({.cell = {}, .strength = 4, .reach = 3}, {.status = AgentStatus::jammed}));
      if (feedback) world.costs.blend({{jams, 0.5}});
    }
    return seen;
  };
  EXPECT_EQ(through_the_far_door(false), 0);
  EXPECT_GT(through_the_far_door(true), 15);
}

}  // namespace
}  // namespace wf::test
