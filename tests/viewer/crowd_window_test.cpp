// A crowd in the real window, with real mouse events.
#include "board.hpp"
#include "png_pixels.hpp"
#include "scenes/routed_crowd.hpp"

namespace wf::test {
namespace {

using Crowding = OnBoard;

TEST_F(Crowding, AScreenshotShowsTheSceneThatHasNoWindow) {
  const Json shot = json({"--scene", "two-way-door", "--seed", "3", "--ticks", "40", "--screenshot", "a.png"});
  scenes::RoutedCrowd routed(Device::cpu(), {scenes::crowd_scene("two-way-door", 3)});
  for (int step = 0; step < 40; ++step) routed.step();
  EXPECT_EQ(shot.at("tick"), 40);
  EXPECT_EQ(std::stoull(shot.at("hash").get<std::string>(), nullptr, 16), routed.crowd().hash());
  const Grid<Colour> pixels = read_pixels(at("a.png"));
  for (const int team : {0, 1})
    EXPECT_GT(std::ranges::count(pixels.values(), faction_colour(team)), 300 * 10) << "pixels for each agent";

  EXPECT_THAT(complaint({"--scene", "door", "--record", "a.replay"}), HasSubstr("excludes"));
  EXPECT_THAT(complaint({"--avoid-jams"}), HasSubstr("a map and --agents, or --scene"));
}

TEST_F(Crowding, AClickSetsAGoalAndABrushBuildsAWall) {
  std::string rows;
  for (int y = 0; y < 8; ++y) rows += "................\n";
  write("open.txt", rows);
  write("agents.csv", "x,y,goal_x,goal_y,team,speed\n1.5,2.5,,,0,0.3\n1.5,5.5,,,1,0.3\n");
  open_as_given({"--map", "open.txt", "--agents", "agents.csv", "--view", "8,4,40", "--speed", "300"});
  // An agent stops anywhere in its goal's cell.
  const auto stands_on = [&](Cell cell, int team) {
    return eventually([&] {
      for (int spot = 0; spot < 25; ++spot) {
        if (alike(colour_at(on(cell) + Cell{spot % 5 * 8 - 16, spot / 5 * 8 - 16}), faction_colour(team))) return true;
      }
      return false;
    });
  };
  ASSERT_TRUE(stands_on({1, 2}, 0));

  key("b");
  ASSERT_TRUE(titled(", walls"));
  drag(on({6, 0}), on({6, 6}));
  EXPECT_TRUE(shows(on({6, 2}), {84, 80, 88}));
  key("Escape");
  ASSERT_TRUE(titled("running"));

  drag(on({0, 1}), on({3, 3}));
  ASSERT_TRUE(titled(", group"));
  click(on({12, 2}));
  EXPECT_TRUE(stands_on({12, 2}, 0));
  EXPECT_TRUE(stands_on({1, 5}, 1));

  xdotool("key f F5 g 3 space r");  // The keys of a battle do no harm.
  EXPECT_TRUE(titled("paused at step 0"));
  EXPECT_TRUE(stands_on({1, 2}, 0));
  EXPECT_EQ(close().at("tick"), 0);
}

}  // namespace
}  // namespace wf::test
