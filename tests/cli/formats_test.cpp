// Files as each version of their format stored them. They are never changed, and must always open.
#include "program.hpp"

namespace wf::test {
namespace {

using Formats = WithProgram;

TEST_F(Formats, Version1) {
  const std::string stem = WARFIELD_FORMATS "/1/battle";
  for (const Words& command : {Words{"battle", stem + ".toml", "--ticks", "60"},
                               Words{"battle", stem + ".save", "--ticks", "49"}, Words{"replay", stem + ".replay"}}) {
    const Json end = json(command);
    EXPECT_EQ(end.at("tick"), 60) << command[1];
    EXPECT_EQ(end.at("hash"), "b010b6304da30e0e") << command[1];
    EXPECT_EQ(end.at("factions").at(1).at("alive"), 3) << command[1];
  }
}

// tests/released/fixtures_test.cpp checks that these files use every stance and every order.
TEST_F(Formats, Version1WithEveryStanceAndOrder) {
  const std::string stem = WARFIELD_FORMATS "/1/armies";
  const auto expect_end = [this](const Words& command, const char* hash, const std::vector<int>& survivors) {
    const Json end = json(command);
    std::vector<int> alive;
    for (const Json& faction : end.at("factions")) alive.push_back(faction.at("alive").get<int>());
    EXPECT_EQ(end.at("tick"), 100) << command[1];
    EXPECT_EQ(end.at("hash"), hash) << command[1];
    EXPECT_EQ(alive, survivors) << command[1];
    EXPECT_EQ(end.at("refusals").size(), 3) << command[1];
  };
  for (const Words& command :
       {Words{"battle", stem + ".toml", "--ticks", "100"}, Words{"battle", stem + ".save", "--ticks", "57"},
        Words{"battle", stem + "-due.save", "--ticks", "52"}}) {
    expect_end(command, "aafdcfae2b1d4c4e", {999, 926, 647, 835, 381});
  }
  // The replay also holds orders that were given through the API, so it ends differently.
  expect_end({"replay", stem + ".replay"}, "8bbc9a90462404e9", {1014, 936, 651, 840, 397});
}

// These are the save and the replay of the armies above, as format 2 stores them.
TEST_F(Formats, Version2) {
  const Json resumed = json({"battle", WARFIELD_FORMATS "/2/armies.save", "--ticks", "57"});
  EXPECT_EQ(resumed.at("hash"), "aafdcfae2b1d4c4e");
  EXPECT_EQ(resumed.at("factions").at(0).at("alive"), 999);
  const Json replayed = json({"replay", WARFIELD_FORMATS "/2/armies.replay"});
  EXPECT_EQ(replayed.at("hash"), "aafdcfae2b1d4c4e");
  EXPECT_EQ(replayed.at("tick"), 100);
}

// Regiments, teams, fog, movers, links, colours and prices.
TEST_F(Formats, Version2WithVersion2OfTheRules) {
  const std::string stem = WARFIELD_FORMATS "/2/regiments";
  for (const Words& command :
       {Words{"battle", stem + ".toml"}, Words{"battle", stem + ".save"}, Words{"replay", stem + ".replay"}}) {
    const Json end = json(command);
    EXPECT_EQ(end.at("tick"), 44) << command[1];
    EXPECT_EQ(end.at("winner"), "blue") << command[1];
    EXPECT_EQ(end.at("hash"), "68c821ed89cc6a68") << command[1];
  }
}

TEST_F(Formats, TheRulesFlagNamesAVersionForANewBattleOnly) {
  const std::string stem = WARFIELD_FORMATS "/1/battle";
  const Json named = json({"battle", stem + ".toml", "--ticks", "60", "--rules", "1"});
  EXPECT_EQ(named.at("rules"), 1);
  EXPECT_EQ(named.at("hash"), "b010b6304da30e0e");
  EXPECT_THAT(complaint({"battle", stem + ".toml", "--rules", "99"}), HasSubstr("the version of the rules is 99"));
  EXPECT_THAT(complaint({"battle", "--size", "30", "--rules", "99"}), HasSubstr("the version of the rules is 99"));
  for (Words command : {Words{"battle", stem + ".save"}, Words{"battle", "--resume", stem + ".save"},
                        Words{"replay", stem + ".replay"}}) {
    command.insert(command.end(), {"--rules", "1"});
    EXPECT_THAT(complaint(command), HasSubstr("is played by its own rules"));
  }
}

}  // namespace
}  // namespace wf::test
