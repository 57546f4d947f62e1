#include "support.hpp"

namespace wf::test {
namespace {

using GridMaps = WithMapFiles;

TEST_F(GridMaps, ReadsFilesAsPeopleSaveThem) {
  for (const char* text : {
           "5,0,2\n1,30,1\n",
           "\uFEFF5;0;2\r\n1;30;1",
           "5\t0\t2\r1\t30\t1\r",
           "5|0|2\n1|30|1\n",
           "  5   0   2\n  1  30   1\n",
           "5, 0, 2,\n1, 30, 1,\n",
           "5,\t0,\t2\n1,\t30,\t1\n",
           "\"5\",\"0\",\"2\"\n\"1\",\"30\",\"1\"\n",
           "\n5,0,2\r\r\n,,\n1,30,1\n,,\n\n",
           "sep=;\n5;0;2\n1;30;1\n",
           "The yard; level 2,,\nSaved in,2024,\n,,\n5,0,2\n1,30,1\n",
           ",,,\n,Yard,,\n,5,0,2\n,1,30,1\n",
           "# 0 1 2\n5.000000000000000000e+00 0.0e+00 2.0e+00\n1.0e+00 3.0e+01 1.0e+00\n# the end\n",
           "5.0,inf,2.0\n1.0,30.0,1.0\n",
           "5,0;0,0;2,0\n1,0;30,0;1,0\n",
           "\"5,0\",0,2\n1,\"30,00\",1\n",
           "5.000\t0.000\t2.000\n1.000\t30.000\t1.000\n",
           "5,FALSE,2\nTrue,30,true\n",
           "a,b,c\n5,0,2\n1,30,1\n",
           ",0,1,2\n0,5,0,2\n1,1,30,1\n",
           "Yard\n;10;20;30\n10;5;0;2\n20;1;30;1\n",
           "y,0,1,2\n0,5,0,2\n1,1,30,1\n",
           "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5,0,2\n\"2\",1,30,1\n",
           "row,a,b,c\nnorth,5,0,2\nsouth,1,30,1\n",
           "north,5,0,2\nsouth,1,30,1\n",
       }) {
    for (const char* name : {"a.csv", "B.TSV"})
      EXPECT_EQ(load(name, text), grid_of({3, 2}, {5, 0, 2, 1, 30, 1})) << text;
  }
}

TEST_F(GridMaps, ReadsThinAndLongGrids) {
  EXPECT_EQ(load("a.csv", "7"), grid_of({1, 1}, {7}));
  EXPECT_EQ(load("a.csv", "0,1,2\n"), grid_of({3, 1}, {0, 1, 2}));
  EXPECT_EQ(load("a.csv", "cost\n0\n1\n2\n"), grid_of({1, 3}, {0, 1, 2}));
  EXPECT_EQ(load("a.csv", "1,2,3\n4,5,6\n"), grid_of({3, 2}, {1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(load("a.csv", "Yard\n" + repeated("3;3\n", kMaxSide)), Grid<Cost>({2, kMaxSide}, 3));
  EXPECT_EQ(load("a.csv", repeated("3,", kMaxSide)), Grid<Cost>({kMaxSide, 1}, 3));
}

TEST_F(GridMaps, AsksWhetherNumbersThatCountUpAreLabels) {
  const char* const header = "0,1,2\n5,0,2\n";
  EXPECT_THAT(refused("a.csv", header), HasSubstr("a.csv, line 1: the first row counts up, so it may hold labels or "
                                                  "costs; set header_row (--header-row) to true or false"));
  EXPECT_EQ(load("a.csv", header, {.header_row = true}), grid_of({3, 1}, {5, 0, 2}));
  EXPECT_EQ(load("a.csv", header, {.header_row = false}), grid_of({3, 2}, {0, 1, 2, 5, 0, 2}));
  EXPECT_THAT(refused("a.csv", std::string("Yard, north\n") + header), HasSubstr("line 2: the first row counts up"));
  EXPECT_THAT(refused("a.csv", "1,2,3,4,5\n1,1,1,1,1\n"), HasSubstr("header_row"));

  const char* const index = "0,5,5\n1,6,6\n";
  EXPECT_THAT(refused("a.csv", index), HasSubstr("set index_column (--index-column) to true or false"));
  EXPECT_EQ(load("a.csv", index, {.index_column = true}), grid_of({2, 2}, {5, 5, 6, 6}));
  EXPECT_EQ(load("a.csv", index, {.index_column = false}), grid_of({3, 2}, {0, 5, 5, 1, 6, 6}));
  EXPECT_THAT(refused("a.csv", "id,a,b\n1,5,5\n2,6,6\n"), HasSubstr("line 2: the first column counts up"));
}

TEST_F(GridMaps, TheOptionsRemoveAnyLabelsButOnlyOnce) {
  const MapOptions both{.header_row = true, .index_column = true};
  for (const char* text :
       {"9,7,3\n8,1,2\n", "Yard\n9,7,3\n8,1,2\n", "y,a,b\n8,1,2\n", "a,b\nnorth,1,2\n", ",7,3\n8,1,2\n"}) {
    EXPECT_EQ(load("a.csv", text, both), grid_of({2, 1}, {1, 2})) << text;
  }
  EXPECT_THAT(refused("a.csv", "1,2\n", both), HasSubstr("there is no row below the header"));
}

TEST_F(GridMaps, FractionsNeedAScale) {
  EXPECT_THAT(refused("a.csv", "1,0.5\n"),
              testing::AllOf(HasSubstr("line 1, column 2: the cost is 0.5"), HasSubstr("give a scale")));
  EXPECT_EQ(load("a.csv", "1,25;0,5\n0;0,001\n", {.scale = 10}), grid_of({2, 2}, {13, 5, 0, 1}));
}

TEST_F(GridMaps, AMarkThatMayPartThousandsIsRefused) {
  for (const char* text : {"1.000;2\n", "2\t1,500\n", "\"1,000\",2\n", "1.000;2,5\n"}) {
    EXPECT_THAT(refused("a.csv", text, {.scale = 2}), HasSubstr("may part thousands or decimals")) << text;
  }
  EXPECT_EQ(load("a.csv", "1.000,2\n"), grid_of({2, 1}, {1, 2}));
}

TEST_F(GridMaps, NoDamagedRowIsDroppedInSilence) {
  EXPECT_THAT(refused("a.csv", "1,x,1\n1,1,1\n"), HasSubstr("a.csv, line 1, column 2: \"x\" is not a number"));
  EXPECT_THAT(refused("a.csv", "x,1,1\n1,1,1\n"), HasSubstr("line 1, column 1: \"x\" is not a number"));
  EXPECT_THAT(refused("a.csv", "#,1,1\n#,1,1\n"), HasSubstr("line 1, column 1: \"#\" is not a number"));
  EXPECT_THAT(refused("a.csv", "1,1\n#N/A,1\n1,1\n"), HasSubstr("line 2, column 1: \"#N/A\" is not a number"));
  EXPECT_THAT(refused("a.csv", ",1,1\n1,1,1\n"), HasSubstr("line 1, column 1: the cell is empty"));
  EXPECT_THAT(refused("a.csv", "1,1,\n1,1,1\n"), HasSubstr("line 2: the row has 3 cells, but the one on line 1 has 2"));
  EXPECT_THAT(refused("a.csv", "1,1\n1,1\nTotal\n"), HasSubstr("line 3, column 1: \"Total\" is not a number"));
  EXPECT_THAT(refused("a.csv", "\"1,1\n1,1\n"), HasSubstr("line 1: a quote is opened and never closed"));
  EXPECT_THAT(refused("a.csv", "nan,nan\n1,1\n"), HasSubstr("line 1, column 1: the cost is nan"));
  EXPECT_THAT(refused("a.csv", repeated(",1,1\n", 200) + "1,1,1\n"),
              HasSubstr("line 201: the row starts further left"));
  EXPECT_THAT(refused("a.csv", "a,b,c\n1,1,\n"), HasSubstr("line 1: there are 3 names, but the last has no costs"));
  EXPECT_THAT(refused("a.csv", ",a\n0,1\n1,\n2,1\n"), HasSubstr("line 3: the row has a label, but no costs"));
  EXPECT_THAT(refused("a.csv", "a,b\n"), HasSubstr("a.csv: there is no row of numbers"));
}

TEST_F(GridMaps, RefusesSidesPastTheLimit) {
  for (const std::string& text :
       {repeated("1,", kMaxSide + 1), repeated("1,", 400'000), repeated("1\n", kMaxSide + 1)}) {
    EXPECT_THAT(refused("a.csv", text), HasSubstr("a side must be 1 to 16384"));
  }
}

TEST_F(GridMaps, WallTilesMakeItTiledsExport) {
  const char* const text = "0,1,2\n-1,-2147483646,1073741826\n";
  EXPECT_EQ(load("a.csv", text, {.wall_tiles = {2, 0}}), grid_of({3, 2}, {0, 1, 0, 1, 0, 0}));
  EXPECT_THAT(refused("a.csv", "4,-1\n"), HasSubstr("if this is Tiled's export, name the walls with wall_tiles"));
  EXPECT_THAT(refused("a.csv", "4,1.5\n", {.wall_tiles = {4}}), HasSubstr("\"1.5\" is not a tile's id"));
  EXPECT_THAT(refused("a.csv", text, {.header_row = true, .wall_tiles = {4}}), HasSubstr("header_row applies only to"));
}

}  // namespace
}  // namespace wf::test
