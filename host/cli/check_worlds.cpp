// The stages of `warfield check` for movers, buildings, links, repair, any-angle fields and zones.
#include <array>
#include <bit>

#include "check_stages.hpp"
#include "warfield/tactics.hpp"
#include "warfield/zones.hpp"

namespace wf::cli {
namespace {

constexpr Area kKeep{{60, 28}, {9, 7}};  // It lies across the edges of tiles.

/// Patches of the surfaces 1 to 3 among those of 0.
Grid<Surface> patchwork() {
  Grid<Surface> surface(kFieldSize);
  for (int y = 0; y < kFieldSize.height; ++y) {
    for (int x = 0; x < kFieldSize.width; ++x) {
      const int patch = (x / 9 * 5 + y / 7 * 3) % 13;
      surface[{x, y}] = static_cast<Surface>(patch <= 3 ? patch : 0);
    }
  }
  return surface;
}

Cell open_near(const CostMap& costs, int index) {
  return costs.snapshot().nearest_open(scattered(index)).value_or(Cell{});
}

/// Links of both kinds, some for the movers of one surface only. Returns the first.
LinkId add_links(Terrain& terrain, const CostMap& costs) {
  std::vector<LinkId> ids;
  for (int index = 1; index <= 12; ++index) {
    ids.push_back(terrain.link({open_near(costs, index), open_near(costs, 2 * index + 31),
                                static_cast<Distance>(index) * 150, index % 2 == 0, static_cast<Surface>(index % 4)}));
  }
  return ids.front();
}

/// Adds all that a field holds: distances, directions, the links to take, and its summary.
void add_field(Stage& stage, const FlowField& flow) {
  const Grid<Direction> directions = flow.directions();
  stage.add(flow.distances().values());
  stage.add(directions.values());
  std::vector<Cell> cells{{0, 0}};
  for (int y = 0; y < kFieldSize.height; ++y) {
    for (int x = 0; x < kFieldSize.width; ++x) {
      if (directions[{x, y}] == kTakeLink) cells.push_back({x, y});
    }
  }
  for (const Crossing& crossing : flow.link_at(cells))
    stage.numbers.insert(stage.numbers.end(), {crossing.link, crossing.to.x, crossing.to.y});
  stage.add(flow.distance_at(cells));
  const FieldSummary summary = flow.summary();
  stage.numbers.insert(stage.numbers.end(), {static_cast<std::int64_t>(summary.status),
                                             static_cast<std::int64_t>(summary.reached), flow.goals_blocked() ? 1 : 0});
}

Stage field_stage(std::string name, const FlowField& flow) {
  Stage stage = steering_of(std::move(name), flow);
  add_field(stage, flow);
  return stage;
}

void spread_with_buildings(InfluenceMap& layer) {
  std::vector<Source> sources;
  std::vector<AreaSource> areas;
  for (const Spread spread : {Spread::walk, Spread::disc, Spread::square}) {
    const std::vector<Source> some = sources_of(spread);
    sources.insert(sources.end(), some.begin(), some.begin() + 12);
    const int kind = static_cast<int>(spread);
    areas.push_back({{kKeep.corner, 70 - 50 * kind, 6 + 7 * kind, kind, spread}, kKeep.size});
    areas.push_back({{{30 * kind, 70}, 40, 20 - 7 * kind, 0, spread}, {40, 5}});
  }
  layer.spread(sources, areas);
}

Stage sites_of(const Layer& layer, const Layer& mask, const CostMap& mover) {
  Stage stage{"building sites"};
  for (const SpotOptions& options :
       {SpotOptions{.count = 6, .apart = 9, .footprint = {4, 3}, .mask = &mask},
        SpotOptions{.count = 6, .lowest = true, .footprint = {2, 5}, .mask = &mask, .mover = &mover}}) {
    for (const Spot& spot : best_cells(layer, options))
      stage.numbers.insert(stage.numbers.end(), {spot.cell.x, spot.cell.y, spot.value});
  }
  return stage;
}

/// Repairs the fields after each kind of change.
Stage repairs_of(Terrain& terrain, const CostMap& costs, LinkId link, FlowField& first, FlowField& second) {
  Stage stage{"repair"};
  const auto repair = [&] {
    repair_fields(std::array{std::ref(first), std::ref(second)});
    add_field(stage, first);
    add_field(stage, second);
  };
  terrain.fill({{26, 20}, {12, 30}}, kWall);
  repair();
  terrain.fill({{20, 28}, {30, 8}}, kOpenGround);
  terrain.fill_surface({{80, 50}, {20, 20}}, 1);
  repair();
  terrain.unlink(link);
  terrain.link({open_near(costs, 70), open_near(costs, 90), 1, true});
  repair();
  return stage;
}

/// Adds the field, and the bits of its headings at positions all over their cells.
void add_headings(Stage& stage, const FlowField& flow) {
  add_field(stage, flow);
  std::vector<Vec2> positions{{-1, 0}};
  for (int index = 0; index < 500; ++index) {
    const auto [x, y] = scattered(index);
    positions.push_back({static_cast<float>(16 * x + index % 16) / 16, static_cast<float>(32 * y + index % 31) / 32});
  }
  std::vector<Vec2> headings(positions.size());
  flow.headings(positions, headings);
  for (const Vec2 heading : headings) stage.numbers.push_back(std::bit_cast<std::int64_t>(heading));
}

/// An any-angle field, before and after a building is raised.
Stage any_angle_of(Terrain& terrain, const CostMap& costs) {
  Stage stage{"an any-angle field"};
  FlowField flow(terrain, {.any_angle = true});
  flow.solve(costs, open_near(costs, 5), {.leave_walls = true});
  add_headings(stage, flow);
  terrain.fill({{42, 40}, {12, 8}}, kWall);
  flow.repair();
  add_headings(stage, flow);
  return stage;
}

/// Zones are made on the host, from the costs and the influence that the back end hands over after each edit.
Stage zones_of(Terrain& terrain, const CostMap& costs, const Layer& threat) {
  Stage stage{"zones"};
  const Zones zones(costs);
  for (const Cost cost : {kWall, kOpenGround}) {
    terrain.fill({{70, 3}, {2, 69}}, cost);
    stage.add(zones.labels().values());
    stage.add(zones.strength(threat));
    for (const Zone& zone : zones.zones()) stage.add(zone.neighbours);
    for (const Choke& choke : zones.chokes()) stage.add(std::array{choke.middle.x, choke.middle.y});
  }
  return stage;
}

}  // namespace

std::vector<Stage> world_stages(const Device& device, const Grid<Cost>& map) {
  Terrain terrain(device, map, patchwork());
  terrain.fill(kKeep, kWall);
  InfluenceMap threat(terrain, {.over_walls = true});
  InfluenceMap mask(terrain);
  spread_with_buildings(threat);
  spread_with_buildings(mask);

  const CostMap walker(terrain, {.surface_costs = {{2, kWall}}});
  CostMap cart(
      terrain,
      {.unit_size = 2, .surface_costs = {{1, 3}, {3, kWall}}, .wall_cost = 20, .wall_range = 3, .neighbours = 4});
  cart.blend({{threat, 0.2}});
  const LinkId link = add_links(terrain, cart);
  std::vector<Stage> stages{stage_of("influence over walls", threat.read()),
                            stage_of("influence of buildings", mask.read()), stage_of("a mover's costs", cart.read()),
                            sites_of(threat, mask, cart)};

  FlowField linked(terrain);
  linked.solve(walker, open_near(walker, 5));
  stages.push_back(field_stage("a field with links", linked));

  FlowField siege(terrain);
  siege.solve(cart, kKeep.corner, {.footprint = kKeep.size, .within = 2, .nearest = true, .leave_walls = true});
  stages.push_back(field_stage("a field to a building", siege));

  FlowField order(terrain);
  const Cell goal = open_near(walker, 5);
  const std::array until{
      walker.snapshot().nearest_open(goal + Cell{goal.x < 50 ? 12 : -12, 0}, 1, goal).value_or(goal)};
  order.solve(walker, goal, {.until = until, .margin = 300});
  stages.push_back(field_stage("a field that stops early", order));

  stages.push_back(repairs_of(terrain, cart, link, linked, siege));
  stages.push_back(any_angle_of(terrain, walker));
  stages.push_back(zones_of(terrain, cart, threat));
  return stages;
}

}  // namespace wf::cli
