// Which regiments a battle has, and their accounts and events.
#include <set>

#include "drill.hpp"

namespace wf::test {
namespace {

std::vector<std::pair<std::string, int>> names_and_sizes(const Battle& battle) {
  std::vector<std::pair<std::string, int>> all;
  for (const RegimentStatus& regiment : battle.regiments()) all.emplace_back(regiment.name, regiment.alive);
  return all;
}

TEST(Muster, SplitsUnitsByFactionKindAndSize) {
  Scenario scenario = position("iiiiiia..P");
  EXPECT_THAT(after(0, scenario).regiments(), testing::IsEmpty());
  scenario = drilled(scenario);
  EXPECT_THAT(after(0, scenario).regiments(), testing::SizeIs(3));
  scenario.rules.regiment_size = 4;
  const Battle battle = after(0, scenario);
  using testing::Pair;
  EXPECT_THAT(names_and_sizes(battle), testing::ElementsAre(Pair("red infantry 1", 3), Pair("red infantry 2", 3),
                                                            Pair("red archer 1", 1), Pair("blue post 1", 1)));
  EXPECT_EQ(shape_of(cells_of_regiment(battle, 1)), "xxx");
}

TEST(Muster, PutsSummonedUnitsInRegimentsOfTheirOwnWithNamesThatNoOtherHas) {
  Scenario scenario = drilled(position("i........#P"));
  scenario.rules.regiment_size = 2;
  scenario.factions[kRed].budget = {3, 3, 0};
  enlist(scenario, kRed, kArcher, {{1, 0}, {1, 1}}).name = "red infantry 1";
  enlist(scenario, kRed, kArcher, {{2, 0}, {1, 1}}).name = "red infantry 3";
  for (int x = 3; x < 6; ++x) scenario.orders.push_back({0, {kRed, Summon{kInfantry, {x, 0}}}});
  using testing::Pair;
  EXPECT_THAT(names_and_sizes(after(1, scenario)),
              testing::ElementsAre(Pair("red infantry 1", 1), Pair("red infantry 3", 1), Pair("red infantry 2", 1),
                                   Pair("blue post 1", 1), Pair("red infantry 4", 2), Pair("red infantry 5", 1)));
}

TEST(Muster, AFactionWithOnlyRegimentsSummonsAmongThem) {
  Scenario scenario = drill_ground({40, 10});
  scenario.factions[kRed] = {.name = "red", .stance = Stance::hold, .budget = {1, 1, 0}};
  enlist(scenario, kRed, kInfantry, {{5, 3}, {3, 3}});
  const Battle battle = after(1, scenario);
  EXPECT_EQ(battle.scenario().factions[kRed].home, (Cell{6, 4}));
  EXPECT_EQ(battle.factions()[kRed].alive, 10);
  scenario.regiments[0].arrives = {.tick = 5};
  EXPECT_THAT(refusal([&] { after(0, scenario); }), HasSubstr("needs a home"));
}

TEST(Muster, TakesAsManyRegimentsAsAScenarioMayList) {
  Scenario scenario = drill_ground({270, 200});
  for (const Cell at : block({{0, 0}, {64, 64}})) {
    enlist(scenario, kRed, kCavalry, {{4 * at.x, 3 * at.y}, {2, 1}});
    const auto index = static_cast<int>(scenario.regiments.size()) - 1;
    const Cell goal{4 * at.x + 5, 3 * at.y};
    scenario.regiment_orders.push_back(
        {{}, {.regiment = index, .manoeuvre = Manoeuvre::move, .waypoints = {goal}, .files = 2}});
  }
  Battle battle = after(10, scenario);
  battle = Battle::restore(battle.device(), battle.save());
  battle.run(20);
  const std::vector<RegimentStatus> regiments = battle.regiments();
  ASSERT_EQ(regiments.size(), kMaxRegiments + 1);
  for (int index = 0; index < kMaxRegiments; ++index) {
    ASSERT_EQ(regiments[index].middle, scenario.regiment_orders[index].order.waypoints.front()) << index;
  }
  enlist(scenario, kRed, kCavalry, {{260, 0}, {1, 1}});
  EXPECT_THAT(refusal([&] { after(0, scenario); }), HasSubstr("the number of regiments is 4097"));
}

TEST(Muster, RefusesARegimentThatIsWrong) {
  for (const auto& [spoil, reason] : std::vector<std::pair<std::function<void(Regiment&)>, const char*>>{
           {[](Regiment& it) { it.name = "0"; }, "two regiments are named"},
           {[](Regiment& it) { it.name = ""; }, "a name is one line"},
           {[](Regiment& it) { it.faction = 2; }, "the faction is 2"},
           {[](Regiment& it) { it.kind = -1; }, "the kind is -1"},
           {[](Regiment& it) { it.cells = {}; }, "has no units"},
           {[](Regiment& it) {
              it.cells = {{0, 0}};
            },
            "shares its cell"},
           {[](Regiment& it) {
              it.cells = {{2, 0}};
            },
            "stands in a wall"},
           {[](Regiment& it) { it.morale = 0; }, "morale is 0"},
           {[](Regiment& it) { it.arrives = {.type = Trigger::Type::contact}; }, "cannot wait for itself"}}) {
    Scenario scenario = drilled(position("..#P"));
    enlist(scenario, kRed, kInfantry, {{0, 0}, {1, 1}});
    spoil(enlist(scenario, kRed, kInfantry, {{1, 0}, {1, 1}}));
    EXPECT_THAT(refusal([&] { after(0, scenario); }), HasSubstr(reason));
  }
}

TEST(Accounts, AddUpAtEveryTick) {
  Battle battle = after(0, all_arms());
  int all_fallen = 0;
  for (; battle.tick() < 150 && !battle.decided(); battle.run()) {
    std::vector<FactionStatus> factions = battle.factions();
    std::array<int, 2> kills_less_enemy_losses{};
    all_fallen = 0;
    for (const KindAccount& account : battle.accounts()) {
      factions[account.faction].alive -= account.alive;
      factions[account.faction].fallen -= account.fallen;
      const int team = battle.scenario().factions[account.faction].team == "left" ? 0 : 1;
      kills_less_enemy_losses[team] += account.kills;
      kills_less_enemy_losses[1 - team] -= account.fallen;
      all_fallen += account.fallen;
    }
    ASSERT_THAT(kills_less_enemy_losses, testing::Each(0));
    for (const FactionStatus& rest : factions) ASSERT_TRUE(rest.alive == 0 && rest.fallen == 0) << rest.name;
  }
  EXPECT_GT(all_fallen, 20);
}

TEST(Accounts, CreditTheHardestBlowAndLogEventsOnlyWhenTheyAreOn) {
  Scenario scenario = drilled(position("iPc..#P"));
  placed(scenario, {1, 0}).health = 1;
  scenario.rules.regiment_size = 1;
  Battle battle = after(2, scenario);
  EXPECT_THAT(battle.accounts(),
              testing::ElementsAre(KindAccount{kRed, kInfantry, 1, 0, 0}, KindAccount{kRed, kCavalry, 1, 0, 1},
                                   KindAccount{kBlue, kPost, 1, 1, 0}));
  using enum BattleEvent::Type;
  EXPECT_THAT(battle.events(),
              testing::ElementsAre(BattleEvent{1, contact, 0, {0, 0}}, BattleEvent{1, contact, 1, {2, 0}},
                                   BattleEvent{1, contact, 2, {1, 0}}, BattleEvent{1, destroyed, 2, {1, 0}}));
  scenario.rules.accounts = false;
  battle = after(2, scenario);
  EXPECT_EQ(battle.regiments()[1].kills, 0);
  EXPECT_THAT(battle.events(), testing::IsEmpty());
}

}  // namespace
}  // namespace wf::test
