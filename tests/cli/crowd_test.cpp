// `warfield crowd`.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <map>
#include <sstream>
#include <thread>

#include "png_pixels.hpp"
#include "program.hpp"
#include "warfield/maps.hpp"

namespace wf::test {
namespace {

struct Sighting {
  int step = 0;
  int team = 0;
  Vec2 at;
  std::string status;
};
using Tracks = std::map<int, std::vector<Sighting>>;

class Crowds : public WithProgram {
 protected:
  /// A wall down column 10, with a gap of one cell in row 2 and one of four in rows 12 to 15.
  void SetUp() override {
    WithProgram::SetUp();
    std::string rows;
    for (int y = 0; y < 18; ++y)
      rows += y == 2 || (y >= 12 && y < 16) ? ".....................\n" : "..........#..........\n";
    write("gaps.txt", rows);
  }

  Json walk(const std::string& agents, Words more = {}) {
    write("agents.csv", agents);
    more.insert(more.begin(), {"crowd", "gaps.txt", "--agents", "agents.csv", "--tracks", "tracks.csv"});
    return json(more);
  }

  Tracks tracks() {
    std::string text = contents_of(at("tracks.csv"));
    EXPECT_THAT(text, testing::StartsWith("step,id,team,x,y,status\n"));
    std::ranges::replace(text, ',', ' ');
    std::istringstream rows(text.substr(text.find('\n')));
    Tracks by_id;
    Sighting seen;
    for (int id = 0; rows >> seen.step >> id >> seen.team >> seen.at.x >> seen.at.y >> seen.status;)
      by_id[id].push_back(seen);
    return by_id;
  }

