#include "crowd_session.hpp"

#include <set>

namespace wf::view {
namespace {

constexpr int kCrowdSpeed = 60;
constexpr std::uint64_t kStepsAveraged = 40;
/// From afar, more agents than this are drawn as tints, whose time does not grow with their number.
constexpr std::size_t kMostSprites = 20'000;
constexpr std::size_t kMostGoalMarks = 32;

void paint_agents(std::span<const Agent> agents, TintImage& image) {
  // A lone agent must still show.
  const float opacity = 0.4F + 0.5F / static_cast<float>(image.grid.stride * image.grid.stride);
  std::array<Tint, kMaxFactions> tints;
  for (int team = 0; team < kMaxFactions; ++team) tints[team] = Tint::of(faction_colour(team), opacity);
  for (const Agent& agent : agents) {
    if (Tint* tint = image.at(scenes::cell_of(agent.position))) *tint = tints[agent.team % kMaxFactions].over(*tint);
  }
}

/// The area, and as far round it as an agent's rim can reach.
Area with_agents_rims(Area area) {
  constexpr int kRim = static_cast<int>(kMaxAgentRadius);
  return {area.corner - Cell{kRim, kRim}, {area.size.width + 2 * kRim, area.size.height + 2 * kRim}};
}

}  // namespace

CrowdSession::CrowdSession(Device device, scenes::CrowdSetup setup)
    : Session(Ground(setup.scene.map)),
      device_(std::move(device)),
      setup_(std::move(setup)),
      first_map_(setup_.scene.map) {
  set_speed(kCrowdSpeed);
  on(Restart{});
}

SessionInfo CrowdSession::info() const {
  return {.map = first_map_.size(), .terrain = ground().texture(), .crowd = true};
}

void CrowdSession::step() {
  begin_tick();
  if (auto* group = std::get_if<GroupSelected>(&mode_); group != nullptr && !routed_->leaving().empty()) {
    std::erase_if(group->units, [&](AgentId id) { return std::ranges::binary_search(routed_->leaving(), id); });
    if (group->units.empty()) mode_ = Idle{};
  }
  const Clock::time_point start = Clock::now();
  routed_->step();
  device_.synchronize();
  const auto averaged = static_cast<double>(std::min(routed_->crowd().steps(), kStepsAveraged));
  step_seconds_ += (seconds_since(start) - step_seconds_) / averaged;
  end_tick(step_seconds_);
}

void CrowdSession::handle(const ControlEvent& event) {
  std::visit([this](const auto& alternative) { on(alternative); }, event);
}

void CrowdSession::on(const Click& click) {
  if (const auto* brush = std::get_if<BrushSelected>(&mode_)) return paint({click.cell, click.cell}, brush->builds);
  const Grid<Cost>& map = setup_.scene.map;
  if (!map.size().contains(click.cell)) return;
  if (map[click.cell] == kWall) return notify("A goal cannot be inside a wall");
  const std::vector<AgentId> ids = commanded();
  routed_->send(ids, click.cell);
  for (const AgentId id : ids) destinations_[id] = click.cell;
  if (!click.keep) mode_ = Idle{};
}

void CrowdSession::on(const Drag& drag) {
  if (const auto* brush = std::get_if<BrushSelected>(&mode_)) return paint(drag, brush->builds);
  const Area box = box_of(drag, first_map_.size());
  const std::vector<AgentId> ids = routed_->crowd().ids();
  const std::vector<Vec2> positions = routed_->crowd().positions(ids);
  std::vector<AgentId> boxed;
  for (std::size_t index = 0; index < ids.size(); ++index) {
    if (box.contains(scenes::cell_of(positions[index]))) boxed.push_back(ids[index]);
  }
  select(std::move(boxed));
}

void CrowdSession::on(PickFaction pick) { select(routed_->crowd().ids({.team = pick.faction})); }

void CrowdSession::on(Stop /*stop*/) {
  const std::vector<AgentId> ids = commanded();
  routed_->stop(ids);
  for (const AgentId id : ids) destinations_[id] = {};
}

void CrowdSession::on(Restart /*restart*/) {
  if (routed_) setup_.avoid_jams = routed_->avoids_jams();
  routed_.emplace(device_, setup_);
  mode_ = Idle{};
  destinations_.assign(1, {});
  for (const scenes::AgentGroup& group : setup_.scene.groups) {
    for (std::size_t index = 0; index < group.agents.size(); ++index) {
      destinations_.push_back(group.points.empty() ? Destination{&group}
                                                   : scenes::cell_of(group.points[index % group.points.size()]));
    }
  }
  for (const AgentRow& row : setup_.rows)
    destinations_.push_back(row.goal ? scenes::cell_of(*row.goal) : Destination{});
}

void CrowdSession::paint(const Drag& stroke, bool builds) {
  Grid<Cost>& map = setup_.scene.map;
  for (const Cell at : cells_of(stroke, builds)) {
    if (!map.size().contains(at) || (map[at] == kWall) == builds) continue;
    map[at] = builds ? kWall : std::max(first_map_[at], kOpenGround);
    routed_->edit(at, map[at]);
  }
}

void CrowdSession::select(std::vector<AgentId> ids) { mode_ = ids.empty() ? Mode{} : GroupSelected{std::move(ids)}; }

std::vector<AgentId> CrowdSession::commanded() const {
  if (const auto* group = std::get_if<GroupSelected>(&mode_)) return group->units;
  std::vector<AgentId> ids = routed_->crowd().ids();
  const std::vector<AgentId> holders = routed_->crowd().ids({.status = AgentStatus::holding});
  std::erase_if(ids, [&](AgentId id) { return std::ranges::binary_search(holders, id); });
  return ids;
}

void CrowdSession::paint_jams(TintImage& image) const {
  if (!routed_->avoids_jams()) return;
  const Grid<Influence> jams = routed_->jams()->sample(image.grid);
  std::ranges::transform(
      jams.values(), image.tints.values(), image.tints.values().begin(), [](Influence jam, Tint under) {
        return Tint::of(kJam, 0.7F * static_cast<float>(jam) / scenes::RoutedCrowd::kFullJam).over(under);
      });
}

std::vector<Cell> CrowdSession::paint_goals(std::span<const AgentId> ids, TintImage& image) const {
  const Tint glow = Tint::of(kGlow, 0.9F);
  const auto paint_goal = [&](Cell cell) {
    if (Tint* tint = image.at(cell)) *tint = glow;
  };
  std::vector<Cell> marks;
  const auto mark = [&](Cell cell) {
    if (marks.size() <= kMostGoalMarks && std::ranges::count(marks, cell) == 0) marks.push_back(cell);
  };
  std::set<const scenes::AgentGroup*> groups;
  for (const AgentId id : ids) {
    if (const auto* group = std::get_if<const scenes::AgentGroup*>(&destinations_[id])) groups.insert(*group);
    if (const auto* cell = std::get_if<Cell>(&destinations_[id])) {
      paint_goal(*cell);
      mark(*cell);
    }
  }
  for (const scenes::AgentGroup* group : groups) {
    for (const Goal& goal : group->goals) paint_goal(goal.cell);
    if (group->goals.size() == 1) mark(group->goals.front().cell);
  }
  if (marks.size() > kMostGoalMarks) marks.clear();
  return marks;
}

Scene CrowdSession::capture(const ViewRequest& request) {
  const std::vector<AgentId> ids = routed_->crowd().ids();
  const std::vector<Agent> agents = routed_->crowd().agents(ids);
  const std::vector<AgentStatus> statuses = routed_->statuses(ids);
  const Grid<Cost>& map = setup_.scene.map;

  Scene scene = blank_scene(request);
  CrowdDetails& details = scene.crowd.emplace();
  scene.tint_image = ground().changed_walls(map, request.grid);
  paint_jams(scene.tint_image);
  details.goals = paint_goals(ids, scene.tint_image);
  details.avoids_jams = routed_->avoids_jams();
  details.step_seconds = step_seconds_;
  details.statuses[static_cast<std::size_t>(AgentStatus::arrived)] = routed_->left();

  const Area in_view = with_agents_rims(request.grid.area);
  for (std::size_t index = 0; index < ids.size(); ++index) {
    ++details.teams[agents[index].team];
    ++details.statuses[static_cast<std::size_t>(statuses[index])];
    if (in_view.contains(scenes::cell_of(agents[index].position)))
      details.agents.push_back({ids[index], agents[index], statuses[index]});
  }
  if (!request.close_up && details.agents.size() > kMostSprites) {
    details.agents = {};
    paint_agents(agents, scene.tint_image);
  }
  TintImage minimap = ground().changed_walls(map, minimap_grid(map.size()));
  paint_agents(agents, minimap);
  scene.minimap = std::make_shared<const TintImage>(std::move(minimap));

  scene.mode = mode_;
  details.under_way = routed_->under_way() || tick() == 0;
  scene.backend = device_.backend();
  scene.device = device_.name();
  return scene;
}

}  // namespace wf::view
