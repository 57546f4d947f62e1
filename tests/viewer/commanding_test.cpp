// A battle of regiments in the real window, with real input, at 1280 x 720 and at twice that.
#include "board.hpp"

namespace wf::test {
namespace {

constexpr Colour kOurs{0, 120, 80};
constexpr Colour kTheirs{120, 40, 160};
constexpr Colour kChosen{255, 200, 70};
constexpr Colour kPureWhite{255, 255, 255};

class Commanding : public OnDesktop, public testing::WithParamInterface<int> {
 protected:
  static constexpr int kZoom = 4;
  static constexpr Cell kFoot{40, 70};
  static constexpr Cell kHorse{110, 70};
  static constexpr Cell kEnemy{80, 20};
  enum RegimentIndex { kFootIndex, kHorseIndex, kEnemyIndex };

  void open_field(const std::string& more_rules = "") {
    write("field.toml", "rules = { version = 2" + more_rules + R"( }
map = { plain = [160, 100], hills = [{ centre = [135, 25], radius = 18, height = 9 }] }
[[factions]]
name = "green"
colour = "#007850"
control = "player"
regiments = [{ name = "foot", kind = "infantry", area = [25, 66, 30, 8], facing = "north" },
             { name = "horse", kind = "cavalry", area = [100, 66, 20, 8], facing = "north" }]
[[factions]]
name = "purple"
colour = "#7828a0"
regiments = [{ name = "bows", kind = "archer", area = [68, 17, 24, 6], facing = "south", stance = "hold" }]
)");
    set_dots_per_inch(96 * GetParam());
    open({"field.toml", "--view", "80,50,4", "--overlay", "none", "--record", "played.replay"});
    ASSERT_TRUE(shows(on(kFoot + Cell{-12, 2}), kOurs));
  }

  /// From pixels at 1280 x 720.
  static Cell scaled(Cell pixel) { return {pixel.x * GetParam(), pixel.y * GetParam()}; }
  static Cell on(Cell cell) { return scaled({640 + (cell.x - 80) * kZoom + 2, 360 + (cell.y - 50) * kZoom + 2}); }
  /// It stands behind the regiment.
  static Cell banner_of(Cell middle) { return on(middle) + scaled({0, middle == kEnemy ? -24 : 24}); }
  /// The row of five formations and three manoeuvres.
  static Cell card(int index) { return scaled({640 + 82 * index - 287, 670}); }
  static Area around(Cell pixel, int pixels) {
    return {pixel - scaled({pixels, pixels}), {2 * pixels * GetParam(), 2 * pixels * GetParam()}};
  }
  testing::AssertionResult has(Colour colour, Area part, bool wanted = true) {
    return eventually([&] { return (count_of(colour, part) > 3) == wanted; });
  }

