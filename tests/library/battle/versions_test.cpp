// How a battle gets the version of its rules.
#include "positions.hpp"
#include "warfield/warfield.h"

namespace wf::test {
namespace {

constexpr int kUnknownVersion = kLatestRulesVersion + 1;

std::string duel_with(const std::string& rules) {
  return "[map]\nrows = '...'\n[rules]\n" + rules +
         "\n[[factions]]\nname = 'a'\narmies = [{kind = 'infantry', at = [0, 0]}]\n"
         "[[factions]]\nname = 'b'\narmies = [{kind = 'infantry', at = [2, 0]}]\n";
}

TEST(RulesVersion, Is1WhereNoneIsNamed) {
  EXPECT_EQ(Scenario().rules.version, 1);
  EXPECT_EQ(skirmish(drawn("...."), 2).rules.version, 1);
  EXPECT_EQ(parse_scenario(duel_with(""), "a.toml").rules.version, 1);
  EXPECT_EQ(Battle::load(Device::cpu(), WARFIELD_FORMATS "/1/battle.save").scenario().rules.version, 1);
}

TEST(RulesVersion, OfEachKnownNumberIsCarriedThroughASave) {
  for (int version = 1; version <= kLatestRulesVersion; ++version) {
    EXPECT_EQ(default_scenario(version).rules.version, version);
    const Battle battle(Device::cpu(), parse_scenario(duel_with("version = " + std::to_string(version)), "a.toml"));
    EXPECT_EQ(Battle::restore(Device::cpu(), battle.save()).scenario().rules.version, version);
  }
}

TEST(RulesVersion, ThatIsUnknownIsRefusedEverywhere) {
  for (const int version : {0, -1, kUnknownVersion}) {
    const auto names_it =
        HasSubstr("the version of the rules is " + std::to_string(version) + ", but this warfield knows");
    EXPECT_THAT(refusal([&] { default_scenario(version); }), names_it);
    EXPECT_THAT(refusal([&] { skirmish(drawn("...."), 2, 1, version); }), names_it);
    EXPECT_THAT(refusal([&] { parse_scenario(duel_with(""), "a.toml", {.rules_version = version}); }), names_it);
    EXPECT_THAT(refusal([&] { parse_scenario(duel_with("version = " + std::to_string(version)), "a.toml"); }),
                testing::AllOf(HasSubstr("a.toml, line 4"), names_it));
    Scenario scenario = position("i.I");
    scenario.rules.version = version;
    EXPECT_THAT(refusal([&] { Battle(Device::cpu(), scenario); }), names_it);
  }
}

TEST(RulesVersion, OfTheOptionsTakesThePlaceOfTheFiles) {
  const std::string text = duel_with("version = " + std::to_string(kUnknownVersion));
  EXPECT_EQ(parse_scenario(text, "a.toml", {.rules_version = 1}).rules.version, 1);
}

TEST(RulesVersion, IsAnOptionInC) {
  wf_device* device = nullptr;
  wf_terrain* terrain = nullptr;
  wf_battle* battle = nullptr;
  ASSERT_EQ(wf_device_create(nullptr, &device), WF_OK);
  ASSERT_EQ(wf_terrain_generate(device, {20, 20}, 1, &terrain), WF_OK);
  const wf_battle_options first{1, {}};
  const wf_battle_options unknown{wf_latest_rules_version() + 1, {}};
  const wf_battle_options garbage{1, {0, 5}};
  for (const wf_battle_options* bad : {&unknown, &garbage}) {
    EXPECT_EQ(wf_battle_create_skirmish_with(terrain, 2, 1, bad, &battle), WF_BAD_INPUT);
    EXPECT_EQ(wf_battle_open_with(device, WARFIELD_FORMATS "/1/battle.toml", bad, &battle), WF_BAD_INPUT);
  }
  EXPECT_EQ(wf_battle_open_with(device, WARFIELD_FORMATS "/1/battle.save", &first, &battle), WF_BAD_INPUT);
  EXPECT_THAT(wf_message(), HasSubstr("its own rules"));

  ASSERT_EQ(wf_battle_open_with(device, WARFIELD_FORMATS "/1/battle.toml", &first, &battle), WF_OK);
  int32_t version = 0;
  EXPECT_EQ(wf_battle_rules_version(battle, &version), WF_OK);
  EXPECT_EQ(version, 1);
  wf_battle_destroy(battle);
  wf_terrain_destroy(terrain);
  wf_device_destroy(device);
}

}  // namespace
}  // namespace wf::test
