#include "warfield/environment.hpp"

#include <cmath>
#include <set>

#include "command.hpp"

namespace wf::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

struct StepResults {
  explicit StepResults(const Environment& environment)
      : count(environment.agents().size() * environment.options().battles),
        windows(count * environment.options().window.bytes()) {}

  StepArrays arrays() { return {windows, masks, details, rewards, terminated, truncated}; }
  friend bool operator==(const StepResults&, const StepResults&) = default;

  std::size_t count;
  std::vector<std::uint8_t> windows;
  std::vector<std::uint8_t> masks = std::vector<std::uint8_t>(count * kUnitActions);
  std::vector<UnitDetails> details = std::vector<UnitDetails>(count);
  std::vector<float> rewards = std::vector<float>(count);
  std::vector<std::uint8_t> terminated = std::vector<std::uint8_t>(count);
  std::vector<std::uint8_t> truncated = std::vector<std::uint8_t>(count);
};

StepResults stepped(Environment& environment, const std::vector<UnitAction>& actions) {
  StepResults results(environment);
  environment.step(actions, results.arrays());
  return results;
}

StepResults restarted(Environment& environment, std::optional<std::uint64_t> seed) {
  StepResults results(environment);
  environment.reset(seed, results.arrays());
  return results;
}

Scenario small_fight() {
  Scenario scenario = position("......../.ii..II./.a.#..A./.ic..CI./........");
  scenario.factions[kBlue].control = Control::ai;
  return scenario;
}

using Environments = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Environments);

TEST_P(Environments, EachBattleGoesAsItWouldAloneOnOneThread) {
  EnvironmentOptions options{.window = {2}, .max_ticks = 9, .ticks_per_step = 2, .scatter = 1};
  Environment alone(Device::cpu({.threads = 1}), small_fight(), options);
  options.battles = 11;
  Environment many(device(), small_fight(), options);
  const auto agents = std::ssize(many.agents());
  ASSERT_EQ(agents, 5);
  constexpr int kWatched = 7;
  const auto part = [](const auto& all, std::size_t size) {
    return std::vector(all.begin() + kWatched * size, all.begin() + (kWatched + 1) * size);
  };
  StepResults all = restarted(many, 100);
  StepResults one = restarted(alone, 100 + kWatched);
  Dice dice(1);
  for (int step = 0; step < 13; ++step) {
    EXPECT_EQ(part(all.windows, one.windows.size()), one.windows);
    EXPECT_EQ(part(all.masks, one.masks.size()), one.masks);
    EXPECT_EQ(part(all.details, agents), one.details);
    EXPECT_EQ(part(all.rewards, agents), one.rewards);
    EXPECT_EQ(part(all.terminated, agents), one.terminated);
    EXPECT_EQ(many.episodes()[kWatched], alone.episodes()[0]);
    EXPECT_EQ(one.windows, windows_for(alone.battle(0), {0, 1, 2, 3, 4}, options.window));
    const std::vector<UnitAction> actions = random_actions(dice, all.count);
    all = stepped(many, actions);
    one = stepped(alone, part(actions, agents));
  }
  EXPECT_NE(many.battle(0).hash(), many.battle(1).hash());
}

TEST_P(Environments, RewardsAreWhatTheSettingsSay) {
  Scenario scenario = position("iI..i");
  placed(scenario, {1, 0}).health = 15;
  const Rewards rewards{.damage_dealt = 0.5,
                        .damage_taken = -0.25,
                        .kill = 100,
                        .death = -200,
                        .step = -0.005,
                        .win = 1000,
                        .loss = -3000};
  Environment environment(device(), scenario, {.rewards = rewards});
  EXPECT_THAT(stepped(environment, {kStrike, kStay, kStay}).rewards, ElementsAre(4.995F, -0.005F, -2.505F));
  stepped(environment, {kStay, kStay, kStay});
  const StepResults last = stepped(environment, {kStrike, kStay, kStrike});
  EXPECT_THAT(last.rewards, ElementsAre(1102.495F, 999.995F, -3197.505F));
  EXPECT_THAT(last.terminated, Each(1));
  EXPECT_THAT(last.truncated, Each(0));
  EXPECT_EQ(environment.episodes()[0], (Episode{1, 3, true, kRed, true}));
}

