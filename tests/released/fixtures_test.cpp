// The stored battles of version 1 pin only the rules that they use. These tests show that they use what they claim to.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "warfield/replay.hpp"

namespace wf::test {
namespace {

constexpr int kPlayer = 4;
constexpr Cell kBuriedHill{20, 99};

std::filesystem::path fixture(const char* name) { return std::filesystem::path(WARFIELD_FORMATS) / "1" / name; }

TEST(Armies, TheScenarioHasEveryStanceAndEveryOrder) {
  const Scenario scenario = load_scenario(fixture("armies.toml"));
  EXPECT_NE(scenario.map.width() % 16, 0);

  std::set<Stance> stances;
  for (const Faction& faction : scenario.factions) {
    if (faction.control == Control::ai && !faction.units.empty()) stances.insert(faction.stance);
  }
  EXPECT_EQ(stances, (std::set{Stance::assault, Stance::hold, Stance::territory, Stance::reach}));
  EXPECT_EQ(scenario.factions.at(kPlayer).control, Control::player);
  EXPECT_GT(scenario.factions.at(0).raiders, 0);

  // An order counts only if it is accepted.
  Battle battle(Device::cpu(), scenario);
  battle.run(16);
  const std::vector<Refusal> refusals = battle.refusals();
  EXPECT_EQ(refusals.size(), 2);
  std::set<std::size_t> actions;
  std::set<std::string> groups;
  for (const TimedOrder& timed : scenario.orders) {
    if (timed.tick >= battle.tick() || std::ranges::count(refusals, timed.tick, &Refusal::tick) > 0) continue;
    actions.insert(timed.order.action.index());
    if (const auto* group = std::get_if<MoveGroup>(&timed.order.action)) {
      groups.insert(std::string(group->area ? "area" : "units") + (group->to ? " to a cell" : " to the weak spot"));
    }
  }
  EXPECT_EQ(actions.size(), std::variant_size_v<decltype(Order::action)>);
  EXPECT_EQ(groups, (std::set<std::string>{"units to a cell", "area to a cell", "area to the weak spot"}));

  const FactionStatus red = battle.factions().at(0);
  EXPECT_GT(red.alive + red.fallen, scenario.factions[0].units.size()) << "the AI has not summoned";
}

TEST(Armies, TheSavesAreFromTheMiddleOfTheBattle) {
  for (const auto& [name, fields_due] : {std::pair{"armies.save", false}, {"armies-due.save", true}}) {
    SCOPED_TRACE(name);
    Battle battle = Battle::load(Device::cpu(), fixture(name));
    EXPECT_EQ(battle.tick() % battle.setting().rules.solve_ticks == 0, fields_due);
    EXPECT_GT(battle.units().size(), 4096);
    EXPECT_EQ(battle.refusals().size(), 2);

    std::set<Activity> activities;
    int plans = 0;
    for (const Unit& unit : battle.units()) {
      activities.insert(unit.activity);
      if (unit.activity == Activity::on_errand && battle.intention(unit.id).path.size() > 1) ++plans;
    }
    EXPECT_EQ(activities,
              (std::set{Activity::free, Activity::fleeing, Activity::halted, Activity::on_errand, Activity::in_group}));
    EXPECT_GT(plans, 0);

    // A scheduled order removes a built wall, which gives back the ground under it.
    EXPECT_EQ(battle.setting().map[kBuriedHill], kWall);
    battle.run(static_cast<int>(53 - battle.tick()));
    EXPECT_EQ(battle.setting().map[kBuriedHill], 3);
  }
}

}  // namespace
}  // namespace wf::test
