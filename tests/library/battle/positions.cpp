#include "positions.hpp"

#include <set>

#include "warfield/maps.hpp"

namespace wf::test {

Scenario position(std::string_view rows) {
  Scenario scenario;
  scenario.kinds.push_back({.name = "post", .damage = 0, .move_ticks = 0, .price = 0});
  scenario.factions = {{.name = "red", .control = Control::player}, {.name = "blue", .control = Control::player}};
  std::string ground(rows);
  Cell at;
  for (char& letter : ground) {
    const std::size_t kind = std::string_view("iacgtup").find(static_cast<char>(std::tolower(letter)));
    if (kind != std::string_view::npos) {
      scenario.factions[std::isupper(letter) != 0 ? kBlue : kRed].units.push_back({at, static_cast<int>(kind)});
      letter = '.';
    }
    at = letter == '/' ? Cell{0, at.y + 1} : at + Cell{1, 0};
  }
  scenario.map = drawn(ground);
  return scenario;
}

Scenario position(std::string_view rows, Stance red) {
  Scenario scenario = position(rows);
  scenario.factions[kRed].control = Control::ai;
  scenario.factions[kRed].stance = red;
  return scenario;
}

Placement& placed(Scenario& scenario, Cell at) {
  for (Faction& faction : scenario.factions) {
    for (Placement& unit : faction.units) {
      if (unit.cell == at) return unit;
    }
  }
  throw std::logic_error("no unit starts there");
}

UnitId id_at(const Battle& battle, Cell at) { return battle.unit_at(at).value().id; }

std::vector<Cell> track(Battle& battle, UnitId unit, int ticks) {
  std::vector<Cell> cells{battle.unit(unit).value().cell};
  for (int tick = 0; tick < ticks; ++tick) {
    battle.run();
    std::set<std::pair<int, int>> taken;
    for (const Unit& other : battle.units()) {
      EXPECT_TRUE(taken.emplace(other.cell.x, other.cell.y).second) << other.cell;
      if (other.id == unit && other.cell != cells.back()) cells.push_back(other.cell);
    }
  }
  return cells;
}

Scenario fronts_in_contact(int side, int units) {
  Scenario scenario{.map = generate_map({side, side}, 1), .factions = {{"red"}, {"blue"}}};
  Dice dice(1);
  for (const int faction : {kRed, kBlue}) {
    std::vector<Placement>& army = scenario.factions[faction].units;
    for (int place = 0; std::ssize(army) < units / 2; ++place) {
      const int depth = place / side;
      const Cell at{faction == kRed ? side / 2 - 1 - depth : side / 2 + depth, place % side};
      if (scenario.map[at] != kWall && dice.between(0, 1) == 0) army.push_back({at, dice.between(kInfantry, kCavalry)});
    }
  }
  return scenario;
}

Scenario everything() {
  Scenario scenario{.map = Dice(4).map({30, 27}, 6, 2), .seed = 5};
  scenario.factions = {{.name = "assault", .raiders = 30, .budget = {4, 6, 3}},
                       {.name = "territory", .stance = Stance::territory},
                       {.name = "hold", .stance = Stance::hold, .objective = Cell{8, 19}},
                       {.name = "player", .control = Control::player, .budget = {9, 9, 0}}};
  scenario.rules.rally_ticks = 20;
  for (const Cell cell : {Cell{8, 19}, Cell{15, 13}, Cell{29, 13}, Cell{15, 26}}) scenario.map[cell] = kOpenGround;
  Dice dice(2);
  for (const Cell at : reference::cells_of(scenario.map.size())) {
    if (scenario.map[at] == kWall || std::abs(at.x - 15) < 3 || std::abs(at.y - 13) < 3 || dice.between(0, 3) > 0)
      continue;
    const int kind = dice.between(0, 24);
    scenario.factions[at.x / 15 + at.y / 13 % 2 * 2 + (at.y == 26 ? 2 : 0)].units.push_back(
        {at, kind < 6 ? kind : kind % 3});
  }
  UnitId first = 0;
  for (int faction = 0; faction < 3; ++faction) first += scenario.factions[faction].units.size();
  for (int unit = 0; unit < 6; ++unit) scenario.factions[3].units[unit].kind = kCavalry;
  scenario.orders = {{0, {3, Summon{kArcher, {29, 13}}}},
                     {0, {3, BuildWall{{{15, 26}, {1, 1}}}}},
                     {1, {3, Move{first, {15, 13}}}},
                     {1, {3, Follow{first + 1, first}}},
                     {2, {3, Attack{first + 2, first - 1}}},
                     {2, {3, Attack{first + 2, first - 2}}},
                     {3, {3, MoveGroup{.area = Area{{18, 20}, {12, 7}}}}},
                     {5, {0, Halt{3}}},
                     {6, {3, Summon{kTank, {15, 13}}}},
                     {13, {3, RemoveWall{{{13, 0}, {5, 27}}}}}};
  return scenario;
}

}  // namespace wf::test
