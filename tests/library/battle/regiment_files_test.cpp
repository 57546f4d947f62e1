// The keys that version 2 of the rules adds to a scenario file.
#include "drill.hpp"
#include "host/battle/scenario/rule_settings.hpp"

namespace wf::test {
namespace {

/// `more` starts on line 11, within red's table.
Scenario parse_with_regiments(const std::string& more, const std::string& map = "") {
  return parse_scenario("[rules]\nversion = 2\n[map]\nplain = [30, 20]\n" + map + R"(
[[factions]]
name = "blue"
regiments = [{ name = "guard", kind = "infantry", area = [25, 0, 2, 4] }]
[[factions]]
name = "red"
)" + more,
                        "a.toml");
}

TEST(RegimentFiles, EveryKeyOfARegimentAndOfAnOrderArrives) {
  const Scenario read = parse_with_regiments(R"(team = "Left"
general = true
regiments = [
  { name = "van", kind = "cavalry", count = 4, at = [5, 5], facing = "north", formation = "wedge", morale = 7 },
  { name = "bow", kind = "archer", arc = { centre = [10, 10], radius = 2, depth = 1, from = 0, to = 90 }, arrives = 9 },
  { name = "rear", kind = "infantry", polygon = [[0, 15], [2, 15], [0, 17]], files = 3, stance = "hold", facing = -45, arrives = { when = "rout", watch = "van", delay = 4 } },
]
[[orders]]
regiment = ["van", "rear"]
when = { losses = 30 }
tick = 5
manoeuvre = "give_ground"
to = [[1, 2], [3, 4]]
facing = "south-west"
formation = "loose"
files = 6
stance = "hold"
queued = true
[[orders]]
regiment = "van"
when = { enemy_enters = [1, 2, 3, 4] }
manoeuvre = "charge"
target = "guard"
)");
  EXPECT_EQ(read.factions[1].team, "left");
  EXPECT_TRUE(read.factions[1].general);
  const std::vector<Regiment>& all = read.regiments;
  ASSERT_EQ(all.size(), 4);
  EXPECT_EQ(std::tuple(all[0].faction, all[0].formation, all[0].cells),
            std::tuple(0, Formation::line, block({{25, 0}, {2, 4}})));
  EXPECT_EQ(std::tuple(all[1].kind, all[1].facing, all[1].morale, shape_of(all[1].cells)),
            std::tuple(2, 0, 7, ".x./xxx"));
  EXPECT_EQ(std::tuple(all[2].formation, all[2].arrives->tick, shape_of(all[2].cells)),
            std::tuple(Formation::present, 9, "x../.x./..x"));
  EXPECT_EQ(std::tuple(all[3].files, all[3].stance, all[3].facing, shape_of(all[3].cells)),
            std::tuple(3, Stance::hold, -45, "xxx/xx./x.."));
  EXPECT_EQ(std::tuple(all[3].arrives->type, all[3].arrives->regiment, all[3].arrives->delay),
            std::tuple(Trigger::Type::rout, 1, 4));

  ASSERT_EQ(read.regiment_orders.size(), 3);
  const auto& [when, order] = read.regiment_orders[1];
  EXPECT_EQ(std::tuple(when.type, when.percent, when.tick), std::tuple(Trigger::Type::losses, 30, 5));
  EXPECT_EQ(std::tuple(order.regiment, order.manoeuvre, order.facing, order.formation, order.files, order.stance,
                       order.queued),
            std::tuple(3, Manoeuvre::give_ground, 225, Formation::loose, 6, Stance::hold, true));
  EXPECT_THAT(order.waypoints, testing::ElementsAre(Cell{1, 2}, Cell{3, 4}));
  EXPECT_EQ(read.regiment_orders[2].when.area.size, (Size{3, 4}));
  EXPECT_EQ(read.regiment_orders[2].order.target, 0);
}

TEST(RegimentFiles, EveryKeyOfTheGroundOfAKindAndOfVictoryArrives) {
  const Scenario read = parse_with_regiments(
      R"(armies = [{ kind = "boat", count = 4, area = [0, 0, 9, 9] }]
[kinds.boat]
morale = 1
charge = 2
sight = 3
bonus = { archer = 4 }
mover = { surface_costs = [{ surface = 1, cost = 5 }], default_cost = 0, max_slope = 6 }
[victory]
collapse = 7
losses = 8
)",
      R"(patches = [{ area = [1, 1, 2, 2], cost = 0, surface = 1, opacity = "clear" }, { area = [9, 0, 1, 1], elevation = 3 }]
hills = [{ centre = [15, 10], radius = 4, height = 8 }]
links = [{ from = [0, 0], to = [9, 9], cost = 77, one_way = true, surface = 1 }])");
  const UnitKind& boat = read.kinds.back();
  EXPECT_EQ(std::tuple(boat.morale, boat.charge, boat.sight, boat.bonus.at("archer")), std::tuple(1, 2, 3, 4));
  EXPECT_EQ(boat.mover, (Mover{.surface_costs = {{1, 5}}, .default_cost = kWall, .max_slope = 6}));
  EXPECT_EQ(std::tuple(read.victory.collapse, read.victory.losses), std::tuple(7, 8));
  EXPECT_EQ(cells_of_faction(after(0, read), 1), block({{1, 1}, {2, 2}}));
  EXPECT_EQ((read.opacity[{1, 1}]), Opacity::clear);
  EXPECT_EQ(std::tuple(read.elevation[{9, 0}], read.elevation[{15, 10}], read.elevation[{17, 10}]),
            std::tuple(3, 8, 4));
  const Link& link = read.links.at(0);
  EXPECT_EQ(std::tuple(link.to, link.cost, link.one_way, link.surface), std::tuple(Cell{9, 9}, 77U, true, 1));
}

