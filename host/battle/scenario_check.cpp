#include "host/battle/scenario_check.hpp"

#include <fmt/core.h>

#include "host/fields/source_faults.hpp"
#include "host/fields/state.hpp"
#include "warfield/error.hpp"

namespace wf::detail {
namespace {

constexpr std::size_t kMaxKinds = 256;

void check_kind(const UnitKind& kind) {
  const auto within = [&](const char* what, int value, int low, int high) {
    if (value >= low && value <= high) return;
    throw Error(fmt::format("kind \"{}\": {} is {}, but must be {} to {}", kind.name, what, value, low, high));
  };
  within("health", kind.health, 1, 30000);
  within("damage", kind.damage, 0, 10000);
  within("armour", kind.armour, 0, 10000);
  within("range", kind.range, 1, 64);
  within("move_ticks", kind.move_ticks, 0, 1000);
  within("reload_ticks", kind.reload_ticks, 1, 1000);
  const Source source{{}, kind.influence.strength, kind.influence.reach, kind.influence.hold};
  if (const std::string fault = describe_fault(source, {1, 1}); !fault.empty()) {
    throw Error(fmt::format("kind \"{}\": its influence's {}", kind.name, fault));
  }
}

void check_placements(const Scenario& scenario) {
  std::vector<bool> taken(scenario.map.size().cells());
  for (const Faction& faction : scenario.factions) {
    const std::string unit = fmt::format("faction \"{}\": the unit at", faction.name);
    for (const auto [cell, kind] : faction.units) {
      const auto refuse = [&unit, at = cell](const std::string& cause) {
        return Error(fmt::format("{} ({}, {}) {}", unit, at.x, at.y, cause));
      };
      checked_cell(cell, scenario.map.size(), unit.c_str());
      if (kind < 0 || kind >= std::ssize(scenario.kinds)) {
        throw refuse(fmt::format("is of kind {}, but the kinds are 0 to {}", kind, scenario.kinds.size() - 1));
      }
      if (scenario.map[cell] == kWall) throw refuse("stands in a wall");
      auto spot = taken[static_cast<std::size_t>(cell.y) * scenario.map.width() + cell.x];
      if (spot) throw refuse("shares its cell with another");
      spot = true;
    }
  }
}

}  // namespace

const Scenario& checked_scenario(const Scenario& scenario) {
  checked_size(scenario.map.size());
  if (scenario.factions.size() < 2 || scenario.factions.size() > kMaxFactions) {
    throw Error(fmt::format("there are {} factions, but a battle has 2 to {}", scenario.factions.size(), kMaxFactions));
  }
  if (scenario.kinds.empty() || scenario.kinds.size() > kMaxKinds) {
    throw Error(fmt::format("there are {} kinds of unit, but a battle has 1 to {}", scenario.kinds.size(), kMaxKinds));
  }
  for (const UnitKind& kind : scenario.kinds) check_kind(kind);
  std::size_t units = 0;
  for (const Faction& faction : scenario.factions) units += faction.units.size();
  check_count(units, "units");
  check_placements(scenario);
  return scenario;
}

}  // namespace wf::detail
