#include "positions.hpp"

namespace wf::test {
namespace {

constexpr std::string_view kMap = "[map]\nrows = \"\"\"\n......\n..#3..\n......\n\"\"\"\n";  // Lines 1 to 6.
constexpr std::string_view kSides = R"([[factions]]
name = "red"
armies = [{ kind = "infantry", count = 3, area = [0, 0, 2, 3] }]
[[factions]]
name = "blue"
armies = [{ kind = "archer", at = [5, 1] }]
)";                                                                                          // Lines 7 to 12.

class ScenarioFiles : public WithScratch {
 protected:
  Scenario load(const std::string& text, std::optional<std::uint64_t> seed = {}) {
    return load_scenario(write("a.toml", text), {seed});
  }
  static std::string with(std::string_view more) { return std::string(kMap).append(kSides).append(more); }
  static std::string start_of(const Scenario& scenario) { return Battle(Device::cpu({.threads = 1}), scenario).save(); }
};

TEST_F(ScenarioFiles, ASettingIsAsIfItStoodInTheFile) {
  const auto changed = [](const std::string& key, const std::string& value) {
    return parse_scenario(with(""), "a.toml", {.settings = {{key, value}}});
  };
  EXPECT_EQ(start_of(changed("Victory.time_limit", "77")), start_of(load(with("[victory]\ntime_limit = 77"))));
  EXPECT_EQ(changed("factions.BLUE.armies.0.at", "[4, 0]").factions[1].units[0].cell, (Cell{4, 0}));
  for (const auto& [key, value, message] : {std::array{"factions.green.raiders", "1", R"(has no "green" there)"},
                                            {"factions.2.raiders", "1", R"(has no "2" there)"},
                                            {"kinds.archers.range", "1", "no kind"},
                                            {"seed", "one", "is not a TOML value"},
                                            {"victory.quorum", "101", "101"}}) {
    const auto attempt = [&, name = key, text = value] { changed(name, text); };
    EXPECT_THAT(attempt, testing::ThrowsMessage<Error>(testing::HasSubstr(message)));
  }
}

TEST_F(ScenarioFiles, EverySettingArrives) {
  std::filesystem::create_directory(at("maps"));
  write("maps/a.txt", "......\n......\n");
  const Scenario read = load(R"(seed = 7
[map]
file = "maps/a.txt"
[kinds.gunner]
damage = 13
influence = { reach = 3 }
[kinds."Лучник"]
health = 1
damage = 2
armour = 3
range = 4
move_ticks = 5
reload_ticks = 6
price = 7
influence = { strength = 8, reach = 10, hold = 9 }
[[factions]]
name = "red"
control = "player"
stance = "reach"
objective = [4, 1]
home = [1, 1]
raiders = 12
budget = { start = 5, limit = 12, refill_ticks = 90 }
armies = [{ kind = "gunner", count = 2, area = [0, 0, 1, 2], health = 40 }]
[factions.weights]
support = 1.5
friends = 2
friend_cap = 3
enemies = 4
enemy_cap = 5
free_ground = 6
enemy_ground = 7
near = 8
attack = 9
weakest = 10
focus = 11
flee_health = 12
threat = 13
crowd = 14
[[factions]]
name = "blue"
armies = [{ kind = "Лучник", at = [5, 0] }, { kind = "tank", at = [5, 1] }]
[victory]
time_limit = 50
quorum = 60
[rules]
flank_bonus = 10
rally_ticks = 20
solve_ticks = 30
[[orders]]
tick = 1
faction = "red"
move = { unit = [0, 1], to = [3, 0] }
[[orders]]
tick = 2
faction = "red"
move = { area = [0, 0, 2, 2], to = "weak_spot" }
[[orders]]
tick = 3
faction = "red"
move = { units = [0, [0, 1]], to = [2, 1], fight = false }
[[orders]]
tick = 4
faction = "red"
attack = { unit = 0, targets = [[5, 1], 2] }
[[orders]]
tick = 5
faction = "blue"
follow = { unit = 2, leader = 3 }
[[orders]]
tick = 6
faction = "blue"
halt = { unit = 3 }
[[orders]]
tick = 7
faction = "red"
summon = { kind = "archer", at = [1, 1] }
[[orders]]
tick = 8
faction = "red"
build_wall = { at = [2, 0] }
[[orders]]
tick = 9
faction = "red"
remove_wall = { area = [2, 0, 1, 2] }
)");
  Scenario wanted{.map = drawn("....../......"), .seed = 7, .victory = {50, 60}, .rules = {10, 20, 30}};
  wanted.kinds[kGunner].damage = 13;
  wanted.kinds[kGunner].influence = {20, 3, 3};
  wanted.kinds.push_back({"Лучник", 1, 2, 3, 4, 5, 6, 7, {8, 10, 9}});
  wanted.factions = {{"red",
                      {{{0, 0}, kGunner, 40}, {{0, 1}, kGunner, 40}},
                      Control::player,
                      Stance::reach,
                      Cell{4, 1},
                      Cell{1, 1},
                      12,
                      {5, 12, 90},
                      {1.5, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14}},
                     {"blue", {{{5, 0}, 6}, {{5, 1}, kTank}}}};
  wanted.orders = {{1, {kRed, Move{1, {3, 0}}}},
                   {2, {kRed, MoveGroup{.area = Area{{}, {2, 2}}}}},
                   {3, {kRed, MoveGroup{.units = {0, 1}, .to = Cell{2, 1}, .fight = false}}},
                   {4, {kRed, Attack{0, 3}}},
                   {4, {kRed, Attack{0, 2}}},
                   {5, {kBlue, Follow{2, 3}}},
                   {6, {kBlue, Halt{3}}},
                   {7, {kRed, Summon{kArcher, {1, 1}}}},
                   {8, {kRed, BuildWall{{{2, 0}, {1, 1}}}}},
                   {9, {kRed, RemoveWall{{{2, 0}, {1, 2}}}}}};
  EXPECT_EQ(start_of(read), start_of(wanted));
}

TEST_F(ScenarioFiles, TheWayThatItWasTypedOrSavedChangesNothing) {
  const std::string clean = start_of(load(with("")));
  const auto replaced = [](std::string text, std::string_view from, std::string_view to) {
    for (auto place = text.find(from); place != std::string::npos; place = text.find(from, place + to.size())) {
      text.replace(place, from.size(), to);
    }
    return text;
  };
  for (const auto& [from, to] : {std::pair{"\n", "\r\n"},
                                 {"\n", "\r"},
                                 {"\n.", "\n    ."},
                                 {"[map]", "\xEF\xBB\xBF[Map]"},
                                 {"count = 3", "COUNT = 3.0"},
                                 {"\"archer\"", "\"Archer\""},
                                 {"\n", "  \n"}}) {
    EXPECT_EQ(start_of(load(replaced(with(""), from, to))), clean) << to;
  }
}

TEST_F(ScenarioFiles, TheSeedPlacesTheArmiesAndTheirOrderInTheFileDoesNot) {
  const auto text = [](const std::string& first, const std::string& second) {
    return "[map]\nsize = [40, 30]\nseed = 2\n[[factions]]\nname = 'a'\narmies = [" + first + ", " + second +
           "]\n[[factions]]\nname = 'b'\narmies = [" + first + "]\n";
  };
  const std::string foot = "{ kind = 'infantry', count = 90, area = [0, 0, 30, 30] }";
  const std::string horse = "{ kind = 'cavalry', count = 50, area = [0, 0, 30, 30] }";
  Scenario one = load(text(foot, horse));
  const Scenario other = load(text(foot, horse), 9);
  EXPECT_EQ(other.seed, 9);
  EXPECT_EQ(other.map, one.map);
  one.seed = 9;
  EXPECT_NE(start_of(other), start_of(one));

  std::string turned = text(foot, horse);
  turned.replace(turned.find(foot), foot.size() + 2 + horse.size(), horse + ", " + foot);
  EXPECT_EQ(start_of(load(turned, 9)), start_of(other));
}

TEST_F(ScenarioFiles, AnArmyKeepsOutOfClosedYardsWhileItHasRoom) {
  const auto army = [&](const std::string& count) {
    return load("map.rows = '.#...'\nfactions = [{ name = 'b' }, { name = 'a', armies = [{ kind = 'tank', count = " +
                count + ", area = [0, 0, 5, 1] }] }]")
        .factions[1]
        .units;
  };
  EXPECT_EQ(army("3").front().cell, (Cell{2, 0}));
  EXPECT_EQ(army("4").front().cell, (Cell{0, 0}));
}

TEST_F(ScenarioFiles, AnErrorNamesTheFileTheLineAndTheCause) {
  const std::string order = "[[orders]]\ntick = 0\nfaction = 'red'\n";
  const std::string third = "[[factions]]\nname = 'c'\n";
  const std::pair<std::string, const char*> cases[] = {
      {with("stanse = 'hold'"), R"(line 13: there is no key "stanse" here; did you mean "stance"?)"},
      {with("stance = 'asault'"), R"(line 13: stance is "asault"; did you mean "assault"?)"},
      {with("stance = 'x'"), "the choices are assault, hold, territory, reach"},
      {with("stance = 'reach'"), "line 10: faction \"blue\": the stance reach needs an objective"},
      {with("objective = [2, 1]"), "the objective (2, 1) is a wall"},
      {with("objective = [2]"), "line 13: objective is a list of 1, but must be [x, y]"},
      {with("weights = { suport = 1 }"), R"(did you mean "support"?)"},
      {with("weights = { threat = nan }"), "threat is nan, but must be -1000 to 1000"},
      {with("budget = { start = 3, limit = 2 }"), "start is 3, but must be 0 to 2"},
      {with("budget = { refill_ticks = 3 }"), "needs a limit"},
      {with("raiders = 1\nRAIDERS = 2"), "raiders is given twice"},
      {with("[kinds.tank]\nhealth = 0"), "line 13: kind \"tank\": health is 0, but must be 1 to 30000"},
      {with("[kinds.tank]\nhealth = 1.5"), "line 14: health is 1.5, but must be a whole number"},
      {with("[kinds.tank]\narmor = 1"), R"(did you mean "armour"?)"},
      {with("[kinds.tank]\nrange = '3'"), R"(range is "3", but must be a whole number)"},
      {with("[victory]\ntime_limit = 99999999999"), "line 14: time_limit is 99999999999"},
      {with("[victroy]"), R"(did you mean "victory"?)"},
      {with("[rules]\nsolve_ticks = 0"), "solve_ticks is 0"},
      {with(third + "armies = [{ kind = 'tnak', at = [4, 0] }]"), R"(line 15: kind is "tnak"; did you mean "tank"?)"},
      {with(third + "armies = [{ kind = 'tank', count = 4, area = [2, 0, 2, 2] }]"),
       "line 15: the army has 4 units, but its area has room for 3"},
      {with(third + "armies = [{ kind = 'tank', count = 1, area = [5, 0, 2, 2] }]"), "runs off the map"},
      {with(third + "armies = [{ kind = 'tank', area = [4, 0, 1, 1] }]"), R"(lacks the key "count")"},
      {with(third + "armies = [{ kind = 'tank', count = 16000001, at = [4, 0] }]"), "0 to 16000000"},
      {with("[[factions]]\nname = 'red'"), "two factions are named \"red\""},
      {with("[[factions]]\nname = 'draw'"), "kept for a battle that nobody wins"},
      {with(order), "line 13: an entry of orders needs one of move, follow"},
      {with(order + "move = { unit = [4, 2], to = [0, 0] }"), "line 16: no unit starts on (4, 2)"},
      {with(order + "move = { unit = 0, to = [6, 0] }"), "line 16: the goal (6, 0) is off the map"},
      {with(order + "halt = { unit = 0 }\nbuild_wall = { at = [0, 0] }"), "has both halt and build_wall"},
      {with("[orders]\ntick = 0"), "must be a list, as [[orders]] makes it"},
      {with("a = "), "line 13, column"},
      {std::string(kMap), R"(the scenario lacks the key "factions")"},
      {"[map]\nrows = \"\"\"\n..\n.x\n\"\"\"\n" + std::string(kSides),
       "line 2: rows, line 2, column 2: \"x\" is not a cell"},
      {"[map]\nsize = [20000, 5]\n" + std::string(kSides), "1 to 16384"},
      {"[map]\nfile = 'none.map'\n" + std::string(kSides), "none.map: cannot be opened"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(refusal([&, &file = text] { load(file); }),
                testing::AllOf(HasSubstr("a.toml, line "), HasSubstr(message)));
  }
}

TEST_F(ScenarioFiles, AMapFileTakesItsOptions) {
  write("m.csv", "0.5,1,1,1,1,1\n1,1,0,1,1,1\n1,1,1,1,1,2.5\n");
  const Scenario read = load("[map]\nfile = 'm.csv'\nScale = 2\nheader_row = false\n" + std::string(kSides));
  EXPECT_TRUE(same(read.map, drawn("122222/22#222/222225")));
  EXPECT_THAT(scenario_files(at("a.toml")), testing::ElementsAre(at("a.toml"), at("m.csv")));
  EXPECT_THAT(refusal([&] { load("[map]\nfile = 'm.csv'\nwall_layers = 'Top'\n"); }), HasSubstr("only to Tiled"));
  EXPECT_THAT(refusal([&] { load("[map]\nsize = [9, 9]\ninvert = true\n"); }),
              HasSubstr("line 3: invert applies only to a map from a file"));
}

TEST_F(ScenarioFiles, ManyArmiesStandWhereTheFirstReleasePutThem) {
  std::string text = "seed = 5\nmap.size = [200, 150]\n";
  for (int faction = 0; faction < 2; ++faction) {
    text += "[[factions]]\nname = 'f" + std::to_string(faction) + "'\narmies = [\n";
    for (int army = 0; army < 60; ++army) {
      const std::string area = army % 3 == 0 ? "0, 0, 200, 150" : std::to_string(army / 2) + ", 40, 130, 90";
      text += "{ kind = 'archer', count = " + std::to_string(5 + 3 * army) + ", area = [" + area + "] },\n";
    }
    text += "]\n";
  }
  const Battle battle(Device::cpu({.threads = 1}), load(text));
  EXPECT_EQ(battle.units().size(), 11'220);
  EXPECT_EQ(battle.hash(), 0x70c33a85ed0a8c48);
}

}  // namespace
}  // namespace wf::test
