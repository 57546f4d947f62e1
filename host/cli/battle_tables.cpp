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
  std::string table = "id,faction,kind,x,y,health,activity\n";
  for (const Unit& unit : battle.units()) {
    table += fmt::format("{},{},{},{},{},{},{}\n", unit.id, cell_of(setting.factions[unit.faction].name),
                         cell_of(setting.kinds[unit.kind].name), unit.cell.x, unit.cell.y, unit.health,
                         to_string(unit.activity));
  }
  return table;
}

}  // namespace wf::cli
