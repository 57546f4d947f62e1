// Scenarios, tables, saves and replays through the program.
#include "program.hpp"

namespace wf::test {
namespace {

using testing::StartsWith;

class Studies : public WithProgram {
 protected:
  static std::string example(const std::string& name) { return WARFIELD_EXAMPLES "/" + name + ".toml"; }

  void write_duel(const std::string& red, const std::string& more = "") {
    write("duel.toml", "map.rows = '......'\n[[factions]]\nname = '" + red +
                           "'\narmies = [{ kind = 'cavalry', at = [0, 0] }]\n[[factions]]\nname = 'blue'\n"
                           "control = 'player'\narmies = [{ kind = 'infantry', at = [3, 0] }]\n" +
                           more);
  }
};

TEST_F(Studies, EachExampleEndsAsItsFirstLineSays) {
  for (const auto& [name, winner, ending] : {std::tuple{"board", "blue", "elimination"},
                                             {"scout", "scouts", "objective"},
                                             {"river", "red", "elimination"},
                                             {"siege", "besiegers", "objective"}}) {
    const Json end = json({"battle", example(name)});
    EXPECT_EQ(end.at("winner"), winner) << name;
    EXPECT_EQ(end.at("ending"), ending) << name;
    EXPECT_EQ(end.at("refusals"), Json::array()) << name;
  }
  const Json four = json({"battle", example("four"), "--ticks", "400"});
  ASSERT_EQ(four.at("factions").size(), 4);
  for (const Json& faction : four.at("factions")) EXPECT_GT(faction.at("fallen"), 0);
  const Json million = json({"battle", example("million"), "--ticks", "1"});
  for (const Json& faction : million.at("factions")) EXPECT_EQ(faction.at("alive"), 500'000);
}

TEST_F(Studies, TheTablesHoldEachTickAndKeepNamesAsText) {
  write_duel("=1+1, \"x\"");
  json({"battle", "duel.toml", "--ticks", "3", "--stats", "s.csv", "--roster", "r.csv"});
  const std::string red = R"("'=1+1, ""x""")";
  EXPECT_EQ(contents_of(at("s.csv")),
            "tick,faction,units,health,losses,territory,lead,funds\n"
            "1," +
                red +
                ",1,140,0,2,3,0\n1,blue,1,100,0,1,3,0\n"
                "2," +
                red +
                ",1,140,0,3,3,0\n2,blue,1,100,0,1,0,0\n"
                "3," +
                red + ",1,129,0,3,3,0\n3,blue,1,84,0,1,0,0\n");
  EXPECT_EQ(contents_of(at("r.csv")),
            "id,faction,kind,x,y,health,activity\n0," + red + ",cavalry,2,0,129,free\n1,blue,infantry,3,0,84,free\n");
}

TEST_F(Studies, AnOutputReplacesNoOtherFileOfTheCommand) {
  write_duel("red");
  const std::string scenario = contents_of(at("duel.toml"));
  EXPECT_THAT(complaint({"battle", "duel.toml", "--save", "./duel.toml"}), HasSubstr("--save would write over"));
  EXPECT_EQ(contents_of(at("duel.toml")), scenario);
  EXPECT_THAT(complaint({"battle", "duel.toml", "--save", "x", "--record", "./x"}), HasSubstr("file of --record"));
  EXPECT_THAT(complaint({"flow", write("a.txt", ".."), "--goal", "0,0", "--png", "a.txt"}), HasSubstr("file of MAP"));
  EXPECT_THAT(complaint({"battle", "a.txt"}), HasSubstr("put --map before it"));
  json({"battle", "duel.toml", "--ticks", "1", "--save", "x", "--stats", "/dev/null", "--roster", "/dev/null"});
  json({"battle", "x", "--ticks", "1", "--save", "x"});
  EXPECT_EQ(json({"battle", "x", "--ticks", "0"}).at("tick"), 2);
}

TEST_F(Studies, ARefusedOrderIsReported) {
  write_duel("red", "[[orders]]\ntick = 1\nfaction = 'blue'\nhalt = { unit = 0 }\n");
  EXPECT_EQ(json({"battle", "duel.toml"}).at("refusals"),
            Json::parse(R"([{"tick": 1, "faction": "blue", "reason": "unit 0 belongs to red, not to blue"}])"));
}

TEST_F(Studies, ExplainShowsTheTermsOfTheChoice) {
  write_duel("red");
  const Json explain = json({"battle", "duel.toml", "--ticks", "0", "--explain", "0", "--png", "p.png"}).at("explain");
  EXPECT_EQ(explain.at("step"), Json::array({1, 0}));
  EXPECT_EQ(explain.at("goal"), Json::array({2, 0}));  // Also 9, and further along the march.
  EXPECT_EQ(
      explain.at("cells").at(1),
      Json::parse(R"({"cell": [1, 0], "support": 0, "friends": 0, "enemies": 3, "ground": 0, "near": 6, "total": 9})"));
  EXPECT_TRUE(json({"battle", "duel.toml", "--explain", "1"}).at("explain").is_null());
}

TEST_F(Studies, AResumedBattleAndItsReplayEndAsTheUnbrokenOne) {
  const Json whole = json({"battle", example("siege"), "--ticks", "250", "--stats", "whole.csv"});
  json({"battle", example("siege"), "--ticks", "131", "--save", "a.save"});
  const Json rest =
      json({"battle", "--resume", "a.save", "--ticks", "119", "--save", "a.save", "--record", "a.replay"});
  EXPECT_EQ(rest.at("tick"), 250);
  EXPECT_EQ(rest.at("hash"), whole.at("hash"));

  const Json replay = json({"replay", "a.replay", "--stats", "rest.csv"});
  EXPECT_EQ(replay.at("tick"), 250);
  EXPECT_EQ(replay.at("hash"), whole.at("hash"));
  EXPECT_TRUE(replay.at("diverged_at").is_null());
  const std::string rows = contents_of(at("rest.csv")).substr(contents_of(at("rest.csv")).find('\n'));
  EXPECT_THAT(rows, StartsWith("\n132,"));
  EXPECT_THAT(contents_of(at("whole.csv")), testing::EndsWith(rows));
}

TEST_F(Studies, ADamagedSaveIsRefusedAndNoFileChanges) {
  json({"battle", example("river"), "--ticks", "20", "--save", "good.save"});
  const std::string good = contents_of(at("good.save"));
  write("cut.save", good.substr(0, good.size() / 2));
  EXPECT_THAT(complaint({"battle", "--resume", "cut.save", "--save", "good.save"}),
              HasSubstr("cut.save: the save is damaged or cut off"));
  EXPECT_EQ(contents_of(at("good.save")), good);
  EXPECT_THAT(complaint({"replay", "good.save"}), HasSubstr("this is a save, not a replay"));
  EXPECT_THAT(complaint({"battle", "--resume", example("river")}), HasSubstr("not a warfield save"));
  EXPECT_EQ(json({"battle", "good.save", "--ticks", "1"}).at("tick"), 21);
  EXPECT_THAT(complaint({"battle", "--resume", "good.save", "--seed", "2"}), HasSubstr("excludes"));
  EXPECT_THAT(complaint({"battle", example("river"), "--save", "none/a.save"}, 3), HasSubstr("no folder"));
}

}  // namespace
}  // namespace wf::test
