#include <chrono>
#include <csignal>
#include <thread>

#include "png_pixels.hpp"
#include "program.hpp"

namespace wf::test {
namespace {

class Battles : public WithProgram {
 protected:
  Json small_battle(const Words& more) {
    Words words{"battle", "--size", "64", "--units", "300"};
    words.insert(words.end(), more.begin(), more.end());
    return json(words);
  }
};

TEST_F(Battles, TwoEqualArmiesStandOnTheMapBeforeTheFirstTick) {
  const Json start = small_battle({"--ticks", "0", "--png", "b.png"});
  EXPECT_EQ(start.at("tick"), 0);
  EXPECT_TRUE(start.at("winner").is_null());
  EXPECT_TRUE(start.at("seconds").at("ticks").is_number());
  ASSERT_EQ(start.at("factions").size(), 2);
  EXPECT_EQ(start.at("factions").at(0).at("name"), "red");
  EXPECT_EQ(start.at("factions").at(1).at("name"), "blue");
  for (const Json& faction : start.at("factions")) EXPECT_EQ(faction.at("alive"), 150);

  const Grid<Colour> pixels = read_pixels(at("b.png"));
  for (const int faction : {0, 1}) EXPECT_GT(std::ranges::count(pixels.values(), faction_colour(faction)), 150 * 100);
}

TEST_F(Battles, ABattleStopsOnceItIsDecided) {
  const Json end = small_battle({"--ticks", "100000"});
  EXPECT_LT(end.at("tick"), 100000);
  ASSERT_TRUE(end.at("winner").is_string());
  for (const Json& faction : end.at("factions")) {
    EXPECT_EQ(faction.at("alive") > 0, faction.at("name") == end.at("winner"));
    EXPECT_EQ(faction.at("alive").get<int>() + faction.at("fallen").get<int>(), 150);
  }
  EXPECT_GT(end.at("factions").at(0).at("territory"), 0);
}

TEST_F(Battles, TheHashDependsOnTheSeedAndNotOnTheThreads) {
  const Json one = small_battle({"--ticks", "150", "--threads", "1"});
  EXPECT_EQ(one.at("tick"), 150);
  EXPECT_THAT(one.at("hash").get<std::string>(), testing::MatchesRegex("[0-9a-f]{16}"));
  EXPECT_EQ(small_battle({"--ticks", "150", "--threads", "2"}).at("hash"), one.at("hash"));
  EXPECT_NE(small_battle({"--ticks", "150", "--seed", "18446744073709551615"}).at("hash"), one.at("hash"));
}

TEST_F(Battles, TheArmiesSuitASmallMapUnlessTooManyAreAskedFor) {
  write("a.txt", "....................\n....................\n");
  EXPECT_EQ(json({"battle", "--map", "a.txt", "--ticks", "0"}).at("factions").at(0).at("alive"), 2);
  EXPECT_THAT(complaint({"battle", "--map", "a.txt", "--units", "41"}), HasSubstr("41"));
}

TEST_F(Battles, RefusesFlagsBeyondTheLimits) {
  EXPECT_THAT(complaint({"battle", "--size", "16385"}), HasSubstr("1 to 16384"));
  EXPECT_THAT(complaint({"battle", "--units", "16000001"}), HasSubstr("2 to 16000000"));
  EXPECT_THAT(complaint({"battle", "--seed", "-1"}), HasSubstr("--seed is \"-1\""));
  EXPECT_THAT(complaint({"battle", "--size", "64", "--map", "a.txt"}), HasSubstr("excludes"));
}

bool catches_interrupt(pid_t process) {
  const std::string status = contents_of("/proc/" + std::to_string(process) + "/status");
  const auto caught = std::stoull(status.substr(status.find("SigCgt:") + 7), nullptr, 16);
  return (caught >> (SIGINT - 1) & 1U) != 0;
}

TEST_F(Battles, CtrlCStopsTheBattleAndStillWritesThePicture) {
  const pid_t process = start(WARFIELD_PROGRAM, {"battle", "--ticks", "100000", "--png", "b.png", "--json"});
  for (int waits = 0; waits < 6000 && !catches_interrupt(process); ++waits) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  ::kill(process, SIGINT);
  const Outcome outcome = finish(process);
  ASSERT_EQ(outcome.status, 0);
  const Json result = Json::parse(outcome.out);
  EXPECT_EQ(result.at("interrupted"), true);
  EXPECT_TRUE(result.at("winner").is_null());
  EXPECT_EQ(read_pixels(at("b.png")).size(), (Size{1536, 1536}));
}

}  // namespace
}  // namespace wf::test
