// The window itself: its flags, the camera, pausing and seeking, and different kinds of screen.
#include <set>

#include "board.hpp"
#include "png_pixels.hpp"
#include "warfield/maps.hpp"

namespace wf::test {
namespace {

using Watching = OnBoard;

std::ptrdiff_t count_like(const Grid<Colour>& pixels, Colour colour) {
  return std::ranges::count_if(pixels.values(), [colour](Colour pixel) { return alike(pixel, colour); });
}

TEST_F(Watching, AScreenshotShowsTheBattleThatHasNoWindow) {
  const Json shot = json({"--size", "300", "--units", "9000", "--ticks", "40", "--screenshot", "a.png"});
  Battle battle(Device::cpu(), skirmish(generate_map({300, 300}, 1), 9000));
  battle.run(40);
  EXPECT_EQ(shot.at("tick"), 40);
  EXPECT_EQ(std::stoull(shot.at("hash").get<std::string>(), nullptr, 16), battle.hash());
  const Grid<Colour> pixels = read_pixels(at("a.png"));
  EXPECT_EQ(pixels.size(), (Size{1280, 720}));
  for (const int faction : {0, 1}) EXPECT_GT(count_like(pixels, faction_colour(faction)), 2000);
}

TEST_F(Watching, EachOverlayAndEachKindLooksDifferent) {
  write(
      "kinds.toml",
      "map.size = [40, 40]\n[[factions]]\nname = 'a'\narmies = [{ kind = 'tank', count = 9, area = [0, 0, 20, 20] }]\n"
      "[[factions]]\nname = 'b'\narmies = [{ kind = 'turret', count = 2, area = [20, 20, 20, 20] }]");
  std::set<std::string> looks;
  for (const char* overlay :
       {"none", "terrain", "territory", "influence", "balance", "costs", "distance", "flow", "front", "forecast"}) {
    json({"kinds.toml", "--ticks", "20", "--overlay", overlay, "--screenshot", "a.png"});
    const Grid<Colour> pixels = read_pixels(at("a.png"));
    std::string map;
    for (int y = 100; y < 700; ++y) map.append(reinterpret_cast<const char*>(&pixels[{320, y}]), 600 * sizeof(Colour));
    EXPECT_TRUE(looks.insert(map).second) << overlay;
  }

  json({"board.toml", "--screenshot", "a.png"});
  const Grid<Colour> pixels = read_pixels(at("a.png"));
  for (int kind = 0; kind < 4; ++kind) {
    std::string shape;
    for (int i = 0; i < 29 * 29; ++i)
      shape += alike(pixels[card(kind) + Cell{i % 29 - 14, i / 29 - 14}], faction_colour(0)) ? '#' : '.';
    EXPECT_TRUE(looks.insert(shape).second) << kind;
  }
}

TEST_F(Watching, FramesAreTimedWhileTheBattleRuns) {
  const Json timed = json({"--size", "128", "--units", "500", "--frames", "30", "--ticks", "5"});
  EXPECT_EQ(timed.at("frames"), 30);
  EXPECT_GT(timed.at("seconds").at("frame"), 0);
  EXPECT_GT(timed.at("tick"), 5);
}

TEST_F(Watching, TheWheelZoomsAndDragsPanAndTheMinimapJumps) {
  open_board();
  const Colour red = faction_colour(0);
  drag({700, 300}, {780, 340}, 3);
  const Cell moved = on(kInfantryCell) + Cell{80, 40};
  EXPECT_TRUE(shows(moved, red));
  EXPECT_TRUE(shows(moved + Cell{30, 0}, kGround));
  move_to(moved);
  xdotool("click --repeat 4 4");
  EXPECT_TRUE(shows(moved + Cell{30, 0}, red));

  // The minimap is 228 pixels wide, and ends 18 from the window's corner.
  click({1262 - 228 + 228 * 29 / 32, 702 - 114 + 114 * 11 / 16});
  EXPECT_TRUE(shows({640, 360}, faction_colour(1)));
  key("Home");
  EXPECT_TRUE(shows({640, 70}, kBeyondTheMap));
}

TEST_F(Watching, TimeStopsStepsAndRunsAndAKeyShowsTheControls) {
  open_board();
  EXPECT_TRUE(titled("paused at tick 0"));
  step(2);
  key("space");
  EXPECT_TRUE(titled("running"));
  EXPECT_TRUE(eventually([this] { return saved().tick() > 6; }));
  click({40, 22});
  EXPECT_TRUE(eventually([this] { return title().find("paused") != std::string::npos; }));
  EXPECT_TRUE(titled("paused at tick " + std::to_string(saved().tick())));

  key("h");
  EXPECT_TRUE(shows({404, 360}, {35, 38, 44}));
  key("Escape");
  EXPECT_TRUE(shows({404, 370}, kGround));
}

TEST_F(Watching, AUnitGlidesBetweenItsCells) {
  open_board({"--speed", "0"});
  click(on(kInfantryCell));
  click(on({9, 5}));
  xdotool("key minus minus space");
  // A stationary unit never covers its cell's edge, so a red pixel there shows a unit between cells.
  EXPECT_TRUE(eventually([this] {
    for (int x = 1; x < 9; ++x) {
      if (alike(colour_at(on({x, 5}) + Cell{kZoom / 2, 8}), faction_colour(0))) return true;
    }
    return false;
  }));
}

TEST_F(Watching, TheSliderSeeksInAReplay) {
  Battle battle(Device::cpu(), skirmish(generate_map({64, 64}, 1), 300));
  battle.record();
  battle.run(100);
  battle.save_replay(at("a.replay"));
  open({"a.replay", "--speed", "0"});
  click({1005, 22});
  EXPECT_TRUE(titled("paused at tick 100"));
  EXPECT_EQ(saved().hash(), battle.hash());
  click({302, 22});
  EXPECT_TRUE(titled("paused at tick 0"));
}

TEST_F(Watching, ResizingKeepsTheMiddleAndMinimisingKeepsTheBattleGoing) {
  open_board();
  xdotool("windowsize " + window_id() + " 1500 900");
  const Cell infantry = on(kInfantryCell) + Cell{110, 90};
  EXPECT_TRUE(shows(infantry, faction_colour(0)));
  click(infantry);
  EXPECT_TRUE(titled(", unit"));
  xdotool("windowsize " + window_id() + " 9 7 sleep 0.2 windowsize " + window_id() + " 1500 900");

  key("space");
  ASSERT_TRUE(titled("running, unit"));
  const std::int64_t before = saved().tick();
  set_minimised(true);
  xdotool("sleep 0.5");
  set_minimised(false);
  EXPECT_TRUE(shows(infantry, faction_colour(0)));
  EXPECT_GT(close().at("tick"), before);
}

TEST_F(Watching, OnAHighDpiScreenEverythingIsLarger) {
  set_dots_per_inch(192);
  open({"board.toml", "--window", "800x500", "--view", "1.5,5.5,40", "--overlay", "none"});
  EXPECT_EQ(window_size(), (Size{1600, 1000}));
  EXPECT_TRUE(shows({800 + 22, 500}, faction_colour(0)));
  EXPECT_TRUE(shows({800, 84}, kPanel));
  click({800, 500});
  click({800 + 2 * 80, 500});
  step(4);
  EXPECT_EQ(saved().unit(1)->cell, (Cell{3, 5}));
}

TEST_F(Watching, WithoutADisplayOrANewEnoughOpenGlItPointsToTheBattleCommand) {
  ::setenv("MESA_GL_VERSION_OVERRIDE", "2.1", 1);
  EXPECT_THAT(complaint({"board.toml", "--frames", "1"}, 3),
              testing::AllOf(HasSubstr("OpenGL 3.3"), HasSubstr("warfield battle")));
  ::unsetenv("MESA_GL_VERSION_OVERRIDE");
  EXPECT_THAT(complaint({"none.toml"}), HasSubstr("none.toml: cannot be opened"));
  EXPECT_THAT(complaint({"board.toml", "--faction", "green"}), HasSubstr("\"green\""));
  EXPECT_THAT(complaint({"--overlay", "x"}), HasSubstr("territory"));
  ::unsetenv("DISPLAY");
  EXPECT_THAT(complaint({"board.toml"}, 3), testing::AllOf(HasSubstr("no display"), HasSubstr("warfield battle")));
}

}  // namespace
}  // namespace wf::test