  RegimentStatus regiment(int index) { return saved().regiments().at(index); }
  void choose(Cell middle) {
    click(banner_of(middle));
    ASSERT_TRUE(titled(", regiments"));
  }
  /// The timeline of a battle that has just begun spans 500 ticks.
  void seek_to_share(double share) {
    click(scaled({304 + static_cast<int>(share * 704), 30}));
    ASSERT_TRUE(eventually([&] { return std::abs(static_cast<double>(saved().tick()) - 500 * share) < 4; }));
    ASSERT_TRUE(eventually(
        [this] { return title().find("paused at tick " + std::to_string(saved().tick())) != std::string::npos; }));
  }
  void fight_to_the_end() {
    xdotool("key plus plus plus plus plus plus space");
    ASSERT_TRUE(eventually([this] { return title().find("green has won") != std::string::npos; }));
  }
};
INSTANTIATE_TEST_SUITE_P(AtScale, Commanding, testing::Values(1, 2), testing::PrintToStringParamName());

TEST_P(Commanding, ADraggedLineSetsThePlaceTheWidthAndTheFacing) {
  open_field();
  EXPECT_TRUE(shows(on(kHorse + Cell{-8, 2}), {0, 58, 38})) << "cavalry is darker";
  EXPECT_TRUE(has(kOurs, around(banner_of(kFoot), 8)));
  choose(kFoot);
  EXPECT_TRUE(has(kChosen, around(banner_of(kFoot), 14)));
  move_to(on({30, 20}));
  xdotool("mousedown 3");
  move_to(on({30, 60}));
  EXPECT_TRUE(has(kChosen, around(on({24, 25}), 6))) << "the back of the preview";
  keep_screenshot("line");
  xdotool("mouseup 3");
  EXPECT_TRUE(has(kChosen, around(on({33, 55}), 6))) << "the arrow of the order";

  seek_to_share(0.8);
  const RegimentStatus foot = regiment(kFootIndex);
  EXPECT_EQ(foot.facing, 90);
  EXPECT_EQ(foot.width, 40);
  EXPECT_LE(std::hypot(foot.middle.x - 27, foot.middle.y - 40), 2);
}

TEST_P(Commanding, WaypointsQueueAndCardsChooseTheFormationAndTheManoeuvre) {
  open_field();
  drag(on({20, 60}), on({125, 80}));
  ASSERT_TRUE(titled(", regiments"));
  click(card(2));
  EXPECT_TRUE(eventually([this] { return regiment(kHorseIndex).formation == Formation::square; }));
  EXPECT_EQ(regiment(kFootIndex).formation, Formation::square);
  click(on({80, 90}));
  ASSERT_TRUE(titled("tick 0"));

  choose(kHorse);
  key("c");
  click(card(6));
  click(on({140, 60}), 3);
  xdotool("keydown shift");
  click(on({140, 30}), 3);
  xdotool("keyup shift");
  const RegimentStatus horse = regiment(kHorseIndex);
  EXPECT_THAT(horse.waypoints, testing::ElementsAre(Cell{140, 60}, Cell{140, 30}));
  EXPECT_EQ(horse.formation, Formation::wedge);
  EXPECT_EQ(horse.manoeuvre, Manoeuvre::move);
  keep_screenshot("waypoints");
  key("x");
  EXPECT_THAT(regiment(kHorseIndex).waypoints, testing::IsEmpty());
}

TEST_P(Commanding, AGameEndsInASummaryAndReplaysToTheSameHash) {
  open_field();
  choose(kFoot);
  drag(on({20, 55}), on({60, 55}), 3);
  seek_to_share(0.2);
  seek_to_share(0.1);
  choose(kHorse);
  click(banner_of(kEnemy), 3);
  EXPECT_EQ(regiment(kHorseIndex).manoeuvre, Manoeuvre::charge);
  fight_to_the_end();
  EXPECT_TRUE(has(kChosen, around(scaled({470, 114}), 12))) << "the summary's heading";
  keep_screenshot("summary");
  key("Escape");
  EXPECT_TRUE(has(kChosen, around(scaled({470, 114}), 12), false));
  const Battle end = saved();
  EXPECT_GT(count_of(kPureWhite, around(on(end.regiments()[kEnemyIndex].middle), 60)), 600) << "the rout";
  keep_screenshot("rout");

  key("Prior");
  ASSERT_TRUE(eventually([this] { return title().find("paused at") != std::string::npos; }));
  const std::int64_t marked = saved().tick();
  EXPECT_LT(marked, end.tick());
  key("shift+n");
  EXPECT_TRUE(eventually([&] { return saved().tick() == marked - 1; }));
  close();
  const Json replayed = json({"replay", "played.replay"}, 0, WARFIELD_COMMAND);
  EXPECT_EQ(std::stoull(replayed.at("hash").get<std::string>(), nullptr, 16), end.hash());
}

TEST_P(Commanding, ARematchHasOtherLuckAndARestartTheSame) {
  open_field();
  choose(kHorse);
  click(on(kEnemy + Cell{-9, 0}), 3);
  fight_to_the_end();
  click(scaled({490, 160}));
  ASSERT_TRUE(titled("paused at tick 0"));
  EXPECT_EQ(saved().scenario().seed, 2);
  step(2);
  click(scaled({1118, 22}));
  ASSERT_TRUE(titled("paused at tick 0"));
  EXPECT_EQ(saved().scenario().seed, 2);
  close();
  EXPECT_EQ(json({"replay", "played.replay"}, 0, WARFIELD_COMMAND).at("winner"), "green");
  EXPECT_EQ(json({"replay", "played-2.replay"}, 0, WARFIELD_COMMAND).at("tick"), 2);
  EXPECT_FALSE(exists(at("played-3.replay")));
}

TEST_P(Commanding, KeysSwitchTheFogTheBannersAndTheProfiler) {
  open_field(", fog = true");
  const Area enemy_banner = around(banner_of(kEnemy), 8);
  EXPECT_TRUE(has(kTheirs, enemy_banner, false));
  EXPECT_LT(colour_at(on(kEnemy)).green, 90);
  keep_screenshot("fog");
  key("y");
  EXPECT_TRUE(has(kTheirs, enemy_banner));
  EXPECT_GT(colour_at(on({129, 19})).green, colour_at(on({141, 31})).green + 30) << "the hill's two sides";
  key("k");
  EXPECT_TRUE(has(kTheirs, enemy_banner, false));
  const Cell in_profiler = scaled({772, 190});
  EXPECT_GT(colour_at(in_profiler).green, 100);
  key("F3");
  EXPECT_TRUE(eventually([&] { return colour_at(in_profiler).green < 60; }));
  keep_screenshot("profiler");
}

}  // namespace
}  // namespace wf::test
