#include "game_script.hpp"

#include <algorithm>
#include <utility>

namespace wf::bench {
namespace {

constexpr std::size_t kGameUnits = 10'000;
constexpr std::size_t kGroups = 30;
constexpr std::size_t kLandGroups = 18;
constexpr std::size_t kThreats = 120;
constexpr std::size_t kPathsPerFrame = 10;
constexpr std::size_t kStandingBuildings = 40;
constexpr int kFramesPerEdit = 4;
constexpr int kCampRange = 24;  // Cells each way, as are the next three.
constexpr int kGateRange = 12;
constexpr int kCliffRange = 24;
constexpr int kNearbyRange = 128;

constexpr Surface kLand = 0;
constexpr Surface kWater = 1;
constexpr Surface kGate = 2;
constexpr Surface kFootway = 3;  // The links have it, and no cell does.

/// Sizes 1 to 3 of each of: the land units that own the gate, the other team's, boats and aircraft.
std::vector<Mover> game_movers() {
  const std::map<Surface, Cost> kinds[] = {{},
                                           {{kGate, kWall}},
                                           {{kLand, kWall}, {kWater, 1}, {kGate, kWall}, {kFootway, kWall}},
                                           {{kLand, 1}, {kWater, 1}, {kGate, 1}, {kFootway, kWall}}};
  std::vector<Mover> movers;
  for (const auto& surface_costs : kinds) {
    for (int size = 1; size <= 3; ++size) movers.push_back({.unit_size = size, .surface_costs = surface_costs});
  }
  return movers;
}

/// Three groups for each land mover, and then two for each of the others.
std::size_t mover_of_group(std::size_t group) { return group < kLandGroups ? group % 6 : 6 + group % 6; }

class ScriptWriter {
 public:
  explicit ScriptWriter(const Grid<Cost>& map) : script_{map, Grid<Surface>(map.size(), kLand)} {
    script_.movers = game_movers();
    flood();
    add_gate_and_links();
    add_groups();
    ground_ = script_.map;
    built_ = script_.map;
    while (standing_.size() < kStandingBuildings) raise();
    script_.map = built_;
    threats_.resize(kThreats);
    for (Source& threat : threats_) {
      threat = {draw([&](Cell at) { return ground_[at] != kWall; }), 24, 24, 0, Spread::disc};
      threat_headings_.push_back(random_direction());
    }
  }

  GameScript write(int frames) && {
    const CostSnapshot scouts = costs_of(0);
    for (int index = 0; index < frames; ++index) {
      GameScript::Frame& frame = script_.frames.emplace_back();
      if (index % kFramesPerEdit == 0) frame.edit = index / kFramesPerEdit % 2 == 0 ? raise() : raze();
      move_threats();
      frame.threats = threats_;
      while (frame.paths.size() < kPathsPerFrame) {
        const std::vector<Cell>& route = routes_[rng_() % routes_.size()];
        const Cell from = route[rng_() % route.size()];
        const auto reachable = [&](Cell to) { return scouts.reachable(from, to); };
        frame.paths.push_back({from, frame.paths.empty() ? route.back() : draw_near(from, kNearbyRange, reachable)});
      }
    }
    return std::move(script_);
  }

 private:
  using CellTest = std::function<bool(Cell)>;

  [[nodiscard]] Area around(Cell middle, int range) const {
    const Cell first{std::max(middle.x - range, 0), std::max(middle.y - range, 0)};
    const Cell end{std::min(middle.x + range + 1, script_.map.width()),
                   std::min(middle.y + range + 1, script_.map.height())};
    return {first, {end.x - first.x, end.y - first.y}};
  }

  /// A random cell that passes the test. On a map that has next to none, it may be one that fails.
  Cell draw_near(Cell middle, int range, const CellTest& test) {
    const Area area = around(middle, range);
    Cell at;
    for (int draws = 0; draws < 1000; ++draws) {
      at = area.corner + random_cell(area.size, rng_);
      if (test(at)) break;
    }
    return at;
  }
  Cell draw(const CellTest& test) { return draw_near({}, kMaxSide, test); }
  Direction random_direction() { return static_cast<Direction>(rng_() % kArrived); }

  [[nodiscard]] CostSnapshot costs_of(std::size_t mover) const {
    return CostMap(script_.terrain(Device::cpu({.threads = 1})), script_.movers[mover]).snapshot();
  }

