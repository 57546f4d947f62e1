// `path` and `scen`.
#include <cmath>
#include <cstdlib>

#include "png_pixels.hpp"
#include "program.hpp"

namespace wf::test {
namespace {

class Paths : public WithProgram {
 protected:
  /// Crosses a field of 41 x 25 cells along row 12. A turret of reach 8 stands at (20, 10), and 3 cells north of it
  /// there is a wall across the whole field.
  Json past_turret(const std::string& weight) {
    std::string rows;
    for (int y = 0; y < 25; ++y) rows += std::string(41, y == 7 ? '#' : '.') + "\n";
    write("field.txt", rows);
    write("turret.csv", "x,y,strength,reach\n20,10,80,8\n");
    return json({"path", "field.txt", "--from", "0,12", "--to", "40,12", "--sources", "turret.csv", "--weight", weight,
                 "--png", "path.png"});
  }
};

TEST_F(Paths, AtWeightZeroAPathRunsStraightPastATurret) {
  const Json path = past_turret("0");
  EXPECT_EQ(path.at("status"), "found");
  EXPECT_EQ(path.at("cost"), 40);
  ASSERT_EQ(path.at("cells").size(), 41);
  for (std::size_t x = 0; x <= 40; ++x) EXPECT_EQ(path.at("cells").at(x), Json({x, 12}));
}

TEST_F(Paths, AWeightedPathGoesRoundATurretsRange) {
  const Json path = past_turret("1");
  EXPECT_EQ(path.at("cells").back(), Json({40, 12}));
  EXPECT_NEAR(path.at("cost").get<double>(), 28 + 12 * 99.0 / 70, 1e-9);  // Six rows down and six back up.
  for (const Json& cell : path.at("cells")) {
    EXPECT_GT(std::hypot(cell.at(0).get<int>() - 20, cell.at(1).get<int>() - 10), 7.3) << cell;
  }
}

TEST_F(Paths, ThePictureShowsTheThreatInRedFadingAndStoppedByWalls) {
  past_turret("1");
  const Grid<Colour> pixels = read_pixels(at("path.png"));
  const int zoom = pixels.width() / 41;
  const auto colour = [&](int x, int y) { return pixels[{x * zoom + zoom / 2, y * zoom + zoom / 2}]; };
  EXPECT_GT(redness(colour(20, 10)), 150);
  for (int x = 21; x <= 28; ++x) EXPECT_LT(redness(colour(x, 10)), redness(colour(x - 1, 10))) << x;
  EXPECT_GT(redness(colour(20, 14)), 80);
  EXPECT_LT(redness(colour(20, 6)), 25);    // As near, but behind the wall.
  EXPECT_GT(blueness(colour(20, 18)), 80);  // The path.
}

TEST_F(Paths, NoPathIsStatus1WithTheReason) {
  write("a.txt", "..#.\n");
  for (const auto& [from, to, status] :
       {std::tuple{"0,0", "3,0", "unreachable"}, {"2,0", "0,0", "start_blocked"}, {"0,0", "2,0", "goal_blocked"}}) {
    const Json path = json({"path", "a.txt", "--from", from, "--to", to, "--png", "a.png"}, 1);
    EXPECT_EQ(path.at("status"), status);
    EXPECT_TRUE(path.at("cost").is_null());
    EXPECT_EQ(path.at("cells"), Json::array());
  }
  EXPECT_THAT(complaint({"path", "a.txt", "--from", "4,0", "--to", "0,0"}), HasSubstr("--from (4, 0) is off the map"));
}

class Scen : public WithProgram {
 protected:
  void write_queries(const std::string& first_length) {
    write("a.map", "type octile\nheight 1\nwidth 5\nmap\n...@.\n");
    write("a.scen", "version 1\n0 far/away/a.map 5 1 0 0 2 0 " + first_length +
                        "\n0 a.map 5 1 0 0 4 0 0\n0 a.map 5 1 3 0 0 0 3\n");
  }
};

TEST_F(Scen, CountsMatchesAndSkipsQueriesOnWalls) {
  write_queries("2.00");
  const Json result = json({"scen", "a.scen", "--out", "rows.csv"});
  EXPECT_EQ(result.at("queries"), 3);
  EXPECT_EQ(result.at("matched"), 2);
  EXPECT_EQ(result.at("mismatched"), 0);
  EXPECT_EQ(result.at("skipped"), 1);
  EXPECT_TRUE(result.at("seconds").at("search").is_number());
  EXPECT_TRUE(result.at("seconds").at("prepare").is_number());
  EXPECT_EQ(contents_of(at("rows.csv")), "row,status,cost\n1,found,2\n2,unreachable,\n3,start_blocked,\n");
}

TEST_F(Scen, AMismatchIsStatus1UnlessThereIsAThreat) {
  write_queries("2.01");
  EXPECT_EQ(json({"scen", "a.scen"}, 1).at("mismatched"), 1);
  EXPECT_THAT(run({"scen", "a.scen"}).out, HasSubstr("row 1: 2.000, but the file has 2.01"));

  write("s.csv", "x,y,strength,reach\n1,0,10,0\n");
  const Json result = json({"scen", "a.scen", "--sources", "s.csv", "--out", "rows.csv"});
  EXPECT_EQ(result.at("matched"), 0);
  EXPECT_EQ(result.at("mismatched"), 0);
  EXPECT_THAT(contents_of(at("rows.csv")), HasSubstr("1,found,12\n"));
}

TEST_F(Scen, RowsMayGoToStandardOutput) {
  write_queries("2");
  EXPECT_THAT(run({"scen", "a.scen", "--out", "/dev/stdout"}).out,
              testing::AllOf(testing::StartsWith("row,status,cost\n"), HasSubstr("2 matched")));
}

TEST_F(Scen, TheMapMustBeThereAndOfTheRightSize) {
  write_queries("2");
  std::filesystem::rename(at("a.map"), at("b.map"));
  EXPECT_THAT(complaint({"scen", "a.scen"}), HasSubstr("a.scen: its map a.map is not there; name the map with --map"));
  EXPECT_EQ(json({"scen", "a.scen", "--map", "b.map"}).at("matched"), 2);
  write("c.txt", "....\n");
  EXPECT_THAT(complaint({"scen", "a.scen", "--map", "c.txt"}), HasSubstr("5 x 1 cells, but c.txt is 4 x 1"));
}

class PublishedLengths : public WithProgram, public testing::WithParamInterface<std::string> {};

TEST_P(PublishedLengths, AllMatch) {
  const char* const maps = std::getenv("WARFIELD_MAPS");
  if (maps == nullptr) GTEST_SKIP() << "set WARFIELD_MAPS to a folder of Moving AI maps and their .scen files";
  const Json result = json({"scen", std::filesystem::absolute(maps) / (GetParam() + ".map.scen")});
  const int on_walls = GetParam() == "icecrown" ? 3 : 0;
  EXPECT_EQ(result.at("skipped"), on_walls);
  EXPECT_EQ(result.at("matched"), result.at("queries").get<int>() - on_walls);
}

INSTANTIATE_TEST_SUITE_P(MovingAi, PublishedLengths,
                         testing::Values("32room_000", "AR0011SR", "AcrosstheCape", "Berlin_0_256", "Cauldron",
                                         "Paris_0_1024", "arena", "brc000d", "brc202d", "icecrown", "maze512-1-0",
                                         "maze512-8-0", "random512-10-0", "random512-40-0"));

}  // namespace
}  // namespace wf::test
