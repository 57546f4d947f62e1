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
  // Half of an army is infantry, which has the faction's plain colour.
  for (const int faction : {0, 1}) EXPECT_GT(std::ranges::count(pixels.values(), faction_colour(faction)), 75 * 100);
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

bool catches(pid_t process, int signal) {
  const std::string status = contents_of("/proc/" + std::to_string(process) + "/status");
  const auto caught = std::stoull(status.substr(status.find("SigCgt:") + 7), nullptr, 16);
  return (caught >> (signal - 1) & 1U) != 0;
}

TEST_F(Battles, CtrlCOrSigtermStopsTheBattleAndStillWritesItsFiles) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const std::string replay = std::to_string(signal) + ".replay";
    const pid_t process =
        start(WARFIELD_PROGRAM, {"battle", "--ticks", "100000", "--png", "b.png", "--record", replay, "--json"});
    for (int waits = 0; waits < 6000 && !catches(process, signal); ++waits) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    ::kill(process, signal);
    const Outcome outcome = finish(process);
    ASSERT_EQ(outcome.status, 0);
    const Json result = Json::parse(outcome.out);
    EXPECT_EQ(result.at("interrupted"), true);
    EXPECT_TRUE(result.at("winner").is_null());
    EXPECT_EQ(read_pixels(at("b.png")).size(), (Size{1536, 1536}));
    EXPECT_EQ(json({"replay", replay}).at("hash"), result.at("hash"));
  }
}

TEST_F(Battles, AnOutputThatCannotBeWrittenIsRefusedBeforeAnythingIsRead) {
  EXPECT_THAT(complaint({"battle", "missing.toml", "--png", "."}, 3), HasSubstr("it is a folder"));
  EXPECT_THAT(complaint({"battle", "missing.toml", "--save", "/proc/a.save"}, 3), HasSubstr("cannot be written"));
}

TEST_F(Battles, AnOutputDoesNotReplaceAFileThatAnInputNames) {
  json({"battle", "--size", "32", "--ticks", "0", "--png", "m.png"});
  const std::string picture = contents_of(at("m.png"));
  write("m.yaml",
        "image: m.png\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.9\nfree_thresh: 0.8\n");
  write("s.toml", "map.file = 'm.yaml'\n");
  EXPECT_THAT(complaint({"battle", "s.toml", "--png", "m.png"}), HasSubstr("would write over"));
  EXPECT_THAT(complaint({"battle", "--map", "m.yaml", "--png", "m.png"}), HasSubstr("would write over"));
  EXPECT_EQ(contents_of(at("m.png")), picture);
}

TEST_F(Battles, ARefusalForMemoryCountsTheUnits) {
  const auto under_limit = [&](const std::string& words) {
    return finish(start("/bin/sh", {"-c", "ulimit -v 2000000; exec \"$0\" " + words, WARFIELD_PROGRAM}));
  };
  if (under_limit("--version").status != 0) GTEST_SKIP() << "a sanitizer cannot start under a limit on addresses";
  const Outcome outcome = under_limit("battle --size 16384 --backend cpu");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("a battle of 20000 units"));
}

}  // namespace
}  // namespace wf::test
