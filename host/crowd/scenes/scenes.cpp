// The standard scenes. They use only integers and correctly rounded operations, so a seed gives one scene everywhere.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include <random>
#include <utility>

#include "scenes/scene.hpp"
#include "warfield/error.hpp"

namespace wf::scenes {
namespace {

using Draws = std::mt19937_64;

/// Lengths here are in hundredths of a cell.
Vec2 shifted(Cell hundredths, Draws& draws) {
  constexpr int kMostShift = 10;
  const auto shift = [&](int value) {
    return static_cast<float>(value + static_cast<int>(draws() % (2 * kMostShift + 1)) - kMostShift) / 100;
  };
  return {shift(hundredths.x), shift(hundredths.y)};
}

/// `ranks` agents each way, round a centre.
std::vector<Agent> block(Cell centre, Size ranks, int spacing, std::uint8_t team, Draws& draws) {
  std::vector<Agent> agents;
  for (int y = 0; y < ranks.height; ++y) {
    for (int x = 0; x < ranks.width; ++x) {
      const Cell offset{(2 * x + 1 - ranks.width) * spacing / 2, (2 * y + 1 - ranks.height) * spacing / 2};
      agents.push_back({.position = shifted(centre + offset, draws), .team = team});
    }
  }
  return agents;
}

template <class Visit>
void for_each_cell(Area area, const Visit& visit) {
  for (int y = 0; y < area.size.height; ++y) {
    for (int x = 0; x < area.size.width; ++x) visit(area.corner + Cell{x, y});
  }
}

std::vector<Goal> goals_in(Area area) {
  std::vector<Goal> goals;
  for_each_cell(area, [&](Cell cell) { goals.push_back({cell}); });
  return goals;
}

Grid<Cost> open_ground(Size size) { return Grid<Cost>(size, 1); }

void paint(Grid<Cost>& map, Area area, Cost cost) {
  for_each_cell(area, [&](Cell cell) { map[cell] = cost; });
}

/// A wall two cells thick down the middle, with a gap in its own middle.
Grid<Cost> two_rooms(Size size, int gap) {
  Grid<Cost> map = open_ground(size);
  paint(map, {{size.width / 2, 0}, {2, size.height}}, kWall);
  paint(map, {{size.width / 2, (size.height - gap) / 2}, {2, gap}}, 1);
  return map;
}

/// Two blocks trade ends. Their centres are `inset` from the map's edges.
CrowdScene head_on(Grid<Cost> map, int inset, Size ranks, Draws& draws) {
  const Size size = map.size();
  const int middle = size.height * 50;
  return {std::move(map),
          {{block({inset, middle}, ranks, 150, 0, draws), goals_in({{size.width - 1, 0}, {1, size.height}})},
           {block({size.width * 100 - inset, middle}, ranks, 150, 1, draws), goals_in({{0, 0}, {1, size.height}})}}};
}

CrowdScene circle(Draws& draws) {
  constexpr int kAgents = 250;
  constexpr int kCentre = 6000;
  constexpr std::int64_t kOne = 1 << 16;
  constexpr std::int64_t kCosine = 1073402725;  // Of a 250th of a turn, times 2^30.
  constexpr std::int64_t kSine = 26983235;
  AgentGroup group;
  std::int64_t x = 5400 * kOne;
  std::int64_t y = 0;
  for (int index = 0; index < kAgents; ++index) {
    const Cell offset{static_cast<int>(x / kOne), static_cast<int>(y / kOne)};
    group.agents.push_back({.position = shifted(Cell{kCentre, kCentre} + offset, draws)});
    group.points.push_back(
        {static_cast<float>(kCentre - offset.x) / 100, static_cast<float>(kCentre - offset.y) / 100});
    y = (std::exchange(x, (x * kCosine - y * kSine) >> 30) * kSine + y * kCosine) >> 30;
  }
  return {open_ground({120, 120}), {group}};
}

CrowdScene counterflow(Draws& draws) { return head_on(open_ground({200, 20}), 3200, {40, 13}, draws); }

CrowdScene crossing(Draws& draws) {
  return {open_ground({140, 140}),
          {{block({2200, 7000}, {32, 32}, 125, 0, draws), goals_in({{139, 50}, {1, 40}})},
           {block({7000, 2200}, {32, 32}, 125, 1, draws), goals_in({{50, 139}, {40, 1}})}}};
}

CrowdScene door(Draws& draws) {
  return {two_rooms({100, 60}, 3), {{block({2500, 3000}, {40, 50}, 115, 0, draws), goals_in({{99, 0}, {1, 60}})}}};
}

CrowdScene two_way_door(Draws& draws) { return head_on(two_rooms({100, 40}, 4), 2000, {15, 20}, draws); }

CrowdScene corner(Draws& draws) {
  Grid<Cost> map = open_ground({200, 200});
  paint(map, {{0, 80}, {110, 120}}, kWall);
  return {std::move(map), {{block({3000, 4500}, {40, 40}, 125, 0, draws), goals_in({{110, 199}, {90, 1}})}}};
}

CrowdScene gather(Draws& draws) {
  std::vector<Agent> agents = block({10500, 12000}, {100, 50}, 200, 0, draws);
  for (Agent& agent : agents) {
    agent.radius = std::array{0.2F, 0.3F, 0.3F, 0.4F, 0.4F, 0.5F, 0.6F, 0.9F}[draws() % 8];
    agent.speed = std::array{0.12F, 0.15F, 0.2F}[draws() % 3];
  }
  return {open_ground({320, 240}), {{std::move(agents), {{{250, 120}}}}}, false};
}

CrowdScene large(Draws& draws) { return head_on(open_ground({1024, 512}), 36000, {200, 250}, draws); }

struct NamedScene {
  const char* name;
  CrowdScene (*make)(Draws&);
};

constexpr std::array<NamedScene, 8> kScenes{{{"circle", circle},
                                             {"counterflow", counterflow},
                                             {"crossing", crossing},
                                             {"door", door},
                                             {"two-way-door", two_way_door},
                                             {"corner", corner},
                                             {"gather", gather},
                                             {"large", large}}};

}  // namespace

std::vector<std::string> crowd_scene_names() {
  std::vector<std::string> names(kScenes.size());
  std::ranges::transform(kScenes, names.begin(), &NamedScene::name);
  return names;
}

CrowdScene crowd_scene(const std::string& name, std::uint64_t seed) {
  Draws draws(seed);
  for (const NamedScene& scene : kScenes) {
    if (name == scene.name) return scene.make(draws);
  }
  throw Error(fmt::format("there is no scene '{}'; the scenes are {}", name, fmt::join(crowd_scene_names(), ", ")));
}

CrowdScene turned(const CrowdScene& scene) {
  const int height = scene.map.height();
  const auto turn_cell = [&](Cell cell) { return Cell{height - 1 - cell.y, cell.x}; };
  const auto turn_point = [&](Vec2 point) { return Vec2{static_cast<float>(height) - point.y, point.x}; };
  CrowdScene result{Grid<Cost>({height, scene.map.width()}), scene.groups, scene.leave_on_arrival};
  for_each_cell({{}, scene.map.size()}, [&](Cell cell) { result.map[turn_cell(cell)] = scene.map[cell]; });
  for (AgentGroup& group : result.groups) {
    for (Agent& agent : group.agents) {
      agent.position = turn_point(agent.position);
      agent.velocity = {-agent.velocity.y, agent.velocity.x};
    }
    for (Goal& goal : group.goals) goal.cell = turn_cell(goal.cell);
    std::ranges::transform(group.points, group.points.begin(), turn_point);
  }
  return result;
}

}  // namespace wf::scenes
