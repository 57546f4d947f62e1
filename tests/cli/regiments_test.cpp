// Version 2 of the rules through the program: regiments, accounts, events, teams and heights.
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "program.hpp"

namespace wf::test {
namespace {

// Blue's one unit cannot strike, so the team wins whatever the kinds' numbers are.
constexpr const char* kAllies = R"(
rules.version = 2
map.plain = [20, 9]
kinds.dummy = { health = 1, damage = 0, move_ticks = 0 }
orders = [{ tick = 0, regiment = "=foot, 1st", manoeuvre = "charge" }]

[[factions]]
name = "red"
team = "west"
regiments = [{ name = "=foot, 1st", kind = "infantry", count = 3, area = [2, 3, 1, 3], facing = "east" }]

[[factions]]
name = "blue"
armies = [{ kind = "dummy", at = [9, 4] }]

[[factions]]
name = "green"
team = "west"
control = "player"
armies = [{ kind = "infantry", at = [19, 8] }]
)";

constexpr const char* kNoVersion = R"(
map.plain = [9, 9]
factions = [{ name = "a", armies = [{ kind = "infantry", at = [0, 0] }] },
            { name = "b", armies = [{ kind = "infantry", at = [8, 8] }] }]
)";

class RegimentsInProgram : public WithProgram {
 protected:
  /// What `warfield battle` writes to standard error if that is a terminal.
  std::string said_on_a_terminal(Words words) {
    const int terminal = ::posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    std::array<char, 64> name{};
    EXPECT_TRUE(::unlockpt(terminal) == 0 && ::ptsname_r(terminal, name.data(), name.size()) == 0);
    words.insert(words.begin(), {"-c", R"(exec "$@" --ticks 0 2>"$0")", name.data(), WARFIELD_PROGRAM, "battle"});
    EXPECT_EQ(finish(start("/bin/sh", words)).status, 0);
    std::string said(4096, '\0');
    said.resize(std::max<ssize_t>(::read(terminal, said.data(), said.size()), 0));
    ::close(terminal);
    return said;
  }
};

TEST_F(RegimentsInProgram, ATeamWinsTogetherAndItsAccountsAddUp) {
  write("a.toml", kAllies);
  const Json end = json({"battle", "a.toml"});
  EXPECT_EQ(end.at("winner"), "red");
  EXPECT_EQ(end.at("winners"), Json::array({"red", "green"}));
  EXPECT_EQ(end.at("accounts"), Json::parse(R"([
    {"faction": "red", "kind": "infantry", "alive": 3, "fallen": 0, "kills": 1},
    {"faction": "blue", "kind": "dummy", "alive": 0, "fallen": 1, "kills": 0},
    {"faction": "green", "kind": "infantry", "alive": 1, "fallen": 0, "kills": 0}])"));
  ASSERT_EQ(end.at("regiments").size(), 3);
  EXPECT_EQ(end.at("regiments").at(0).at("name"), "=foot, 1st");
  EXPECT_EQ(end.at("regiments").at(1).at("condition"), "destroyed");
  EXPECT_THAT(run({"battle", "a.toml"}).out,
              testing::AllOf(HasSubstr("red and green have won by"), HasSubstr("\n  dummy: 0 alive, 1 fallen")));
  EXPECT_EQ(json({"battle", "a.toml", "--ticks", "0"}).at("winners"), Json::array());
}

TEST_F(RegimentsInProgram, TheTablesKeepNamesAsTextAndAReplayGivesTheSame) {
  write("a.toml", kAllies);
  const std::string foot = R"("'=foot, 1st")";
  json({"battle", "a.toml", "--ticks", "0", "--regiments", "regiments.csv", "--roster", "roster.csv"});
  EXPECT_THAT(contents_of(at("regiments.csv")),
              testing::MatchesRegex(
                  "regiment,faction,kind,condition,alive,fallen,kills,morale,x,y,facing,formation,stance,manoeuvre,"
                  "in_contact\n" +
                  foot + ",red,infantry,steady,3,0,0,[0-9]+,2,4,90,line,assault,none,0\n.*"));
  EXPECT_THAT(contents_of(at("roster.csv")),
              testing::AllOf(testing::StartsWith("id,faction,kind,x,y,health,activity,regiment\n"),
                             testing::EndsWith(",free," + foot + "\n")));

  json({"battle", "a.toml", "--record", "a.replay", "--regiments", "regiments.csv", "--events", "events.csv"});
  EXPECT_THAT(contents_of(at("events.csv")),
              testing::AllOf(testing::StartsWith("tick,event,regiment,faction,x,y\n0,ordered," + foot + ",red,2,4\n"),
                             HasSubstr(",destroyed,blue dummy 1,blue,9,4\n")));
  json({"replay", "a.replay", "--regiments", "regiments2.csv", "--events", "events2.csv"});
  EXPECT_EQ(contents_of(at("regiments2.csv")), contents_of(at("regiments.csv")));
  EXPECT_EQ(contents_of(at("events2.csv")), contents_of(at("events.csv")));

  EXPECT_THAT(complaint({"battle", "a.toml", "--events", "a.toml"}), HasSubstr("--events would write over"));
  EXPECT_THAT(complaint({"battle", "a.toml", "--regiments", "none/a.csv"}, 3), HasSubstr("no folder"));
}

TEST_F(RegimentsInProgram, ABattleWithoutRegimentsHasOnlyHeadersAndSaysWhy) {
  write("a.toml", kNoVersion);
  const Json end = json({"battle", "a.toml", "--ticks", "1"});
  EXPECT_FALSE(end.contains("accounts") || end.contains("regiments"));
  const Outcome outcome = run({"battle", "a.toml", "--ticks", "1", "--regiments", "r.csv", "--events", "e.csv"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, testing::MatchesRegex("warning: --regiments[^\n]*\nwarning: --events[^\n]*\n"));
  EXPECT_EQ(contents_of(at("e.csv")), "tick,event,regiment,faction,x,y\n");
}

TEST_F(RegimentsInProgram, OnlyAnAssumedVersionIsNoted) {
  write("open.toml", kNoVersion);
  write("named.toml", std::string("Rules.Version = 1\n") + kNoVersion);
  write("other.toml", std::string("rules.flank_bonus = 1  # version = 1\n") + kNoVersion);
  json({"battle", "open.toml", "--ticks", "0", "--save", "a.save"});  // Not on a terminal.
  for (const Words& words : {Words{"open.toml"}, Words{"other.toml"}, Words{"--size", "30"}}) {
    EXPECT_THAT(said_on_a_terminal(words), testing::MatchesRegex("note: [^\n]*version 1[^\n]*--rules 2[^\n]*\n[^\n]*"));
  }
  for (const Words& words : {Words{"named.toml"}, Words{"open.toml", "--rules", "1"}, Words{"a.save"},
                             Words{"--resume", "a.save"}, Words{"--size", "30", "--rules", "2"}}) {
    EXPECT_THAT(said_on_a_terminal(words), testing::Not(HasSubstr("note"))) << words.front();
  }
}

TEST_F(RegimentsInProgram, ThePictureShowsHeights) {
  write("level.toml", kNoVersion);
  write("hill.toml", std::string("map.hills = [{ centre = [4, 4], radius = 3, height = 9 }]") + kNoVersion);
  for (const std::string name : {"level", "hill"}) {
    json({"battle", name + ".toml", "--rules", "2", "--ticks", "0", "--png", name + ".png"});
  }
  EXPECT_NE(contents_of(at("level.png")), contents_of(at("hill.png")));
}

}  // namespace
}  // namespace wf::test
