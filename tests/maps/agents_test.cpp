#include "support.hpp"

namespace wf::test {
namespace {

class AgentFiles : public WithScratch {
 protected:
  /// On a map of 2000 x 20 cells with a wall at (5, 5).
  std::vector<AgentRow> load(std::string_view text) {
    Grid<Cost> map({2000, 20}, kOpenGround);
    map[{5, 5}] = kWall;
    return load_agents(write("agents.csv", text), map);
  }
  std::string refused(std::string_view text) {
    return refusal([&] { load(text); });
  }
};

TEST_F(AgentFiles, ReadsEveryColumnAndEmptyCellsTakeTheDefaults) {
  const Agent aircraft{.position = {1.5F, 0},
                       .radius = 0.1F,
                       .speed = 16,
                       .acceleration = 0.25F,
                       .priority = 7,
                       .team = 255,
                       .flying = true};
  EXPECT_EQ(
      load("x,y,goal_x,goal_y,radius,speed,acceleration,priority,team,flying,hold\n"
           "1.5,0,5.5,5,0.1,16,0.25,7,255,TRUE,no\n"
           "2,3,,,,,,,,0,1.0\n"
           "5,5,,,,,,,,,\n"),
      (std::vector<AgentRow>{{aircraft, Vec2{5.5F, 5}}, {{.position = {2, 3}}, {}, true}, {{.position = {5, 5}}}}));
}

TEST_F(AgentFiles, ReadsFilesAsSpreadsheetsAndNumpySaveThem) {
  const std::vector<AgentRow> wanted{{{.position = {12.125F, 3.5F}, .radius = 1.25F}, Vec2{1500, 1.375F}}};
  for (const char* text : {
           "x,y,goal_x,goal_y,radius\n12.125,3.5,1500,1.375,1.25",
           "\xEF\xBB\xBFMy crowd\r\n\r\nRadius;Name;X;Y;Goal X;Goal_Y\r\n1,250;\"a; "
           "b\";12,125;3,5;1500;1,375\r\n;;;;;\r\n",
           "x\ty\tgoal_x\tgoal_y\tradius\n12.125\t3.500\t1500.000\t1.375\t1.250\n",
           "# x,y,goal_x,goal_y,radius\n1.2125e+01 3.5e+00 1.5e+03 1.375e+00 1.25e+00\n",
       }) {
    EXPECT_EQ(load(text), wanted) << text;
  }
}

TEST_F(AgentFiles, AMarkThatCouldPartThousandsOnThisMapIsRefused) {
  EXPECT_THAT(refused("x;y;goal_x;goal_y\n1.500;2;3;4\n"),
              HasSubstr("line 2: x is \"1.500\", where the mark may part"));
  EXPECT_EQ(load("x;y;goal_x;goal_y\n1.5000;2;3;4\n").at(0).agent.position.x, 1.5F);
}

TEST_F(AgentFiles, ErrorsNameTheLineTheValueAndTheRule) {
  for (const auto& [row, message] : std::initializer_list<std::pair<std::string, std::string>>{
           {"2000,1,,,,,,", "x is 2000, but the map is 2000 cells wide"},
           {"1,19.99999999,,,,,,", "y is 20, but the map is 20 cells high"},
           {"1,1e300,,,,,,", "but the map is 20 cells high"},
           {"-0.5,1,,,,,,", "x is -0.5, but positions are counted from 0"},
           {"nan,1,,,,,,", "x is \"nan\", but must be a number"},
           {"1,1,3,,,,,", "goal_y is missing"},
           {"1,1,5.9,5,,,,", "the goal (5.9, 5) is inside a wall"},
           {"1,1,,,0,,,", "radius is 0, but must be 0.1 to 4 cells"},
           {"1,1,,,,17,,", "speed is 17, but must be 0 to 16 cells a step"},
           {"1,1,,,,,red,", "team is \"red\", but must be a whole number"},
           {"1,1,,,,,256,", "team is 256, but must be 0 to 255"},
           {"1,1,,,,,,2", "hold is \"2\", but must be true or false"},
           {"1,1,3,3,,,,yes", "goal_x and goal_y must be empty"}}) {
    EXPECT_THAT(refused("x,y,goal_x,goal_y,radius,speed,team,hold\n\n" + row),
                testing::AllOf(HasSubstr("agents.csv, line 3: "), HasSubstr(message)));
  }
  EXPECT_THAT(refused("x,y,goal_x,goal_y\n"), HasSubstr("there are no agents"));
  EXPECT_THAT(refused("x,y,gx,gy\n1,2,3,4\n"), HasSubstr("no column named goal_x, goal_y"));
}

}  // namespace
}  // namespace wf::test
