// `zones`.
#include "png_pixels.hpp"
#include "program.hpp"

namespace wf::test {
namespace {

class ZonesCommand : public WithProgram {
 protected:
  /// Two rooms of 9 x 9 cells, and a door of three.
  void SetUp() override {
    WithProgram::SetUp();
    std::string rows;
    for (int y = 0; y < 9; ++y) rows += y >= 2 && y <= 4 ? "...................\n" : ".........#.........\n";
    write("rooms.txt", rows);
  }
};

TEST_F(ZonesCommand, ListsZonesAndChokesAndWritesItsFiles) {
  write("s.csv", "x,y,strength,reach\n15,5,8,0\n");
  const Json found = json({"zones", "rooms.txt", "--sources", "s.csv", "--out", "labels.npy", "--clearance",
                           "clearance.npy", "--png", "zones.png"});
  EXPECT_EQ(found.at("chokes"), Json::parse(R"([{"zones": [0, 1], "ends": [[9, 2], [9, 4]], "middle": [9, 3],
                                                 "width": 3, "cells": [[9, 2], [9, 3], [9, 4]]}])"));
  ASSERT_EQ(found.at("zones").size(), 2);
  EXPECT_EQ(found.at("zones")[1].at("neighbours"), Json::array({0}));
  EXPECT_EQ(found.at("zones")[1].at("strength"), 8);
  const std::vector<std::int32_t> labels = numbers_in<std::int32_t>("labels.npy");
  EXPECT_EQ(std::tuple(labels.at(8), labels.at(9), labels.at(10)), std::tuple(0, -1, 1));
  EXPECT_EQ(numbers_in<float>("clearance.npy").at(3 * 19 + 9), 2);
  EXPECT_THAT(contents_of(at("clearance.npy")), HasSubstr("'<f4'"));
  EXPECT_THAT(contents_of(at("zones.png")), HasSubstr("PNG"));
  EXPECT_THAT(run({"zones", "rooms.txt"}).out, HasSubstr("at (9, 3), 3.0 wide, between zones 0 and 1"));
  EXPECT_EQ(json({"zones", "rooms.txt", "--max-width", "2"}).at("chokes"), Json::array());
}

TEST_F(ZonesCommand, AnswersForAPathAndASeal) {
  const auto ask = [&](Words more, int status = 0) {
    more.insert(more.begin(), {"zones", "rooms.txt", "--from", "0,0"});
    return json(more, status);
  };
  const Json sealed = ask({"--to", "14,0", "--seal", "--png", "seal.png"});
  EXPECT_EQ(sealed.at("path").at("chokes"), Json::array({0}));
  EXPECT_EQ(sealed.at("seal"), Json::parse("[[9, 2], [9, 3], [9, 4]]"));
  EXPECT_EQ(ask({"--to", "14,0", "--unit-size", "4"}, 1).at("path").at("status"), "unreachable");
  EXPECT_EQ(ask({"--to", "1,1", "--seal"}, 1).at("seal"), nullptr);
  EXPECT_THAT(complaint({"zones", "rooms.txt", "--from", "0,0", "--to", "9,0", "--seal"}), HasSubstr("--to (9, 0)"));
  EXPECT_THAT(complaint({"zones", "rooms.txt", "--seal"}), HasSubstr("--from"));
  EXPECT_THAT(complaint({"zones", "rooms.txt", "--choke-ratio", "72"}), HasSubstr("0.01 to 1"));
}

TEST_F(ZonesCommand, SaysThatAZoneIsAlreadySealed) {
  const Outcome done = run({"zones", "rooms.txt", "--from", "0,0", "--to", "14,0", "--unit-size", "4", "--seal"});
  EXPECT_EQ(done.status, 0);
  EXPECT_THAT(done.out, HasSubstr("zone 0 is already sealed off from zone 1"));
}

TEST_F(ZonesCommand, DrawsAChokeOverThePath) {
  std::string rows;
  for (int y = 0; y < 9; ++y) rows += y == 4 ? "...................\n" : ".........#.........\n";
  write("door.txt", rows);
  json({"zones", "door.txt", "--from", "0,4", "--to", "18,4", "--png", "door.png"});
  const Grid<Colour> pixels = read_pixels(at("door.png"));
  for (const int offset : {-10, 0, 10}) {
    const Colour colour = pixels[{pixels.width() / 2 + offset, pixels.height() / 2}];
    EXPECT_GT(colour.red, 4 * colour.blue) << offset;
  }
}

}  // namespace
}  // namespace wf::test