TEST(RegimentFiles, EverySwitchOfTheRulesArrivesAndIsSaved) {
  for (const detail::RuleSwitch& setting : detail::kRuleSwitches) {
    for (const bool on : {false, true}) {
      const Scenario read =
          parse_scenario(std::string("[rules]\nversion = 2\n") + setting.key + (on ? " = true" : " = false") +
                             "\n[map]\nplain = [3, 3]\n[[factions]]\nname = 'a'\n[[factions]]\nname = 'b'\n",
                         "a.toml");
      EXPECT_EQ(Battle::restore(Device::cpu(), after(0, read).save()).scenario().rules.*setting.member, on)
          << setting.key;
    }
  }
}

TEST(RegimentFiles, AnErrorNamesItsLineAndItsCause) {
  const auto regiment = [](const std::string& keys) {
    return "regiments = [{ name = 'a', kind = 'archer', " + keys + " }]";
  };
  const auto order = [](const std::string& keys) { return "[[orders]]\nregiment = 'guard'\n" + keys; };
  for (const auto& [text, reason] : std::vector<std::pair<std::string, const char*>>{
           {regiment("count = 3"), "needs one of at, area, arc, polygon"},
           {regiment("at = [1, 1], count = 3"), "needs a facing"},
           {regiment("at = [30, 1], count = 3, facing = 0"), "30"},
           {regiment("at = [1, 1], count = 900, facing = 0"), "no room"},
           {regiment("area = [25, 0, 2, 4]"), "no room"},
           {regiment("area = [0, 0, 2, 2], count = 5"), "room for 4"},
           {regiment("area = [0, 0, 2, 2], formation = 'wedg'"), "did you mean \"wedge\""},
           {regiment("area = [0, 0, 2, 2], facing = 361"), "-360 to 360"},
           {regiment("area = [0, 0, 2, 2], file = 2"), "did you mean \"files\""},
           {regiment("area = [0, 0, 2, 2], arrives = { when = 'contact' }"), "cannot wait for itself"},
           {regiment("arc = { centre = [5, 5], radius = 2, depth = 3 }"), "depth"},
           {regiment("polygon = [[0, 0], [1, 1]]"), "corners"},
           {"regiments = [{ name = 'guard', kind = 'archer', area = [0, 0, 1, 1] }]", "two regiments are named"},
           {order("manoeuvre = 'hold'"), "lacks the key \"tick\""},
           {order("manoeuvre = 'hold'\nwhen = 'losses'"), "write when = { losses = ... }"},
           {order("tick = 0\nmanoeuvre = 'move'"), "move needs a waypoint"},
           {order("tick = 0\nmanoeuvre = 'charge'\ntarget = 'gaurd'"), "did you mean \"guard\""},
           {order("tick = 0\nmanoeuvre = 'charge'\ntarget = 'guard'"), "is a friend of regiment \"guard\""},
           {order("tick = 0\nmaneuver = 'hold'"), "did you mean \"manoeuvre\""},
           {order("tick = 0\nwatch = 'guard'\nmanoeuvre = 'hold'"), "watch names the regiment"},
           {order("when = { losses = 0 }\nmanoeuvre = 'hold'"), "1 to 100"},
           {order("when = { enters = [29, 0, 2, 2] }\nmanoeuvre = 'hold'"), "30"},
           {"control = 'player'\ngeneral = true", "a general needs"},
           {"[kinds.archer]\nbonus = { dragon = 5 }", "which is no kind"},
           {"[kinds.archer]\nsight = 0", "sight is 0"},
           {"[victory]\ncollapse = 101", "collapse is 101"}}) {
    EXPECT_THAT(refusal([&, more = text] { parse_with_regiments(more); }),
                testing::AllOf(testing::StartsWith("a.toml, line "), HasSubstr(reason)));
  }
}

}  // namespace
}  // namespace wf::test
