#include "core/crowd_session.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace wf::view {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Agents 1 and 2 are idle, 3 holds its place, and 4, of team 1, is bound for (20, 10), where it would leave.
scenes::CrowdSetup small_crowd() {
  scenes::CrowdSetup setup{{Grid<Cost>({24, 12}, 2)},
                           {{{.position = {2.5F, 2.5F}}},
                            {{.position = {2.5F, 4.5F}}},
                            {{.position = {2.5F, 7.5F}}, {}, true},
                            {{.position = {2.5F, 10.5F}, .team = 1}, Vec2{20.5F, 10.5F}}}};
  setup.scene.map[{12, 0}] = kWall;
  return setup;
}

class CrowdSessions : public testing::Test {
 protected:
  Scene look() { return session_.capture({.grid = {{{}, session_.routed().terrain().size()}}}); }
  void run(int steps) {
    for (int step = 0; step < steps; ++step) session_.step();
  }
  Vec2 position(AgentId id) { return session_.routed().crowd().positions({id})[0]; }
  double distance(AgentId id, Cell to) { return std::hypot(position(id).x - to.x - 0.5, position(id).y - to.y - 0.5); }
  std::size_t count(AgentStatus status) { return look().crowd->statuses[static_cast<std::size_t>(status)]; }

  Device device_ = Device::cpu({.threads = 1});
  CrowdSession session_{device_, small_crowd()};
};

TEST_F(CrowdSessions, WatchingChangesNoStep) {
  scenes::RoutedCrowd unwatched(device_, small_crowd());
  for (int step = 0; step < 40; ++step) {
    std::ignore = look();
    session_.step();
    unwatched.step();
  }
  EXPECT_EQ(session_.routed().crowd().hash(), unwatched.crowd().hash());
  EXPECT_EQ(look().tick, 40);
  EXPECT_THAT(look().crowd->goals, ElementsAre(Cell{20, 10}));
}

TEST_F(CrowdSessions, AClickSendsAllButThoseWhoHoldAndTheyStay) {
  session_.handle(Click{{18, 3}});
  EXPECT_THAT(look().crowd->goals, ElementsAre(Cell{18, 3}));
  run(250);
  for (const AgentId id : {1, 2, 4}) EXPECT_LT(distance(id, {18, 3}), 2) << id;
  EXPECT_EQ(position(3), (Vec2{2.5F, 7.5F}));
  EXPECT_EQ(session_.routed().left(), 0);
}

TEST_F(CrowdSessions, ABoxOrATeamChoosesWhoIsSentOrStopped) {
  session_.handle(Drag{{-5, -5}, {3, 3}});
  session_.handle(Click{{12, 0}});
  EXPECT_THAT(look().notice, HasSubstr("inside a wall"));
  EXPECT_THAT(std::get<GroupSelected>(look().mode).units, ElementsAre(1));
  session_.handle(Click{{9, 1}});
  EXPECT_TRUE(std::holds_alternative<Idle>(look().mode));
  session_.handle(PickFaction{1});
  session_.handle(Stop{});
  run(100);
  EXPECT_LT(distance(1, {9, 1}), 1);
  EXPECT_EQ(distance(2, {2, 4}), 0);
  EXPECT_EQ(distance(4, {2, 10}), 0);
}

TEST_F(CrowdSessions, AnAgentWhoLeavesIsChosenNoMore) {
  session_.handle(PickFaction{1});
  run(200);
  EXPECT_TRUE(std::holds_alternative<Idle>(look().mode));
  EXPECT_EQ(look().crowd->agents.size(), 3);
  EXPECT_EQ(count(AgentStatus::arrived), 1);
}

TEST_F(CrowdSessions, AWallStrandsAnAgentUntilItIsErasedAndOutlastsARestart) {
  session_.handle(PickBrush{true});
  session_.handle(Drag{{8, -3}, {8, 20}});
  run(3);
  EXPECT_EQ(count(AgentStatus::stranded), 1);
  session_.handle(Restart{});
  EXPECT_EQ(look().tick, 0);
  run(3);
  EXPECT_EQ(count(AgentStatus::stranded), 1);
  EXPECT_EQ((look().tint_image.tints[{8, 9}].opacity), 255);

  session_.handle(PickBrush{false});
  session_.handle(Click{{8, 9}});
  EXPECT_EQ((session_.routed().terrain().read()[{8, 9}]), 2) << "the ground has its old cost";
  run(200);
  EXPECT_EQ(count(AgentStatus::arrived), 1);
}

TEST_F(CrowdSessions, AgentsOnPathsFindNewOnesRoundAWall) {
  scenes::CrowdSetup setup{{Grid<Cost>({40, 90}, kOpenGround)}};
  for (int row = 0; row < 80; ++row) {
    const float y = static_cast<float>(row) + 0.5F;
    setup.rows.push_back({{.position = {2.5F, y}, .radius = 0.3F, .speed = 0.3F}, Vec2{37.5F, y}});
  }
  CrowdSession session(device_, setup);
  session.handle(PickBrush{true});
  session.handle(Drag{{20, 0}, {20, 82}});
  for (int step = 0; step < 3000 && session.routed().under_way(); ++step) session.step();
  EXPECT_EQ(session.routed().left() + session.routed().leaving().size(), 80);
}

TEST_F(CrowdSessions, JamsShowWhileTheyAreAvoided) {
  CrowdSession session(device_, {scenes::crowd_scene("door")});
  const auto tinted_at_the_door = [&] {
    const Scene scene = session.capture({.grid = {{{40, 20}, {10, 20}}}});
    return std::ranges::count_if(scene.tint_image.tints.values(), [](Tint tint) { return tint.opacity > 0; });
  };
  session.handle(ToggleJams{});
  EXPECT_EQ(tinted_at_the_door(), 0);
  for (int step = 0; step < 150; ++step) session.step();
  EXPECT_GT(tinted_at_the_door(), 20);
  session.handle(ToggleJams{});
  EXPECT_EQ(tinted_at_the_door(), 0);
}

TEST_F(CrowdSessions, AHugeCrowdIsTintsFromAfarAndDiscsFromNearby) {
  const scenes::CrowdScene large = scenes::crowd_scene("large");
  CrowdSession session(device_, {large});
  const Cell occupied = scenes::cell_of(large.groups[1].agents[0].position);
  const Scene afar = session.capture({.grid = {{{}, large.map.size()}, 2}});
  EXPECT_TRUE(afar.crowd->agents.empty());
  const Tint tint = afar.tint_image.tints[{occupied.x / 2, occupied.y / 2}];
  EXPECT_GT(tint.blue, tint.red + 50);
  EXPECT_THAT(session.capture({.grid = {{occupied, {20, 20}}}}).crowd->agents.size(),
              testing::AllOf(testing::Gt(100), testing::Lt(1000)));
}

}  // namespace
}  // namespace wf::view
