// The stages of `warfield check` for crowds. One crowd goes through all of them, and each stage changes its orders.
#include <bit>

#include "check_stages.hpp"
#include "warfield/crowd.hpp"

namespace wf::cli {
namespace {

constexpr int kAgents = 301;
constexpr int kStepsEach = 8;
constexpr Area kYard{{22, 24}, {24, 18}};
constexpr Cell kWest{23, 33};
constexpr Cell kEast{44, 32};

Vec2 in_yard(int index) {
  return {static_cast<float>(16 * kYard.corner.x + index * 89 % (16 * kYard.size.width)) / 16,
          static_cast<float>(32 * kYard.corner.y + index * index * 7 % (32 * kYard.size.height)) / 32};
}

/// They are not where agents start.
std::vector<Vec2> points_in_yard(int count) {
  std::vector<Vec2> points(count);
  for (int index = 0; index < count; ++index) points[index] = in_yard(index + 1000);
  return points;
}

/// Of all kinds, and so dense that they overlap. Some start in a wall, and the last few share a point.
std::vector<Agent> mixed_agents() {
  std::vector<Agent> agents(kAgents);
  for (int index = 0; index < kAgents; ++index) {
    agents[index] = {.position = in_yard(std::min(index, kAgents - 4)),
                     .radius = index % 61 == 0 ? 2.5F : static_cast<float>(2 + index % 7) / 16,
                     .speed = index % 29 == 0 ? 3 : static_cast<float>(2 + index % 5) / 8,
                     .acceleration = static_cast<float>(index % 3) / 8,
                     .priority = static_cast<std::uint8_t>(index % 11 == 0),
                     .team = static_cast<std::uint8_t>(index % 2),
                     .flying = index % 13 == 0};
  }
  return agents;
}

/// Open ground, with a wall down its middle that has a door, and a link across that wall.
Terrain yard_in(const Device& device, const Grid<Cost>& map) {
  Terrain terrain(device, map);
  terrain.fill(kYard, kOpenGround);
  terrain.fill({{33, 24}, {2, 18}}, kWall);
  terrain.fill({{33, 31}, {2, 3}}, kOpenGround);
  terrain.link({{31, 39}, {37, 39}, 200});
  return terrain;
}

/// Takes some steps, and gives all that can be read of the agents.
Stage after_steps(std::string name, CrowdSimulator& crowd) {
  crowd.step(kStepsEach);
  Stage stage{std::move(name), {static_cast<std::int64_t>(crowd.hash())}};
  const std::vector<AgentId> ids = crowd.ids();
  stage.add(ids);
  for (const Vec2 position : crowd.positions(ids)) stage.numbers.push_back(std::bit_cast<std::int64_t>(position));
  for (const Vec2 velocity : crowd.velocities(ids)) stage.numbers.push_back(std::bit_cast<std::int64_t>(velocity));
  for (const AgentStatus status : crowd.statuses(ids)) stage.numbers.push_back(static_cast<std::int64_t>(status));
  return stage;
}

void send_to_points(CrowdSimulator& crowd, std::span<const AgentId> ids) {
  crowd.go_to(ids.first(50), points_in_yard(50));
  crowd.go_to(ids.subspan(50, 80), {Vec2{40.5F, 28.25F}});
  crowd.hold(ids.subspan(130, 20));
  crowd.stop(ids.subspan(150, 20));
}

/// Removes enough agents that the table is compacted, moves and resizes some, and adds others.
void edit_agents(CrowdSimulator& crowd, std::span<const AgentId> ids) {
  const std::vector<Agent> others = mixed_agents();
  crowd.remove(ids.subspan(20, 10));
  crowd.remove(ids.subspan(100, 90));
  crowd.update(ids.last(40), std::span(others).first(40));
  crowd.go_to(crowd.add(std::span(others).last(33)), {in_yard(7)});
}

Stage queries_of(CrowdSimulator& crowd, const Terrain& terrain) {
  Stage stage{"a crowd's queries"};
  const std::vector<Vec2> points = points_in_yard(40);
  InfluenceMap presence(terrain);
  for (const AgentFilter& filter : {AgentFilter{}, AgentFilter{1, AgentStatus::moving, false}}) {
    const AgentLists near = crowd.within(points, filter.team ? 9 : 1.75F, filter);
    stage.add(near.starts);
    stage.add(near.ids);
    stage.add(crowd.ids(filter));
    presence.spread(crowd.sources({{}, 5, 2, 0, Spread::disc}, filter));
    stage.add(presence.read().values());
  }
  return stage;
}

/// The bytes must be the same everywhere, and so must the crowd that goes on from them.
Stage restored_from(const CrowdSimulator& crowd, const CostMap& costs) {
  const std::string bytes = crowd.save();
  const auto followed = crowd.fields();
  std::vector<std::reference_wrapper<const FlowField>> fields;
  fields.reserve(followed.size());
  for (const auto& field : followed) fields.emplace_back(*field);
  CrowdSimulator restored = CrowdSimulator::restore(costs, bytes, fields);
  Stage stage = after_steps("a restored crowd", restored);
  stage.add(bytes);
  return stage;
}

}  // namespace

std::vector<Stage> crowd_stages(const Device& device, const Grid<Cost>& map) {
  Terrain terrain = yard_in(device, map);
  const CostMap costs(terrain);
  FlowField eastward(terrain, {.any_angle = true});
  FlowField westward(terrain);
  eastward.solve(costs, kEast);
  westward.solve(costs, kWest);

  CrowdSimulator crowd(costs, {.squeeze_after = 3});
  const std::vector<AgentId> all = crowd.add(mixed_agents());
  const std::span ids(all);
  std::vector<Stage> stages;
  crowd.follow(crowd.ids({.team = 0}), eastward);
  crowd.follow(crowd.ids({.team = 1}), westward);
  stages.push_back(after_steps("a crowd on fields", crowd));

  const PathFinder finder(costs.snapshot());
  crowd.follow(ids.first(100), finder.find({24, 40}, {44, 40}));
  crowd.follow(ids.subspan(100, 100), finder.find({44, 25}, {24, 25}, {.smooth = true}));
  stages.push_back(after_steps("a crowd on paths", crowd));

  send_to_points(crowd, ids.subspan(30));
  stages.push_back(after_steps("a crowd sent to points", crowd));

  crowd.drive(ids.subspan(30, 40), {Vec2{-3, 0.5F}});
  terrain.fill({{37, 27}, {5, 6}}, kWall);
  stages.push_back(after_steps("a crowd against walls", crowd));

  edit_agents(crowd, ids);
  stages.push_back(after_steps("a crowd after edits", crowd));
  stages.push_back(queries_of(crowd, terrain));
  stages.push_back(restored_from(crowd, costs));
  return stages;
}

}  // namespace wf::cli
