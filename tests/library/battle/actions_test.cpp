// Direct actions, their masks, and the log of a tick.
#include <map>

#include "command.hpp"
#include "tests/maps/scratch.hpp"
#include "warfield/replay.hpp"

namespace wf::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr UnitAction kEast = 0;
constexpr UnitAction kSouthEast = 1;
constexpr UnitAction kSouth = 2;
constexpr UnitAction kWest = 4;

void act_once(Battle& battle, UnitId unit, UnitAction action) {
  battle.act(std::array{unit}, std::array{action});
  battle.run();
}

std::vector<int> legal_for(const Battle& battle, UnitId unit) {
  const std::vector<std::uint8_t> mask = masks_for(battle, {unit});
  std::vector<int> legal;
  for (int action = 0; action < kUnitActions; ++action) {
    if (mask[action] == 1) legal.push_back(action);
  }
  return legal;
}

using Actions = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Actions);

TEST_P(Actions, EachDirectionStepsThatWay) {
  for (Direction direction = 0; direction < 8; ++direction) {
    Battle battle(device(), position("...../.i.../....P"));
    act_once(battle, 0, direction);
    EXPECT_EQ(battle.unit(0)->cell, (Cell{1, 1} + step_of(direction)));
  }
}

TEST_P(Actions, AWallACornerAUnitAndTheEdgeStopAStep) {
  const Scenario scenario = position("i#../..i./...P");
  EXPECT_THAT(legal_for(Battle(device(), scenario), 0), ElementsAre(kSouth, kStay));
  for (const UnitAction blocked : {kEast, kSouthEast, kWest}) {
    Battle battle(device(), scenario);
    act_once(battle, 0, blocked);
    EXPECT_EQ(battle.unit(0)->cell, (Cell{0, 0}));
  }
  Battle battle(device(), scenario);
  act_once(battle, 1, kSouthEast);
  EXPECT_EQ(battle.unit(1)->cell, (Cell{2, 1}));
}

TEST_P(Actions, AnActionLastsOneTickAndThenTheAiOrTheOrderGoesOn) {
  Battle led_by_ai(device(), position("..c.......P", Stance::assault));
  Battle ordered(device(), position("..c.......P"));
  ASSERT_EQ(ordered.order({kRed, Move{0, {8, 0}}}), std::nullopt);
  for (Battle* battle : {&led_by_ai, &ordered}) {
    act_once(*battle, 0, kWest);
    EXPECT_EQ(battle->unit(0)->cell.x, 1);
    act_once(*battle, 0, kStay);
    EXPECT_EQ(battle->unit(0)->cell.x, 1);
    act_once(*battle, 0, kNoAction);
    battle->run(2);
    EXPECT_EQ(battle->unit(0)->cell.x, 4);
  }
}

TEST_P(Actions, ABusyUnitCanOnlyStay) {
  Battle battle(device(), position("i....P"));
  act_once(battle, 0, kEast);
  EXPECT_EQ(details_for(battle, {0})[0].busy_ticks, 1);
  EXPECT_THAT(legal_for(battle, 0), ElementsAre(kStay));
  act_once(battle, 0, kEast);
  battle.run(3);
  EXPECT_EQ(battle.unit(0)->cell.x, 1);
}

TEST_P(Actions, AStrikeGoesToTheWeakestOrTheWeakestThatWay) {
  Scenario scenario = position("P..a.PP/...#.../...P...");
  placed(scenario, {0, 0}).health = 50;
  placed(scenario, {6, 0}).health = 70;
  placed(scenario, {3, 2}).health = 10;
  const auto struck = [&](int action) {
    Battle battle(device(), scenario);
    act_once(battle, 0, static_cast<UnitAction>(action));
    const std::vector<Blow> blows = battle.blows();
    return blows.empty() ? Cell{-1, -1} : battle.unit(blows.front().victim)->cell;
  };
  EXPECT_EQ(struck(kStrike), (Cell{0, 0}));
  EXPECT_EQ(struck(kStrikeTowards + kEast), (Cell{6, 0}));
  EXPECT_EQ(struck(kStrikeTowards + kSouth), (Cell{-1, -1}));
  EXPECT_EQ(struck(kStay), (Cell{-1, -1}));
  EXPECT_THAT(legal_for(Battle(device(), scenario), 0),
              ElementsAre(kEast, kWest, kStay, kStrike, kStrikeTowards + kEast, kStrikeTowards + kWest));
}

