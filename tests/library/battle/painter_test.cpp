#include "warfield/painter.hpp"

#include <set>

#include "positions.hpp"
#include "tests/library/c_api.hpp"
#include "warfield/picture.hpp"

namespace wf::test {
namespace {

constexpr const char* kTwoLines = R"(
rules = { version = 2, fog = true }
map = { plain = [120, 60], hills = [{ centre = [60, 10], radius = 9, height = 9 }] }
[kinds.archer]
shade = 50
[[factions]]
name = "Röd"
colour = "#C02"
control = "player"
regiments = [{ name = "foot", kind = "infantry", area = [10, 20, 6, 30] }, { name = "bows", kind = "archer", area = [2, 20, 4, 30] }]
[[factions]]
name = "blue"
control = "player"
regiments = [{ name = "horse", kind = "cavalry", area = [100, 20, 6, 30] }]
)";

class Painters : public OnEachDevice {
 protected:
  [[nodiscard]] Battle two_lines() const { return {device(), parse_scenario(kTwoLines, "lines")}; }
  static Grid<Colour> painted(const Battle& battle, const PictureOptions& options) {
    return BattlePainter(battle, options).paint(battle);
  }
  static int lightness(Colour colour) { return colour.red + colour.green + colour.blue; }
};
WARFIELD_ON_EACH_DEVICE(Painters);

TEST_P(Painters, TellKindsApartFromAfarInTheScenariosColours) {
  const Battle battle = Battle::restore(device(), two_lines().save());
  for (const int stride : {1, 2}) {
    const Grid<Colour> pixels = painted(battle, {.overlay = Overlay::none, .size = Size{120 / stride, 0}});
    const auto at = [&](int x) { return pixels[{x / stride, 30 / stride}]; };
    EXPECT_EQ(at(12), (Colour{0xcc, 0, 0x22}));
    EXPECT_NEAR(at(3).green, 127, 1);
    EXPECT_LT(lightness(at(102)), lightness(faction_colour(1)) * 6 / 10);
  }
}

TEST_P(Painters, FitAnAreaIntoASize) {
  const Battle battle = two_lines();
  const Area area{{8, 18}, {20, 10}};
  EXPECT_EQ(painted(battle, {.area = area, .size = Size{200, 0}}).size(), (Size{200, 100}));
  EXPECT_EQ(painted(battle, {.area = area, .size = Size{0, 50}}).size(), (Size{100, 50}));
  EXPECT_EQ(painted(battle, {.size = Size{1, 1}, .banners = true, .caption = true}).size(), (Size{1, 1}));
  const Grid<Colour> boxed = painted(battle, {.area = area, .size = Size{200, 300}});
  EXPECT_LT(lightness(boxed[{25, 99}]), 100);
  EXPECT_GT(lightness(boxed[{5, 100}]), 400);
  EXPECT_EQ((boxed[{25, 125}]), (Colour{0xcc, 0, 0x22}));

  EXPECT_THAT(refusal([&] { painted(battle, {.area = Area{{100, 0}, {21, 5}}}); }), HasSubstr("runs off the map"));
  EXPECT_THAT(refusal([&] { painted(battle, {.size = Size{9000, 5}}); }), HasSubstr("1 to 8192"));
  EXPECT_THAT(refusal([&] { painted(battle, {.faction = 2}); }), HasSubstr("0 to 1"));
  EXPECT_THAT(refusal([&] { painted(battle, {.overlay = Overlay::potential}); }), HasSubstr("needs a unit"));
  const Battle other(device(), position("i.P"));
  EXPECT_THAT(refusal([&] { painted(other, {.fog = true}); }), HasSubstr("no fog"));
  EXPECT_THAT(refusal([&] { BattlePainter(battle).observe(other); }), HasSubstr("another map"));
}

TEST_P(Painters, ShowOnlyWhatOneFactionSeesThroughItsFog) {
  const Battle battle = two_lines();
  const SampleGrid row{{{0, 30}, {120, 1}}};
  EXPECT_EQ((battle.sample(Sample::visibility, kRed, row)[{20, 0}]), kCellInView);
  EXPECT_EQ((battle.sample(Sample::visibility, kRed, row)[{102, 0}]), kUnexploredCell);
  Scenario moved = parse_scenario(kTwoLines, "lines");
  moved.regiments[2].cells = deploy(moved.map, Area{{90, 5}, {6, 30}});
  const Battle elsewhere(device(), moved);
  for (const int width : {120, 960}) {
    for (const Overlay overlay : {Overlay::territory, Overlay::balance, Overlay::front}) {
      PictureOptions options{.overlay = overlay, .fog = true, .size = Size{width, 0}, .banners = true};
      EXPECT_TRUE(painted(battle, options) == painted(elsewhere, options));
      options.faction = kBlue;
      EXPECT_FALSE(painted(battle, options) == painted(elsewhere, options));
    }
  }
}

TEST_P(Painters, LightAHillFromTheTopLeft) {
  const Grid<Colour> pixels = painted(two_lines(), {.size = Size{120, 0}});
  EXPECT_GT(lightness(pixels[{57, 7}]), lightness(pixels[{63, 13}]) + 100);
}

TEST_P(Painters, MarkWhereUnitsFellAndMakeThoseWhoFleeWhite) {
  Scenario scenario = position("t..P....P/.........");
  scenario.kinds[kTank].range = 3;
  Battle battle(device(), scenario);
  const PictureOptions options{.overlay = Overlay::none, .size = Size{9, 0}};
  BattlePainter painter(battle, options);
  const Battle start = battle.clone();
  for (; battle.unit_at({3, 0}); painter.observe(battle)) battle.run();
  battle.run(20);
  EXPECT_LT(lightness(painter.paint(battle)[{3, 0}]), lightness(painted(battle, options)[{3, 0}]) - 60);
  EXPECT_TRUE(painter.paint(start) == painted(start, options));

  scenario = position("..........i...G", Stance::hold);
  scenario.kinds[kGunner].damage = 0;
  placed(scenario, {10, 0}).health = 5;
  Battle flight(device(), scenario);
  flight.run(2);
  const Unit runner = flight.units().front();
  ASSERT_EQ(runner.activity, Activity::fleeing);
  EXPECT_GT(lightness(painted(flight, {.size = Size{15, 0}})[runner.cell]), 700);
}

TEST_P(Painters, ChangeNoTickAndShowEachOverlayBannersOrdersAndTheCaption) {
  Battle battle = two_lines();
  Battle plain = two_lines();
  for (Battle* each : {&battle, &plain}) each->order({kRed, MoveGroup{.units = {0}, .to = Cell{40, 40}}});
  std::set<std::string> looks;
  const auto is_new = [&](PictureOptions options) {
    options.size = {360, 0};
    return looks.insert(encode_png(painted(battle, options))).second;
  };
  for (Battle* each : {&battle, &plain}) each->run(2);
  for (std::size_t overlay = 0; overlay < kOverlayNames.size(); ++overlay) {
    const bool is_empty = static_cast<Overlay>(overlay) == Overlay::front;
    EXPECT_EQ(is_new({.overlay = static_cast<Overlay>(overlay), .unit = 0}), !is_empty) << kOverlayNames[overlay];
  }
  EXPECT_TRUE(is_new({.caption = true}));
  EXPECT_TRUE(is_new({.banners = true}));
  for (Battle* each : {&battle, &plain}) {
    each->order(kRed, {.regiment = 1, .manoeuvre = Manoeuvre::move, .waypoints = {{30, 10}}});
    each->order(kRed, {.regiment = 1, .manoeuvre = Manoeuvre::move, .waypoints = {{50, 30}}, .queued = true});
  }
  EXPECT_THAT(battle.regiments()[1].waypoints, testing::ElementsAre(Cell{30, 10}, Cell{50, 30}));
  EXPECT_TRUE(is_new({.banners = true}));
  for (Battle* each : {&battle, &plain}) each->run(10);
  EXPECT_EQ(battle.hash(), plain.hash());
}

TEST(Colours, AreReadAsPeopleTypeThem) {
  for (const char* text : {"#11aaFF", "11AAff", "#1af"}) EXPECT_EQ(parse_colour(text), (Colour{0x11, 0xaa, 0xff}));
  for (const char* text : {"", "#", "red", "#12345", "#-12345", "#11aaff00"})
    EXPECT_THAT(refusal([&] { parse_colour(text); }), HasSubstr("hexadecimal")) << text;
}

using CPictures = c_api::CApi;

TEST_F(CPictures, EqualThoseOfCppAndMakeAFilm) {
  using namespace c_api;
  const Battle battle(Device::cpu(), load_scenario(write("a.toml", kTwoLines)));
  const auto c_battle = made(wf_battle_destroy, wf_battle_open, c_device.get(), at("a.toml").c_str());
  const wf_picture_options options{WF_OVERLAY_INFLUENCE, 1, 0, {{60, 0}, {60, 60}}, {300, 0}, true, true, true, {}};
  const auto painter = made(wf_painter_destroy, wf_painter_create, c_battle.get(), &options);
  wf_size size{};
  ok(wf_painter_size(painter.get(), &size));
  Grid<Colour> pixels({size.width, size.height});
  auto* const bytes = reinterpret_cast<std::uint8_t*>(pixels.values().data());
  ok(wf_painter_observe(painter.get(), c_battle.get()));
  EXPECT_EQ(wf_painter_paint(painter.get(), c_battle.get(), bytes, 5), WF_NO_ROOM);
  ok(wf_painter_paint(painter.get(), c_battle.get(), bytes, pixels.values().size_bytes()));
  EXPECT_TRUE(
      pixels ==
      BattlePainter(battle, {Overlay::influence, 1, {}, true, Area{{60, 0}, {60, 60}}, Size{300, 0}, true, true})
          .paint(battle));
  expect_reserved_is_checked<wf_picture_options>("wf_picture_options", [&](const wf_picture_options* given) {
    wf_painter* other = nullptr;
    const wf_status status = wf_painter_create(c_battle.get(), given, &other);
    wf_painter_destroy(other);
    return status;
  });

  const auto film = made(wf_film_destroy, wf_film_create, at("a.png").c_str(), 30);
  ok(wf_film_add(film.get(), bytes, size));
  EXPECT_EQ(wf_film_add(film.get(), bytes, {1, 1}), WF_BAD_INPUT);
  ok(wf_film_finish(film.get()));
  EXPECT_EQ(contents_of(at("a-00000.png")), encode_png(pixels));

  std::size_t count = 9;
  ok(wf_battle_waypoints(c_battle.get(), 2, nullptr, 0, &count));
  EXPECT_EQ(count, 0);
  EXPECT_EQ(wf_battle_waypoints(c_battle.get(), 3, nullptr, 0, &count), WF_BAD_INPUT);
}

TEST(Picture, AgentsHaveTheirSizesAndPositionsMustBeOnTheMap) {
  Picture picture(Grid<Cost>({9, 9}, kOpenGround));
  const Picture bare = picture;
  const auto colour_at = [](const Picture& it, Cell cell) { return it.pixels()[it.pixel_of(cell)]; };
  picture.draw_agents(std::vector<Agent>{{.position = {4.5F, 4.5F}, .radius = 2.4F, .team = 9}});
  EXPECT_EQ(colour_at(picture, {6, 4}), faction_colour(1));
  EXPECT_EQ(colour_at(picture, {6, 6}), colour_at(bare, {6, 6}));
  picture.draw_track(std::vector<Vec2>{{0, 0}, {9, 9}}, 0);
  EXPECT_NE(colour_at(picture, {7, 7}), colour_at(bare, {7, 7}));
  const auto refused = [](const char* cause) { return testing::ThrowsMessage<Error>(testing::HasSubstr(cause)); };
  EXPECT_THAT(([&] { picture.draw_track(std::vector<Vec2>{{1, 1}, {-1, 2}}, 0); }), refused("off the map"));
  EXPECT_THAT([&] { picture.draw_agents(std::vector<Agent>{{.radius = 1e30F}}); }, refused("the radius is"));
}

}  // namespace
}  // namespace wf::test
