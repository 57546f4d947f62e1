#include "drill.hpp"

#include <algorithm>

namespace wf::test {
namespace {

std::vector<Cell> cells_where(const Battle& battle, int Unit::*member, int value) {
  std::vector<Cell> cells;
  for (const Unit& unit : battle.units()) {
    if (unit.*member == value) cells.push_back(unit.cell);
  }
  std::ranges::sort(cells, {}, [](Cell at) { return std::pair(at.y, at.x); });
  return cells;
}

/// A river with a bridge and a link, a hill and a wood.
void lay_out_valley(Scenario& scenario) {
  const Size size = scenario.map.size();
  scenario.surface = Grid<Surface>(size);
  scenario.elevation = Grid<Elevation>(size);
  scenario.opacity = Grid<Opacity>(size, Opacity::if_wall);
  for (const Cell at : block({{15, 0}, {2, size.height}})) {
    scenario.surface[at] = 1;
    scenario.opacity[at] = Opacity::clear;
    if (at.y < 9 || at.y > 13) scenario.map[at] = kWall;
  }
  for (const Cell at : block({{19, 6}, {4, 8}})) scenario.elevation[at] = 1;
  for (const Cell at : block({{10, 15}, {2, 2}})) scenario.opacity[at] = Opacity::opaque;
  scenario.links = {{{14, 20}, {17, 20}}, {{14, 21}, {17, 20}}, {{17, 2}, {14, 2}, kCellDistance, true}};
}

}  // namespace

Scenario drilled(Scenario scenario) {
  scenario.kinds.push_back({.name = "porter", .health = 30000, .damage = 0, .price = 0});
  scenario.rules = default_scenario(2).rules;
  scenario.rules.morale = false;
  return scenario;
}

Scenario drill_ground(Size size) {
  Scenario scenario = drilled(position("."));
  scenario.map = Grid<Cost>(size, kOpenGround);
  scenario.factions[kBlue].units = {{{size.width - 1, size.height - 1}, kPost}};
  return scenario;
}

std::vector<Cell> block(Area area) {
  std::vector<Cell> cells = reference::cells_of(area.size);
  for (Cell& at : cells) at = at + area.corner;
  return cells;
}

void add_units(Scenario& scenario, int faction, int kind, Area area) {
  for (const Cell at : block(area)) scenario.factions[faction].units.push_back({at, kind});
}

Regiment& enlist(Scenario& scenario, int faction, int kind, Area area, int facing) {
  return scenario.regiments.emplace_back(
      Regiment{std::to_string(scenario.regiments.size()), faction, kind, block(area), Formation::line, facing});
}

void build(Scenario& scenario, Area walls) {
  for (const Cell at : block(walls)) scenario.map[at] = kWall;
}

Battle after(int ticks, const Scenario& scenario) {
  static const Device kCpu = Device::cpu({.threads = 1});
  Battle battle(kCpu, scenario);
  battle.run(ticks);
  return battle;
}

bool run_until(Battle& battle, int ticks, const std::function<bool()>& holds) {
  for (int tick = 0; tick < ticks && !holds(); ++tick) battle.run();
  return holds();
}

std::vector<Cell> cells_of_regiment(const Battle& battle, int regiment) {
  return cells_where(battle, &Unit::regiment, regiment);
}

std::vector<Cell> cells_of_faction(const Battle& battle, int faction) {
  return cells_where(battle, &Unit::faction, faction);
}

Area bounds_of(const std::vector<Cell>& cells) {
  if (cells.empty()) return {};
  const auto [west, east] = std::ranges::minmax(cells, {}, &Cell::x);
  const auto [north, south] = std::ranges::minmax(cells, {}, &Cell::y);
  return {{west.x, north.y}, {east.x - west.x + 1, south.y - north.y + 1}};
}

std::string shape_of(const std::vector<Cell>& cells) {
  const Area bounds = bounds_of(cells);
  std::string shape;
  for (const Cell at : block(bounds)) {
    if (at.x == bounds.corner.x && !shape.empty()) shape += '/';
    shape += std::ranges::count(cells, at) > 0 ? 'x' : '.';
  }
  return shape;
}

std::vector<std::int64_t> ticks_of(const Battle& battle, BattleEvent::Type type, int regiment) {
  std::vector<std::int64_t> ticks;
  for (const BattleEvent& event : battle.events()) {
    if (event.type == type && event.regiment == regiment) ticks.push_back(event.tick);
  }
  return ticks;
}

Scenario all_arms() {
  enum Side { kWest, kEast, kAlly, kPlayer };
  constexpr int kBoat = kPorter + 1;
  Scenario scenario = drill_ground({32, 24});
  lay_out_valley(scenario);
  scenario.kinds.push_back(
      {.name = "boat", .range = 3, .mover = Mover{.surface_costs = {{1, 1}}, .default_cost = kWall}});
  scenario.kinds[kCavalry].charge = 100;
  scenario.kinds[kCavalry].bonus = {{"archer", 50}};
  scenario.kinds[kCavalry].mover = Mover{.slope_cost = 2};
  for (UnitKind& kind : scenario.kinds) kind.sight = 9;
  scenario.rules.morale = true;
  scenario.rules.fog = true;
  scenario.rules.solve_ticks = 4;
  scenario.rules.rally_ticks = 12;
  scenario.factions = {{.name = "west", .raiders = 20, .budget = {2, 4, 5}, .team = "left"},
                       {.name = "east", .team = "right", .general = true},
                       {.name = "ally", .budget = {0, 2, 9}, .team = "right"},
                       {.name = "player", .control = Control::player, .budget = {20, 20, 1}, .team = "left"}};
  add_units(scenario, kWest, kInfantry, {{13, 19}, {2, 4}});
  add_units(scenario, kWest, kArcher, {{12, 19}, {1, 3}});
  add_units(scenario, kWest, kBoat, {{15, 4}, {2, 1}});
  add_units(scenario, kEast, kInfantry, {{24, 8}, {2, 4}});
  add_units(scenario, kEast, kArcher, {{19, 8}, {1, 3}});
  add_units(scenario, kAlly, kArcher, {{17, 20}, {1, 1}});
  add_units(scenario, kAlly, kTurret, {{22, 22}, {1, 1}});
  add_units(scenario, kPlayer, kGunner, {{10, 3}, {1, 3}});

  enlist(scenario, kPlayer, kInfantry, {{13, 8}, {2, 6}});
  enlist(scenario, kPlayer, kCavalry, {{6, 9}, {3, 3}}).formation = Formation::wedge;
  enlist(scenario, kAlly, kInfantry, {{16, 9}, {2, 5}}, 270).morale = 2;
  enlist(scenario, kWest, kInfantry, {{4, 15}, {2, 4}}).formation = Formation::column;
  enlist(scenario, kAlly, kCavalry, {{24, 9}, {2, 3}}, 270).arrives = {.type = Trigger::Type::contact, .regiment = 2};
  enlist(scenario, kEast, kArcher, {{18, 1}, {2, 2}}, 225).formation = Formation::loose;
  scenario.regiment_orders = {
      {{}, {.regiment = 0, .manoeuvre = Manoeuvre::advance}},
      {{.type = Trigger::Type::enemy_enters, .area = {{15, 9}, {3, 5}}, .delay = 2},
       {.regiment = 1, .manoeuvre = Manoeuvre::charge}},
      {{.type = Trigger::Type::rout, .regiment = 2}, {.regiment = 1, .manoeuvre = Manoeuvre::pursue, .queued = true}},
      {{.type = Trigger::Type::losses, .percent = 20},
       {.regiment = 0, .manoeuvre = Manoeuvre::give_ground, .waypoints = {{5, 11}}}},
      {{.tick = 1}, {.regiment = 5, .manoeuvre = Manoeuvre::move, .waypoints = {{9, 2}}, .facing = 180}}};
  scenario.orders = {{5, {kPlayer, BuildWall{{{3, 3}, {2, 2}}}}}, {6, {kPlayer, Summon{kBoat, {15, 17}}}}};
  return scenario;
}

}  // namespace wf::test