  /// The row in which a track first passes a column.
  static float row_at(const std::vector<Sighting>& track, float column) {
    const auto past = std::ranges::find_if(track, [&](const Sighting& seen) { return seen.at.x >= column; });
    return past == track.end() ? NAN : past->at.y;
  }
};

TEST_F(Crowds, EachKindOfAgentTakesItsOwnWayAndIdsAreRows) {
  const Json end = walk(
      "x,y,goal_x,goal_y,radius,team,flying,hold\n"
      "3.5,2.5,17.5,2.5,,3,,\n"
      "3,6,17.5,7.5,1.2,,,\n"
      "7.5,9.5,14.5,9.5,,,yes,\n"
      "1.5,16.5,,,,,,yes\n"
      "19.5,16.5,,,,,,\n"
      "4,13,17,12,3,,,\n",
      {"--every", "1"});
  EXPECT_EQ(end.at("agents"), 6);
  EXPECT_EQ(end.at("finished"), true);
  EXPECT_EQ(end.at("statuses"), Json::parse(R"({"idle": 1, "holding": 1, "moving": 0, "jammed": 0, "squeezing": 0,
                                                "arrived": 3, "stranded": 1})"));
  Tracks seen = tracks();
  EXPECT_EQ(seen[1].size(), end.at("steps").get<std::size_t>() + 1);
  EXPECT_EQ(seen[1].front().at, (Vec2{3.5F, 2.5F}));
  EXPECT_EQ(seen[1].front().team, 3);
  EXPECT_NEAR(row_at(seen[1], 10.5F), 2.5, 0.5) << "a small agent takes the narrow gap";
  EXPECT_NEAR(row_at(seen[2], 10.5F), 14, 2) << "a large one takes the wide gap";
  EXPECT_NEAR(row_at(seen[3], 10.5F), 9.5, 0.1) << "an aircraft crosses the wall";
  EXPECT_NEAR(seen[1].back().at.x, 17.5, 1);
  EXPECT_EQ(seen[4].back().at, (Vec2{1.5F, 16.5F}));
  EXPECT_EQ(seen[6].back().status, "stranded") << "it fits through neither gap";
}

TEST_F(Crowds, AgentsWithMoreGoalsThanThereAreFieldsStillFindTheirWay) {
  std::string agents = "x,y,goal_x,goal_y,radius\n";
  for (int y = 0; y < 18; ++y) {
    for (int x = 0; x < 5; ++x) agents += fmt::format("{}.5,{}.5,{}.5,{}.5,0.25\n", 2 * x, y, 12 + 2 * x, 17 - y);
  }
  const Json end = walk(agents + "4,13,20,17,3\n", {"--leave"});
  EXPECT_EQ(end.at("statuses").at("arrived"), 90);
  EXPECT_EQ(end.at("statuses").at("stranded"), 1);
  Tracks seen = tracks();
  for (int id = 1; id <= 90; ++id) {
    const Sighting& last = seen[id].back();
    const Cell goal{12 + 2 * ((id - 1) % 5), 17 - (id - 1) / 5};
    EXPECT_EQ(last.status, "arrived") << id;
    EXPECT_LT(std::hypot(last.at.x - goal.x - 0.5, last.at.y - goal.y - 0.5), 1.5) << id;
  }
}

TEST_F(Crowds, AvoidingJamsOpensASecondDoorAndClearsTheHallSooner) {
  const std::string examples = WARFIELD_EXAMPLES;
  const Grid<Cost> map = load_map(examples + "/hall.txt");
  const auto evacuate = [&](Words more) {
    more.insert(more.begin(), {"crowd", examples + "/hall.txt", "--agents", examples + "/hall.csv", "--leave",
                               "--tracks", "tracks.csv", "--every", "20"});
    const Json end = json(more);
    EXPECT_EQ(end.at("statuses").at("arrived"), end.at("agents"));
    int by_far_door = 0;
    for (const auto& [id, track] : tracks()) {
      by_far_door += row_at(track, 45) > 24 ? 1 : 0;
      for (const Sighting& seen : track)
        EXPECT_NE((map[{static_cast<int>(seen.at.x), static_cast<int>(seen.at.y)}]), kWall);
    }
    return std::pair{end.at("steps").get<int>(), by_far_door / end.at("agents").get<double>()};
  };
  const auto [plain_steps, plain_share] = evacuate({});
  const auto [steps, share] = evacuate({"--avoid-jams"});
  EXPECT_EQ(plain_share, 0);
  EXPECT_GT(share, 0.15);
  EXPECT_LT(steps, 0.9 * plain_steps);
}

TEST_F(Crowds, TheHashDependsOnTheSeedButNotOnThreadsOrTheOrderOfRows) {
  const auto hash_of = [&](const char* seed, const char* threads) {
    const Json end = json(
        {"crowd", "--scene", "two-way-door", "--steps", "60", "--avoid-jams", "--seed", seed, "--threads", threads});
    EXPECT_EQ(end.at("steps"), 60);
    EXPECT_EQ(end.at("finished"), false);
    return end.at("hash");
  };
  EXPECT_EQ(hash_of("1", "1"), hash_of("1", "2"));
  EXPECT_NE(hash_of("1", "1"), hash_of("2", "1"));
  EXPECT_EQ(walk("x,y,goal_x,goal_y\n2,13,18,13\n18,13.2,2,13\n").at("hash"),
            walk("x,y,goal_x,goal_y\n18,13.2,2,13\n2,13,18,13\n").at("hash"));
}

TEST_F(Crowds, ThePictureShowsTheTrackAndTheAgentWhereTheyAre) {
  walk("x,y,goal_x,goal_y\n0.5,0.5,,\n", {"--png", "bare.png"});
  walk("x,y,goal_x,goal_y,team\n2.5,2.5,18.5,2.5,1\n", {"--png", "a.png"});
  const Grid<Colour> bare = read_pixels(at("bare.png"));
  const Grid<Colour> pixels = read_pixels(at("a.png"));
  const Vec2 end = tracks()[1].back().at;
  EXPECT_EQ((pixels[{static_cast<int>(end.x * 32), static_cast<int>(end.y * 32)}]), faction_colour(1));
  const auto marked = [&](Cell cell) {
    const Cell middle{32 * cell.x + 16, 32 * cell.y + 16};
    for (int y = middle.y - 16; y < middle.y + 16; ++y) {
      if (pixels[{middle.x, y}] != bare[{middle.x, y}]) return true;
    }
    return false;
  };
  EXPECT_TRUE(marked({10, 2}));
  EXPECT_FALSE(marked({6, 8}));
}

TEST_F(Crowds, AnAgentInAWallIsPutOutsideWithAWarning) {
  write("agents.csv", "x,y,goal_x,goal_y\n1,1,,\n10.2,7.5,,\n");
  const Outcome outcome = run({"crowd", "gaps.txt", "--agents", "agents.csv", "--tracks", "tracks.csv"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("inside a wall are put outside it: 1 of 2, the first at (10.2, 7.5)"));
  EXPECT_THAT(outcome.out, HasSubstr("agents: 2 idle\n"));
  EXPECT_LT(tracks()[2].back().at.x, 10);
}

TEST_F(Crowds, BadInputIsNamedAndOverwritesNothing) {
  write("agents.csv", "x,y,goal_x,goal_y\n1,1,5,5\n1,2,10.5,7\n");
  write("tracks.csv", "earlier");
  EXPECT_THAT(complaint({"crowd", "gaps.txt", "--agents", "agents.csv", "--tracks", "tracks.csv"}),
              HasSubstr("agents.csv, line 3: the goal (10.5, 7) is inside a wall"));
  EXPECT_EQ(contents_of(at("tracks.csv")), "earlier");
  EXPECT_THAT(complaint({"crowd", "gaps.txt", "--agents", "agents.csv", "--tracks", "agents.csv"}),
              HasSubstr("--tracks would write over the file of --agents"));
  EXPECT_THAT(complaint({"crowd"}), HasSubstr("a map and --agents, or --scene"));
  EXPECT_THAT(complaint({"crowd", "gaps.txt"}), HasSubstr("a map and --agents, or --scene"));
  EXPECT_THAT(complaint({"crowd", "--agents", "agents.csv"}), HasSubstr("requires MAP"));
  EXPECT_THAT(complaint({"crowd", "gaps.txt", "--scene", "door"}), HasSubstr("excludes"));
  EXPECT_THAT(complaint({"crowd", "--scene", "dor"}), HasSubstr("must be one of circle, "));
  EXPECT_THAT(complaint({"crowd", "--scene", "door", "--every", "5"}), HasSubstr("needs --tracks or --video"));
}

TEST_F(Crowds, ASignalEndsTheRunAndTheTracksAreStillWritten) {
  write("agents.csv", "x,y,goal_x,goal_y,speed\n1,1,5,5,0\n");
  const pid_t process = start(WARFIELD_PROGRAM, {"crowd", "gaps.txt", "--agents", "agents.csv", "--steps", "2000000000",
                                                 "--tracks", "tracks.csv", "--every", "1000000", "--json"});
  const auto catches_sigterm = [&] {
    const std::string status = contents_of(fmt::format("/proc/{}/status", process));
    return (std::stoull(status.substr(status.find("SigCgt:") + 7), nullptr, 16) >> (SIGTERM - 1) & 1) != 0;
  };
  for (int tries = 0; tries < 3000 && !catches_sigterm(); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  ::kill(process, SIGTERM);
  const Outcome outcome = finish(process);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Json end = Json::parse(outcome.out);
  EXPECT_EQ(end.at("interrupted"), true);
  EXPECT_EQ(tracks()[1].back().step, end.at("steps"));
}

}  // namespace
}  // namespace wf::test
