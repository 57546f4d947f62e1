// Agents and their goals from a CSV file.
#include <fmt/format.h>

#include <array>

#include "host/maps/files/table.hpp"
#include "host/maps/files/text.hpp"
#include "warfield/maps.hpp"

namespace wf {
namespace {

class AgentReader {
 public:
  AgentReader(const std::filesystem::path& file, const Grid<Cost>& map) : table_(file, kColumns), map_(map) {}

  std::vector<AgentRow> read() {
    std::vector<AgentRow> rows;
    while (table_.next()) {
      if (rows.size() == kMaxCount) fail(fmt::format("there are more than {} agents, which is the limit", kMaxCount));
      rows.push_back(row());
    }
    if (rows.empty()) table_.lines().file().fail("there are no agents below the header");
    return rows;
  }

 private:
  enum Name : std::size_t { kX, kY, kGoalX, kGoalY, kRadius, kSpeed, kAcceleration, kPriority, kTeam, kFlying, kHold };
  static constexpr std::array<files::Column, 11> kColumns{{{"x"},
                                                           {"y"},
                                                           {"goal_x"},
                                                           {"goal_y"},
                                                           {"radius", false},
                                                           {"speed", false},
                                                           {"acceleration", false},
                                                           {"priority", false},
                                                           {"team", false},
                                                           {"flying", false},
                                                           {"hold", false}}};

  [[nodiscard]] AgentRow row() const {
    AgentRow row;
    Agent& agent = row.agent;
    agent.position = position(kX, kY);
    if (given(kRadius)) agent.radius = length(kRadius, kMinAgentRadius, kMaxAgentRadius, "cells");
    if (given(kSpeed)) agent.speed = length(kSpeed, 0, kMaxAgentSpeed, "cells a step");
    if (given(kAcceleration)) agent.acceleration = length(kAcceleration, 0, kMaxAgentSpeed, "cells a step, each step");
    if (given(kPriority)) agent.priority = byte(kPriority);
    if (given(kTeam)) agent.team = byte(kTeam);
    agent.flying = given(kFlying) && truth(kFlying);
    row.hold = given(kHold) && truth(kHold);
    if (!given(kGoalX) && !given(kGoalY)) return row;

    const Vec2 goal = position(kGoalX, kGoalY);
    if (row.hold) fail("the agent is to hold its place, so goal_x and goal_y must be empty");
    if (!agent.flying && map_[{static_cast<int>(goal.x), static_cast<int>(goal.y)}] == kWall)
      fail(fmt::format("the goal ({}, {}) is inside a wall", goal.x, goal.y));
    row.goal = goal;
    return row;
  }

  [[noreturn]] void fail(std::string_view cause) const { table_.lines().fail(cause); }
  [[noreturn]] void fail(Name column, std::string_view rule) const {
    fail(fmt::format("{} is {}, but must be {}", kColumns[column].name, files::shown(table_.text(column)), rule));
  }
  [[nodiscard]] bool given(Name column) const { return !table_.text(column).empty(); }

  /// Ranges are checked on the float, since rounding may carry a number onto the map's edge.
  [[nodiscard]] float number(Name column, float most) const {
    if (!given(column)) fail(fmt::format("{} is missing", kColumns[column].name));
    const std::optional<double> value = files::parse_number(table_.number_text(column, most));
    if (!value) fail(column, "a number");
    return static_cast<float>(*value);
  }

  [[nodiscard]] float coordinate(Name column, int side, std::string_view extent) const {
    const std::string_view name = kColumns[column].name;
    const float value = number(column, static_cast<float>(side));
    if (value < 0) fail(fmt::format("{} is {}, but positions are counted from 0", name, value));
    if (value >= static_cast<float>(side))
      fail(fmt::format("{} is {}, but the map is {} cells {}, and it must be less", name, value, side, extent));
    return value;
  }

  [[nodiscard]] Vec2 position(Name x, Name y) const {
    return {coordinate(x, map_.width(), "wide"), coordinate(y, map_.height(), "high")};
  }

  [[nodiscard]] float length(Name column, float least, float most, std::string_view unit) const {
    const float value = number(column, most);
    if (value < least || value > most)
      fail(fmt::format("{} is {}, but must be {} to {} {}", kColumns[column].name, value, least, most, unit));
    return value;
  }

  [[nodiscard]] std::uint8_t byte(Name column) const {
    return static_cast<std::uint8_t>(
        table_.lines().whole_number(kColumns[column].name, table_.number_text(column, UINT8_MAX), 0, UINT8_MAX));
  }

  [[nodiscard]] bool truth(Name column) const {
    const std::string word = files::lowered(table_.text(column));
    if (word == "true" || word == "yes") return true;
    if (word == "false" || word == "no") return false;
    const double value = files::parse_number(table_.number_text(column, 1)).value_or(-1);
    if (value != 0 && value != 1) fail(column, "true or false, yes or no, or 1 or 0");
    return value == 1;
  }

  files::Table table_;
  const Grid<Cost>& map_;
};

}  // namespace

std::vector<AgentRow> load_agents(const std::filesystem::path& file, const Grid<Cost>& map) {
  return AgentReader(file, map).read();
}

}  // namespace wf