TEST_P(Actions, TheHeadingsOfAFieldLeadToItsGoalOverALink) {
  Scenario scenario = drilled(position("i..#..../...#.#../...#.#.P"));
  scenario.links = {{{2, 2}, {4, 2}, kCellDistance}};
  Battle battle(device(), scenario);
  FlowField flow(battle.terrain());
  flow.solve(CostMap(battle.terrain()), {7, 0});
  for (int tick = 0; tick < 30; ++tick) {
    std::array<Direction, 1> heading{};
    flow.steer(std::array{battle.unit(0)->cell}, heading);
    act_once(battle, 0, heading[0]);
    // It does not walk back to its post.
    battle.run(tick % 2 * 3);
  }
  EXPECT_EQ(battle.unit(0)->cell, (Cell{7, 0}));
}

TEST_P(Actions, AUnitThatIsToldToStayIsNotPushedAside) {
  for (const UnitAction action : {kStay, kNoAction}) {
    Battle battle(device(), position("ii...P"));
    ASSERT_EQ(battle.order({kRed, Move{0, {3, 0}}}), std::nullopt);
    for (int tick = 0; tick < 20; ++tick) act_once(battle, 1, action);
    EXPECT_EQ(battle.unit(1)->cell.x == 1, action == kStay);
  }
}

TEST_P(Actions, TheLastActionForAUnitCounts) {
  Battle battle(device(), position(".c.../....P"));
  std::vector<UnitAction> actions(5000, kWest);
  actions.back() = kSouth;
  battle.act(std::vector<UnitId>(actions.size(), 0), actions);
  EXPECT_EQ(details_for(battle, {0})[0].action, kSouth);
  act_once(battle, 0, kEast);
  EXPECT_EQ(battle.unit(0)->cell, (Cell{2, 0}));
}

TEST_P(Actions, BadInputChangesNothing) {
  Battle battle(device(), position("ii..P"));
  const std::uint64_t before = battle.hash();
  const auto act = [&](const std::vector<UnitId>& ids, const std::vector<UnitAction>& actions) {
    std::string reason = refusal([&] { battle.act(ids, actions); });
    EXPECT_EQ(refusal([&] { battle.act(on_device(device(), ids).span(), on_device(device(), actions).span()); }),
              reason);
    return reason;
  };
  EXPECT_EQ(act({1, 3}, {kEast, kEast}), "there is no unit 3");
  EXPECT_EQ(act({1, 0, 0}, {kEast, 19, 77}), "actions[1] is 19, but must be 0 to 18, or 255 for none");
  EXPECT_EQ(act({1, 0}, {kEast}), "there are 1 actions for 2 units");
  std::vector<std::uint8_t> small(3);
  EXPECT_THAT(refusal([&] { battle.action_masks(std::array{0U}, small); }),
              HasSubstr("has 3 elements, but must have 19"));
  battle.act(std::span<const UnitId>(), std::span<const UnitAction>());
  EXPECT_EQ(battle.hash(), before);
}

TEST_P(Actions, TheMaskSaysExactlyWhichActionsDoSomething) {
  Battle battle(device(), all_arms());
  battle.run(14);
  const std::vector<UnitId> ids = all_ids(battle);
  const std::vector<UnitDetails> before = details_for(battle, ids);
  const std::vector<std::uint8_t> masks = masks_for(battle, ids);
  const std::string save = battle.save();
  int legal = 0;
  for (std::size_t row = 0; row < ids.size(); ++row) {
    if (before[row].busy_ticks > 0 || before[row].activity == static_cast<int>(Activity::fleeing)) {
      EXPECT_THAT(legal_for(battle, ids[row]), ElementsAre(kStay));
      continue;
    }
    Battle trial = Battle::restore(Device::cpu({.threads = 1}), save);
    for (UnitAction action = 0; action < kUnitActions; ++action) {
      trial.act(std::array{ids[row]}, std::array{action});
      const Intention intention = trial.intention(ids[row]);
      EXPECT_EQ(masks[row * kUnitActions + action], action == kStay || intention.step || intention.target ? 1 : 0)
          << ids[row] << ", " << +action;
      legal += action > kStay ? masks[row * kUnitActions + action] : 0;
    }
  }
  EXPECT_GT(legal, 0);
}

