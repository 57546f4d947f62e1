#include "battle_tables.hpp"

#include <csv.h>
#include <fmt/core.h>

namespace wf::cli {
namespace {

/// A name as a cell that a spreadsheet shows as text. Quotes alone do not keep it from running a formula.
std::string cell_of(std::string name) {
  const std::size_t first = name.find_first_not_of(' ');
  if (first != std::string::npos && std::string_view("=+-@").find(name[first]) != std::string::npos)
    name.insert(name.begin(), '\'');
  if (name.find_first_of(",;\"") == std::string::npos) return name;
  std::string quoted(csv_write(nullptr, 0, name.data(), name.size()), '\0');
  csv_write(quoted.data(), quoted.size(), name.data(), name.size());
  return quoted;
}

}  // namespace

std::string stats_rows(const Battle& battle) {
  std::string rows;
  for (const FactionStatus& faction : battle.factions()) {
    rows += fmt::format("{},{},{},{},{},{},{},{}\n", battle.tick(), cell_of(faction.name), faction.alive,
                        faction.health, faction.fallen, faction.territory, faction.lead, faction.funds);
  }
  return rows;
}

std::string units_table(const Battle& battle) {
  const Scenario& setting = battle.scenario();
  const std::vector<RegimentStatus> regiments = battle.regiments();
  std::string table = fmt::format("id,faction,kind,x,y,health,activity{}\n", regiments.empty() ? "" : ",regiment");
  for (const Unit& unit : battle.units()) {
    table +=
        fmt::format("{},{},{},{},{},{},{}{}\n", unit.id, cell_of(setting.factions[unit.faction].name),
                    cell_of(setting.kinds[unit.kind].name), unit.cell.x, unit.cell.y, unit.health,
                    to_string(unit.activity), regiments.empty() ? "" : ',' + cell_of(regiments.at(unit.regiment).name));
  }
  return table;
}

std::string regiments_table(const Battle& battle) {
  const Scenario& scenario = battle.scenario();
  std::string table =
      "regiment,faction,kind,condition,alive,fallen,kills,morale,x,y,facing,formation,stance,manoeuvre,in_contact\n";
  for (const RegimentStatus& it : battle.regiments()) {
    table += fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{},{:d}\n", cell_of(it.name),
                         cell_of(scenario.factions[it.faction].name), cell_of(scenario.kinds[it.kind].name),
                         name_of(it.condition, kConditionNames), it.alive, it.fallen, it.kills, it.morale, it.middle.x,
                         it.middle.y, it.facing, name_of(it.formation, kFormationNames),
                         name_of(it.stance, kStanceNames), name_of(it.manoeuvre, kManoeuvreNames), it.in_contact);
  }
  return table;
}

std::string events_table(const Battle& battle) {
  const Scenario& scenario = battle.scenario();
  const std::vector<RegimentStatus> regiments = battle.regiments();
  std::string table = "tick,event,regiment,faction,x,y\n";
  for (const BattleEvent& event : battle.events()) {
    const RegimentStatus& regiment = regiments.at(event.regiment);
    table += fmt::format("{},{},{},{},{},{}\n", event.tick, name_of(event.type, kEventNames), cell_of(regiment.name),
                         cell_of(scenario.factions[regiment.faction].name), event.cell.x, event.cell.y);
  }
  return table;
}

}  // namespace wf::cli
