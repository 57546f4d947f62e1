#include "scenes/routed_crowd.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <utility>

namespace wf::scenes {
namespace {

// The largest parties get a field each, within both of these limits. The others get a path for each agent.
constexpr std::size_t kMostFields = 64;
constexpr std::size_t kMostFieldCells = std::size_t{1} << 26;
/// An agent who has been pushed off its path may be caught behind a wall, so it gets a new one if, in so many
/// steps, it has made less than this share of the way that it could.
constexpr std::uint64_t kStepsPerNewPath = 200;
constexpr float kLeastHeadway = 0.1F;

// Jams are remembered for a while, or the crowd would swing between two doors as each jam cleared.
constexpr std::uint64_t kStepsPerJamCount = 20;
constexpr double kJamMemory = 15.0 / 16;
constexpr Source kJammedAgent{.cell = {}, .strength = 100, .reach = 6};
constexpr double kFullJamCost = 8;  // Times the cheapest ground.

/// The side of the smallest square of cells that holds the agent.
int unit_size_of(const Agent& agent) { return static_cast<int>(std::ceil(2 * agent.radius)); }

Cost cheapest_of(const Grid<Cost>& map) {
  Cost cheapest = kMaxCost;
  for (const Cost cost : map.values()) cheapest = cost == kWall ? cheapest : std::min(cheapest, cost);
  return cheapest;
}

/// The way of the middle cell of a square, in straight lines. It has no cells if there is none.
Path path_of_centre(const CostSnapshot& costs, const PathFinder& finder, PathQuery ends, int unit_size) {
  const Cell to_centre{unit_size / 2, unit_size / 2};
  const Cell corner = ends.from - to_centre;
  const std::optional<Cell> start = costs.nearest_open({std::max(corner.x, 0), std::max(corner.y, 0)}, unit_size);
  if (!start) return {};
  Path path = finder.find(*start, ends.to, {.unit_size = unit_size, .smooth = true, .footprint = Size{1, 1}});
  // It lists each cell on the lines, so that an agent that is pushed aside finds a waypoint close by.
  Cell from = *start;
  for (const Cell to : std::exchange(path.cells, {})) {
    const Cell line = to - from;
    const int pieces = std::max({std::abs(line.x), std::abs(line.y), 1});
    for (int piece = 1; piece <= pieces; ++piece) {
      const auto along = [&](int length) { return static_cast<int>(std::lround(1.0 * length * piece / pieces)); };
      path.cells.push_back(from + to_centre + Cell{along(line.x), along(line.y)});
    }
    from = to;
  }
  return path;
}

}  // namespace

RoutedCrowd::RoutedCrowd(const Device& device, const CrowdSetup& setup)
    : play_(device, setup.scene, setup.options), cheapest_(cheapest_of(setup.scene.map)) {
  std::vector<Agent> agents(setup.rows.size());
  std::ranges::transform(setup.rows, agents.begin(), &AgentRow::agent);
  const std::vector<AgentId> ids = play_.crowd.add(agents);
  stays_.resize(play_.crowd.size() + 1, !setup.scene.leave_on_arrival);

  std::vector<AgentId> holders;
  std::vector<AgentId> travellers;
  std::vector<Vec2> goals;
  for (std::size_t index = 0; index < ids.size(); ++index) {
    const AgentRow& row = setup.rows[index];
    if (row.hold) holders.push_back(ids[index]);
    if (!row.goal) continue;
    travellers.push_back(ids[index]);
    goals.push_back(*row.goal);
  }
  play_.crowd.hold(holders);
  route(travellers, goals);
  avoid_jams(setup.avoid_jams);
}

void RoutedCrowd::step() {
  CrowdSimulator& crowd = play_.crowd;
  crowd.remove(leaving_);
  for (const AgentId id : leaving_) path_trips_.erase(id);
  left_ += std::exchange(leaving_, {}).size();

  if (jams_ && crowd.steps() % kStepsPerJamCount == 0) note_jams();
  if (walls_changed_ || crowd.steps() % kStepsPerNewPath == 0) find_paths_again(!std::exchange(walls_changed_, false));
  crowd.step();
  if (!play_.leave_on_arrival) return;
  leaving_ = crowd.ids({.status = AgentStatus::arrived});
  std::erase_if(leaving_, [&](AgentId id) { return stays_[id]; });
}

void RoutedCrowd::send(std::span<const AgentId> ids, Cell goal) {
  const Vec2 middle{static_cast<float>(goal.x) + 0.5F, static_cast<float>(goal.y) + 0.5F};
  stop(ids);
  route(ids, std::vector(ids.size(), middle));
}

void RoutedCrowd::stop(std::span<const AgentId> ids) {
  play_.crowd.stop(ids);
  for (const AgentId id : ids) {
    path_trips_.erase(id);
    stays_[id] = true;
  }
  std::erase_if(leaving_, [&](AgentId id) { return stays_[id]; });
}

void RoutedCrowd::edit(Cell cell, Cost cost) {
  play_.terrain.fill({cell, {1, 1}}, cost);
  walls_changed_ = true;
}

std::vector<AgentStatus> RoutedCrowd::statuses(std::span<const AgentId> ids) const {
  std::vector<AgentStatus> statuses = play_.crowd.statuses(ids);
  for (std::size_t index = 0; index < ids.size(); ++index) {
    if (statuses[index] == AgentStatus::idle && path_trips_.contains(ids[index]))
      statuses[index] = AgentStatus::stranded;
  }
  return statuses;
}

void RoutedCrowd::route(std::span<const AgentId> ids, std::span<const Vec2> goals) {
  const std::vector<Agent> agents = play_.crowd.agents(ids);
  std::vector<AgentId> flyers;
  std::vector<Vec2> points;
  std::map<std::tuple<int, int, int>, std::vector<AgentId>> walkers;
  for (std::size_t index = 0; index < ids.size(); ++index) {
    if (agents[index].flying) {
      flyers.push_back(ids[index]);
      points.push_back(goals[index]);
    } else {
      const Cell goal = cell_of(goals[index]);
      walkers[{goal.x, goal.y, unit_size_of(agents[index])}].push_back(ids[index]);
    }
  }
  play_.crowd.go_to(flyers, points);

  std::vector<Party> parties;
  for (auto& [key, members] : walkers) {
    const auto [x, y, unit_size] = key;
    parties.push_back({{x, y}, unit_size, std::move(members)});
  }
  std::ranges::stable_sort(parties, std::greater{}, [](const Party& party) { return party.ids.size(); });
  const std::size_t fields = std::clamp<std::size_t>(kMostFieldCells / play_.terrain.size().cells(), 1, kMostFields);
  std::vector<AgentId> others;
  for (std::size_t rank = 0; rank < parties.size(); ++rank) {
    const Party& party = parties[rank];
    if (rank < fields) {
      follow_field(party);
    } else {
      for (const AgentId id : party.ids) path_trips_[others.emplace_back(id)] = {party.goal};
    }
  }
  find_paths(others);
}

void RoutedCrowd::follow_field(const Party& party) {
  FlowField field(play_.terrain, {.any_angle = true});
  field.solve(costs_for(party.unit_size), party.goal, {.footprint = Size{1, 1}});
  play_.crowd.follow(party.ids, field);
}

void RoutedCrowd::find_paths(std::span<const AgentId> ids) {
  if (ids.empty()) return;
  const CostSnapshot costs = play_.costs.snapshot();
  const PathFinder finder(costs);
  const std::vector<Agent> agents = play_.crowd.agents(ids);
  for (std::size_t index = 0; index < ids.size(); ++index) {
    // Only a square with an odd side has a cell in its middle, so only its path keeps a whole disc off the walls.
    const int size = unit_size_of(agents[index]);
    const PathQuery ends{cell_of(agents[index].position), path_trips_.at(ids[index]).goal};
    Path path = path_of_centre(costs, finder, ends, size | 1);
    if (path.cells.empty() && size % 2 == 0) path = path_of_centre(costs, finder, ends, size);
    path.cells.empty() ? play_.crowd.stop({ids[index]}) : play_.crowd.follow({ids[index]}, path);
  }
}

void RoutedCrowd::find_paths_again(bool only_stuck) {
  if (path_trips_.empty()) return;
  std::vector<AgentId> ids;
  for (const auto& [id, trip] : path_trips_) ids.push_back(id);
  const std::vector<Agent> agents = play_.crowd.agents(ids);
  const std::vector<AgentStatus> statuses = play_.crowd.statuses(ids);
  std::vector<AgentId> chosen;
  for (std::size_t index = 0; index < ids.size(); ++index) {
    const Vec2 now = agents[index].position;
    const Vec2 before = std::exchange(path_trips_.at(ids[index]).last_seen, now);
    const float made = std::max(std::abs(now.x - before.x), std::abs(now.y - before.y));
    const bool stuck =
        statuses[index] != AgentStatus::idle && made < kLeastHeadway * kStepsPerNewPath * agents[index].speed;
    if (statuses[index] != AgentStatus::arrived && (stuck || !only_stuck)) chosen.push_back(ids[index]);
  }
  find_paths(chosen);
}

CostMap& RoutedCrowd::costs_for(int unit_size) {
  if (unit_size == 1) return play_.costs;
  const auto [place, is_new] = wider_costs_.try_emplace(unit_size, play_.terrain, Mover{.unit_size = unit_size});
  if (is_new && jams_) blend(place->second);
  return place->second;
}

void RoutedCrowd::avoid_jams(bool avoid) {
  if (avoid == avoids_jams()) return;
  if (avoid) {
    jams_ = {InfluenceMap(play_.terrain), PotentialField(play_.terrain)};
  } else {
    jams_.reset();
  }
  blend_all();
}

void RoutedCrowd::note_jams() {
  jams_->now.spread(play_.crowd.sources(kJammedAgent, {.status = AgentStatus::jammed, .flying = false}));
  jams_->recent.blend({{jams_->recent, kJamMemory}, {jams_->now, 1 - kJamMemory, kFullJam}});
  blend_all();
}

void RoutedCrowd::blend_all() {
  blend(play_.costs);
  for (auto& [unit_size, costs] : wider_costs_) blend(costs);
}

void RoutedCrowd::blend(CostMap& costs) const {
  jams_ ? costs.blend({{jams_->recent, kFullJamCost * cheapest_ / kFullJam}}) : costs.blend({});
}

}  // namespace wf::scenes