  /// Tests for the region that most of some random open cells lie in.
  CellTest main_region(const CostSnapshot& costs) {
    std::vector<Cell> cells(32);
    for (Cell& cell : cells) cell = draw([&](Cell at) { return costs.at(at) != kWall; });
    const Cell anchor = std::ranges::max(cells, {}, [&](Cell to) {
      return std::ranges::count_if(cells, [&](Cell from) { return costs.reachable(from, to); });
    });
    return [=](Cell at) { return costs.reachable(at, anchor) && costs.reachable(anchor, at); };
  }

  void flood() {
    const Size size = script_.map.size();
    for_each_cell({{0, size.height - size.height / 5}, {size.width, size.height / 5}}, [&](Cell at) {
      if (std::exchange(script_.map[at], kWall) != kWall) script_.surface[at] = kWater;
    });
  }

  void add_gate_and_links() {
    const CostSnapshot largest = costs_of(2);
    const CellTest on_land = main_region(largest);
    const Cell start = draw(on_land);
    const std::vector<Cell> road = PathFinder(largest).find(start, draw(on_land)).cells;
    if (!road.empty()) {
      const Area gate = around(road[road.size() / 2], std::min(kGateRange, script_.map.width() / 16));
      for_each_cell(gate,
                    [&](Cell at) { script_.surface[at] = script_.map[at] != kWall ? kGate : script_.surface[at]; });
    }
    const auto add = [&](const Link& link) {
      if (link.from != link.to) script_.links.push_back(link);
    };
    add({.from = draw(on_land), .to = draw(on_land), .cost = 10 * kCellDistance, .surface = kFootway});
    Cell foot;
    const Cell top = draw([&](Cell at) {
      foot = at + Cell{0, kCliffRange};
      return script_.map.size().contains(foot) && on_land(at) && on_land(foot) && !largest.in_sight(at, foot);
    });
    if (script_.map.size().contains(foot))
      add({.from = top, .to = foot, .cost = kCliffRange * kCellDistance, .one_way = true, .surface = kFootway});
  }

  void add_groups() {
    script_.groups.resize(kGroups);
    for (std::size_t mover = 0; mover < script_.movers.size(); ++mover) {
      const CostSnapshot costs = costs_of(mover);
      const CellTest at_home = main_region(costs);
      for (std::size_t index = 0; index < kGroups; ++index) {
        if (mover_of_group(index) != mover) continue;
        GameScript::Group& group = script_.groups[index] = {mover, draw(at_home)};
        const Cell camp = draw(at_home);
        for (std::size_t unit = index; unit < kGameUnits; unit += kGroups)
          group.camp.push_back(draw_near(camp, kCampRange, at_home));
        if (index >= kLandGroups) continue;
        std::vector<Cell>& route = routes_.emplace_back(PathFinder(costs).find(camp, group.goal).cells);
        if (route.empty()) route = {camp};
      }
    }
  }

  Edit build(Edit edit) {
    for_each_cell({edit.corner, edit.costs.size()}, [&](Cell at) { built_[at] = edit.costs[at - edit.corner]; });
    return edit;
  }
  Edit raise() {
    const auto spares_goals = [&](Area site) {
      return std::ranges::none_of(script_.groups, [&](const auto& group) { return site.contains(group.goal); });
    };
    return build(raising(standing_.emplace_back(building_site(built_, rng_, spares_goals))));
  }
  Edit raze() {
    std::swap(standing_[rng_() % standing_.size()], standing_.back());
    const Area site = standing_.back();
    standing_.pop_back();
    return build(razing(site, ground_));
  }

  /// Each goes straight on, and turns at random where a wall is in its way.
  void move_threats() {
    for (std::size_t index = 0; index < kThreats; ++index) {
      for (int turns = 0; turns < 32; ++turns) {
        const Cell next = threats_[index].cell + step_of(threat_headings_[index]);
        if (ground_.size().contains(next) && ground_[next] != kWall) {
          threats_[index].cell = next;
          break;
        }
        threat_headings_[index] = random_direction();
      }
    }
  }

  GameScript script_;
  std::mt19937 rng_{4};
  Grid<Cost> ground_;  ///< Without any building.
  Grid<Cost> built_;   ///< With those of `standing_`.
  std::vector<Area> standing_;
  std::vector<std::vector<Cell>> routes_;  ///< Each land group's, from its camp to its goal.
  std::vector<Source> threats_;
  std::vector<Direction> threat_headings_;
};

}  // namespace

Terrain GameScript::terrain(const Device& device) const {
  Terrain made(device, map, surface);
  for (const Link& link : links) made.link(link);
  return made;
}

GameScript game_script(const Grid<Cost>& map, int frames) { return ScriptWriter(map).write(frames); }

}  // namespace wf::bench