TEST_P(Actions, TheBlowsAccountForAllLostHealthAndTheCasualtiesForAllWhoFell) {
  Battle battle(device(), fronts_in_contact(32, 200));
  battle.run(28);
  std::size_t fallen = 0;
  // The table is sorted after tick 32, which drops the fallen.
  for (int tick = 0; tick < 6; ++tick) {
    const std::vector<UnitId> ids = all_ids(battle);
    const std::vector<UnitDetails> before = details_for(battle, ids);
    battle.run();
    const std::vector<UnitDetails> after = details_for(battle, ids);
    const std::vector<Blow> blows = battle.blows();
    EXPECT_TRUE(std::ranges::is_sorted(blows, {}, &Blow::attacker));
    std::map<UnitId, int> damage;
    for (const Blow& blow : blows) {
      damage[blow.victim] += blow.damage;
      EXPECT_EQ(blow.fatal, battle.unit(blow.victim) ? 0 : 1);
    }
    std::vector<std::pair<UnitId, int>> expected;
    for (std::size_t row = 0; row < ids.size(); ++row) {
      EXPECT_EQ(after[row].health, std::max(before[row].health - damage[ids[row]], 0));
      if (after[row].health == 0) expected.emplace_back(ids[row], before[row].kind);
    }
    std::vector<std::pair<UnitId, int>> listed;
    for (const Casualty& casualty : battle.casualties()) listed.emplace_back(casualty.id, casualty.kind);
    EXPECT_EQ(listed, expected);
    fallen += listed.size();
  }
  EXPECT_GT(fallen, 0);
}

TEST_P(Actions, ASummonsDoesNotLoseTheLogOrTheActions) {
  Scenario scenario = position("iP../c..P");
  scenario.factions[kRed].budget = {9, 9, 0};
  placed(scenario, {1, 0}).health = 1;
  Battle battle(device(), scenario);
  act_once(battle, 1, kStay);
  battle.act(std::array{1U, 2U}, std::array{kEast, kEast});
  ASSERT_EQ(battle.order({kRed, Summon{kInfantry, {3, 0}}}), std::nullopt);
  EXPECT_THAT(battle.blows(), ElementsAre(Blow{0, 2, 12, 1}));
  EXPECT_THAT(battle.casualties(), ElementsAre(Casualty{2, kBlue, kPost, {1, 0}}));
  battle.run();
  EXPECT_EQ(battle.unit(1)->cell, (Cell{1, 1}));
  EXPECT_THAT(battle.casualties(), testing::IsEmpty());
}

TEST_P(Actions, RunningOnAfterTheEndLogsNothing) {
  Battle battle(device(), position("iP"));
  battle.run(1000);
  EXPECT_EQ(battle.casualties().size(), 1);
  battle.run();
  EXPECT_EQ(battle.casualties().size() + battle.blows().size(), 0);
}

TEST_P(Actions, ASaveAndACloneKeepThoseThatAreStillToBeTaken) {
  Battle battle(device(), position("c...P"));
  const std::uint64_t without = battle.hash();
  battle.act(std::array{0U}, std::array{kEast});
  EXPECT_NE(battle.hash(), without);
  for (Battle& copy : std::array{battle.clone(), Battle::restore(device(), battle.save())}) {
    EXPECT_EQ(copy.hash(), battle.hash());
    copy.run();
    EXPECT_EQ(copy.unit(0)->cell.x, 1);
  }
}

using RecordedActions = WithScratch;

TEST_F(RecordedActions, AReplayPlaysThemInUnderAByteEach) {
  Battle battle(Device::cpu(), drilled(fronts_in_contact(96, 2000)));
  const std::size_t start = battle.save().size();
  battle.record();
  Dice dice(1);
  std::size_t given = 0;
  for (int tick = 0; tick < 40; ++tick) {
    std::vector<UnitId> ids = all_ids(battle);
    // Now and then only a few units, far apart, have one.
    if (tick % 5 == 0) std::erase_if(ids, [](UnitId id) { return id % 700 != 300; });
    battle.act(ids, random_actions(dice, ids.size()));
    given += ids.size();
    if (tick < 39) battle.run();
  }
  const std::filesystem::path file = at("actions.replay");
  battle.save_replay(file);
  EXPECT_LT(std::filesystem::file_size(file), start + given * 3 / 4);
  Replay replay(Device::cpu(), file);
  replay.run(100);
  EXPECT_EQ(replay.diverged_at(), std::nullopt);
  EXPECT_EQ(replay.battle().save(), battle.save());
}

TEST_F(RecordedActions, AReplayKnowsOfOneThatWasTakenBack) {
  Battle battle(Device::cpu(), position("c...P"));
  battle.act(std::array{0U}, std::array{kEast});
  battle.record();
  act_once(battle, 0, kNoAction);
  battle.save_replay(at("back.replay"));
  Replay replay(Device::cpu(), at("back.replay"));
  replay.run();
  EXPECT_EQ(replay.battle().hash(), battle.hash());
  EXPECT_EQ(replay.diverged_at(), std::nullopt);
}

}  // namespace
}  // namespace wf::test
