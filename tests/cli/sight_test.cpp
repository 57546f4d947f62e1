// `warfield sight`, and the flags for heights in the other commands.
#include "png_pixels.hpp"
#include "program.hpp"

namespace wf::test {
namespace {

using Seeing = WithProgram;
using testing::ElementsAre;

TEST_F(Seeing, CountsTheViewersOfEachCellAndDrawsTheRestDark) {
  write("a.txt", "...#...\n");
  write("s.csv", "x,y,strength,reach\n2,0,50,1\n");
  const Json found = json(
      {"sight", "a.txt", "--from", "0,0", "--sources", "s.csv", "--to", "3,0", "--out", "s.npy", "--png", "s.png"});
  EXPECT_THAT(numbers_in<Influence>("s.npy"), ElementsAre(1, 2, 2, 2, 0, 0, 0));
  EXPECT_EQ(found.at("viewers"), 2);
  EXPECT_EQ(found.at("seen"), 4);
  EXPECT_EQ(found.at("most"), 2);
  EXPECT_EQ(found.at("seen_by"), 2);
  const Grid<Colour> pixels = read_pixels(at("s.png"));
  const auto green_at = [&](int x) { return pixels[{(2 * x + 1) * pixels.width() / 14, pixels.height() / 2}].green; };
  EXPECT_GT(green_at(1), 3 * green_at(5) / 2);
  EXPECT_EQ(json({"sight", "a.txt", "--from", "0,0", "--reach", "1", "--to", "2,0"}, 1).at("seen_by"), 0);
}

TEST_F(Seeing, ViewersNeedNoStrength) {
  write("a.txt", ".....\n");
  write("s.csv", "x,y,reach,faction\n0,0,2,red\n4,0,1,blue\n");
  json({"sight", "a.txt", "--sources", "s.csv", "--faction", "red", "--out", "s.npy"});
  EXPECT_THAT(numbers_in<Influence>("s.npy"), ElementsAre(1, 1, 1, 0, 0));
  EXPECT_THAT(complaint({"influence", "a.txt", "--sources", "s.csv"}), HasSubstr("strength"));
}

TEST_F(Seeing, HeightsAndOpacityCountForViewersThreatsAndMovers) {
  write("a.txt", ".#....\n");
  write("h.pgm", "P2 6 1 255 0 0 0 6 0 0\n");
  write("o.csv", "2,0,2,2,2,2\n");
  write("gun.csv", "x,y,strength,reach,hold,spread\n0,0,9,5,5,sight\n");
  json({"sight", "a.txt", "--from", "0,0", "--elevation", "h.pgm", "--opacity", "o.csv", "--out", "s.npy", "--png",
        "s.png"});
  EXPECT_THAT(numbers_in<Influence>("s.npy"), ElementsAre(1, 1, 1, 1, 0, 0));
  json({"influence", "a.txt", "--sources", "gun.csv", "--elevation", "h.pgm", "--opacity", "o.csv", "--eye-height",
        "15", "--target-height", "0", "--out", "i.npy"});
  EXPECT_THAT(numbers_in<Influence>("i.npy"), ElementsAre(9, 9, 9, 9, 0, 9));
  json({"flow", "a.txt", "--goal", "5,0", "--elevation", "h.pgm", "--elevation-scale", "2", "--slope-cost", "0.5",
        "--costs", "c.npy"});
  EXPECT_THAT(numbers_in<Cost>("c.npy"), ElementsAre(1, 0, 7, 7, 7, 1));
  EXPECT_EQ(json({"flow", "a.txt", "--goal", "5,0", "--elevation", "h.pgm", "--max-slope", "5"}).at("reached"), 1);
}

TEST_F(Seeing, RefusesBadFlags) {
  write("a.txt", "...\n");
  write("h.pgm", "P2 2 1 255 0 0\n");
  write("o.csv", "0,3,0\n");
  EXPECT_THAT(complaint({"sight", "a.txt"}), HasSubstr("give a viewer"));
  EXPECT_THAT(complaint({"sight", "a.txt", "--from", "3,0"}), HasSubstr("--from (3, 0) is off the map"));
  EXPECT_THAT(complaint({"sight", "a.txt", "--from", "0,0", "--to", "0,1"}), HasSubstr("--to (0, 1) is off the map"));
  EXPECT_THAT(complaint({"sight", "a.txt", "--from", "0,0", "--elevation", "h.pgm"}), HasSubstr("the map is 3 x 1"));
  EXPECT_THAT(complaint({"sight", "a.txt", "--from", "0,0", "--opacity", "o.csv"}), HasSubstr("(1, 0) is 3"));
  EXPECT_THAT(complaint({"flow", "a.txt", "--goal", "0,0", "--max-slope", "2"}), HasSubstr("--elevation"));
}

}  // namespace
}  // namespace wf::test