TEST_P(Environments, AFallenAgentGetsNothingMoreAndTheStepAfterTheLastStartsAnew) {
  Scenario scenario = position("iI..I");
  placed(scenario, {1, 0}).health = 1;
  Environment environment(device(), scenario, {.rewards = {.step = 5}, .max_ticks = 2});
  const StepResults first = restarted(environment, {});
  EXPECT_EQ(environment.episodes()[0].seed, scenario.seed);
  const std::vector<UnitAction> actions{kStrike, kStay, kStay};
  EXPECT_THAT(stepped(environment, actions).terminated, ElementsAre(0, 1, 0));
  const StepResults last = stepped(environment, actions);
  EXPECT_THAT(last.rewards, ElementsAre(5, 0, 5));
  EXPECT_THAT(last.terminated, ElementsAre(0, 1, 0));
  EXPECT_THAT(last.truncated, ElementsAre(1, 0, 1));
  EXPECT_EQ(environment.battle(0).tick(), 2);
  EXPECT_TRUE(stepped(environment, actions) == first);
  EXPECT_NE(environment.episodes()[0].seed, scenario.seed);
}

TEST_P(Environments, ItWritesToDeviceMemoryAndRefusesBadActionsWhole) {
  Environment environment(device(), small_fight(), {.battles = 2});
  Environment twin(Device::cpu(), small_fight(), {.battles = 2});
  std::vector<UnitAction> actions(10, 0);
  DeviceArray<std::uint8_t> windows(device(), 10 * WindowOptions{}.bytes());
  actions.back() = 40;
  EXPECT_THAT(refusal([&] { environment.step(on_device(device(), actions).span(), {}); }),
              HasSubstr("actions[9] is 40"));
  actions.back() = 0;
  environment.step(on_device(device(), actions).span(), {.windows = windows.mutable_span()});
  EXPECT_EQ(windows.read(), stepped(twin, actions).windows);
  EXPECT_THAT(refusal([&] { environment.reset(1, DeviceStepArrays{.masks = windows.mutable_span()}); }),
              HasSubstr("masks has 8450 elements"));
}

TEST(Environment, ScatterMovesUnitsALittleAndNeverThroughAWall) {
  const Scenario scenario = position("...#..../..i#..../..u#..I./...#....");
  std::set<std::pair<int, int>> places;
  Environment environment(Device::cpu(), scenario, {.battles = 200, .scatter = 2});
  for (int battle = 0; battle < 200; ++battle) {
    for (const Unit& unit : environment.battle(battle).units()) {
      if (unit.kind == kTurret) {
        EXPECT_EQ(unit.cell, (Cell{2, 2}));
      } else if (unit.faction == kRed) {
        places.emplace(unit.cell.x, unit.cell.y);
      }
    }
  }
  EXPECT_EQ(places.size(), 11);
  EXPECT_EQ(places.rbegin()->first, 2);
}

TEST(Environment, AgentsSeeTheirFactionsFlowIfTheyAsk) {
  Environment environment(Device::cpu(), position("i....P"), {.factions = {kRed}, .window = {0, {Channel::flow}}});
  EXPECT_THAT(restarted(environment, 1).windows, ElementsAre(0));
}

TEST(Environment, BadOptionsAreNamed) {
  const auto reason = [](const EnvironmentOptions& options, const char* rows = "i.I") {
    return refusal([&] { Environment(Device::cpu(), position(rows), options); });
  };
  EXPECT_THAT(reason({.battles = 0}), HasSubstr("the number of battles is 0"));
  EXPECT_THAT(reason({.factions = {2}}), HasSubstr("the faction is 2"));
  EXPECT_THAT(reason({.rewards = {.kill = NAN}}), HasSubstr("rewards: kill is nan"));
  EXPECT_THAT(reason({.max_ticks = -1}), HasSubstr("max_ticks is -1"));
  EXPECT_THAT(reason({.ticks_per_step = 0}), HasSubstr("ticks_per_step is 0"));
  EXPECT_THAT(reason({.scatter = 256}), HasSubstr("scatter is 256"));
  EXPECT_THAT(reason({.factions = {kBlue}}, "i.."), HasSubstr("start with no units"));
  EXPECT_THAT(refusal([] { Environment(Device::cpu(), fronts_in_contact(48, 300), {.battles = 65536}); }),
              HasSubstr("agents in all the battles"));
}

}  // namespace
}  // namespace wf::test
