#include "warfield/picture.hpp"

#include <vector>

#include "png_pixels.hpp"
#include "support.hpp"

namespace wf::test {
namespace {

using Pictures = WithScratch;

Colour colour_at(const Picture& picture, Cell cell) { return picture.pixels()[picture.pixel_of(cell)]; }
Picture open_map(Size size) { return Picture(Grid<Cost>(size, kOpenGround)); }

TEST_F(Pictures, SmallMapsAreEnlargedAndHugeOnesReduced) {
  EXPECT_EQ(open_map({1, 1}).pixels().size(), (Size{32, 32}));
  EXPECT_EQ(open_map({512, 10}).pixels().size(), (Size{1536, 30}));
  EXPECT_EQ(open_map({10, 2048}).pixels().size(), (Size{10, 2048}));
  const Picture huge = open_map({kMaxSide, 9});
  EXPECT_EQ(huge.pixels().size(), (Size{2048, 2}));
  EXPECT_EQ(huge.pixel_of({kMaxSide - 1, 8}), (Cell{2047, 1}));
}

TEST_F(Pictures, WallsAreDarkUnlessShallowsMakeThemWater) {
  const Picture picture(grid_of({9, 1}, {1, 1, 0, 1, 5, 0, 5, 1, 4}));
  EXPECT_GT(brightness(colour_at(picture, {0, 0})), 180);
  EXPECT_LT(brightness(colour_at(picture, {2, 0})), 120);
  EXPECT_LT(blueness(colour_at(picture, {2, 0})), 15);
  EXPECT_GT(blueness(colour_at(picture, {5, 0})), 30);
  const Colour wood = colour_at(picture, {8, 0});
  EXPECT_GT(wood.green, std::max(wood.red, wood.blue) + 15);
}

TEST_F(Pictures, HigherCostsAreDarker) {
  const Picture picture(grid_of({5, 1}, {1, 5, 40, 900, 65535}));
  for (int x = 1; x < 5; ++x)
    EXPECT_LT(brightness(colour_at(picture, {x, 0})), brightness(colour_at(picture, {x - 1, 0})));
}

TEST_F(Pictures, ThreatIsRedAndFadesAndALureIsBlue) {
  const Picture bare = open_map({6, 1});
  Picture picture = bare;
  picture.draw_influence(grid_of<Influence>({6, 1}, {100, 60, 20, 1, 0, -100}));
  EXPECT_GT(redness(colour_at(picture, {0, 0})), 150);
  for (int x = 1; x < 5; ++x) EXPECT_LT(redness(colour_at(picture, {x, 0})), redness(colour_at(picture, {x - 1, 0})));
  EXPECT_EQ(colour_at(picture, {4, 0}), colour_at(bare, {4, 0}));
  EXPECT_GT(blueness(colour_at(picture, {5, 0})), 100);
}

TEST_F(Pictures, AFlowFieldHasArrowsThatPointItsWayAndAMarkedGoal) {
  const Picture bare = open_map({3, 1});
  Picture picture = bare;
  picture.draw_flow(grid_of<Distance>({3, 1}, {140, 0, -1}), grid_of<Direction>({3, 1}, {0, kArrived, kNoDirection}));
  const auto near_arrow = [&](Cell offset) { return brightness(picture.pixels()[picture.pixel_of({0, 0}) + offset]); };
  EXPECT_LT(near_arrow({0, 0}), 100);
  EXPECT_LT(near_arrow({5, 2}), 100);  // A barb, at the east end only.
  EXPECT_GT(near_arrow({-5, 2}), 130);
  EXPECT_LT(blueness(colour_at(picture, {1, 0})), -150);
  EXPECT_EQ(colour_at(picture, {2, 0}), colour_at(bare, {2, 0}));
}

TEST_F(Pictures, APathRunsBetweenItsMarks) {
  const Picture bare = open_map({3, 2});
  Picture picture = bare;
  picture.draw_path({0, 0}, {2, 0}, std::vector<Cell>{{0, 0}, {1, 1}, {2, 0}});
  EXPECT_EQ(colour_at(picture, {0, 0}), (Colour{255, 255, 255}));
  EXPECT_GT(blueness(colour_at(picture, {1, 1})), 80);
  EXPECT_LT(blueness(colour_at(picture, {2, 0})), -150);
  EXPECT_EQ(colour_at(picture, {1, 0}), colour_at(bare, {1, 0}));
}

TEST_F(Pictures, UnitsAndTerritoryHaveTheirFactionsColoursAndFightersGlow) {
  const Picture bare = open_map({400, 1});
  Picture picture = bare;
  Grid<std::uint8_t> territory({400, 1}, kNobody);
  territory[{100, 0}] = 1;
  std::vector<Unit> units{{.faction = 0, .cell = {200, 0}, .fighting = true}};
  for (int faction = 0; faction < kMaxFactions; ++faction) units.push_back({.faction = faction, .cell = {faction, 0}});
  units.push_back({.faction = 1, .cell = {350, 0}, .activity = Activity::fleeing});
  picture.draw_territory(territory);
  picture.draw_units(units);

  for (int faction = 0; faction < kMaxFactions; ++faction) {
    EXPECT_EQ(colour_at(picture, {faction, 0}), faction_colour(faction));
    for (int other = 0; other < faction; ++other) EXPECT_NE(faction_colour(other), faction_colour(faction));
  }
  EXPECT_GT(redness(faction_colour(0)), 100);
  EXPECT_GT(blueness(faction_colour(1)), 100);
  EXPECT_GT(blueness(colour_at(picture, {100, 0})), blueness(colour_at(bare, {100, 0})) + 20);
  EXPECT_GT(brightness(colour_at(picture, {200, 0})), brightness(faction_colour(0)) + 20);
  EXPECT_EQ(colour_at(picture, {300, 0}), colour_at(bare, {300, 0}));
  EXPECT_GT(brightness(colour_at(picture, {350, 0})), brightness(faction_colour(1)) + 50);
  EXPECT_GT(blueness(colour_at(picture, {350, 0})), 40);
}

TEST_F(Pictures, RefusesWhatIsNotOnItsMap) {
  Picture picture = open_map({3, 2});
  EXPECT_THAT(refusal([&] {
                picture.draw_influence(Grid<Influence>({2, 3}));
              }),
              HasSubstr("2 x 3 cells, but the picture's map is 3 x 2"));
  EXPECT_THAT(refusal([&] { picture.draw_path({0, 0}, {3, 0}, {}); }), HasSubstr("(3, 0) is off the map"));
  EXPECT_THAT(refusal([&] { picture.draw_units(std::vector<Unit>{{.faction = 8, .cell = {}}}); }),
              HasSubstr("faction is 8"));
}

TEST_F(Pictures, TheFileHoldsThePixels) {
  const Picture picture(generate_map({40, 9}, 1));
  picture.save(at("a.png"));
  EXPECT_EQ(read_pixels(at("a.png")), picture.pixels());
}

TEST_F(Pictures, PlateausDifferBesideADeepBorderEvenUnseen) {
  const Grid<Cost> map = grid_of({12, 1}, {0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1});
  Grid<Elevation> elevation(map.size(), 0);
  for (int x = 3; x < 12; ++x) elevation[{x, 0}] = static_cast<Elevation>(1000 + x / 3);
  Picture picture(map);
  picture.draw_elevation(elevation, map);
  picture.draw_sight(Grid<Influence>(map.size(), 0));
  for (const int x : {4, 7})
    EXPECT_GT(brightness(colour_at(picture, {x + 3, 0})), brightness(colour_at(picture, {x, 0})) + 10) << x;
}

TEST(Picture, GivesNeighbouringZonesDifferentColours) {
  // Zones 0 and 12 would share a hue by their numbers alone.
  const std::vector<Choke> chokes{{.zones = {0, 12}, .ends = {{{12, 0}, {12, 0}}}, .middle = {12, 0}}};
  Grid<ZoneId> labels({20, 1}, 0);
  labels[{19, 0}] = 12;
  Picture picture(Grid<Cost>(labels.size(), kOpenGround));
  picture.draw_zones(labels, chokes);
  picture.draw_chokes(chokes);
  const auto colour_at = [&](int x) { return picture.pixels()[picture.pixel_of({x, 0})]; };
  EXPECT_GT(std::abs(colour_at(0).green - colour_at(19).green), 30);
  EXPECT_GT(colour_at(12).red, 4 * colour_at(12).green);
  EXPECT_THROW(zone_colours(12, chokes), Error);
}

}  // namespace
}  // namespace wf::test
