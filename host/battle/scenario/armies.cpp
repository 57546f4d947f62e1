// Scatters each army over the free cells of its area.
#include <algorithm>
#include <map>
#include <tuple>

#include "host/battle/cells.hpp"
#include "host/battle/scenario/parts.hpp"
#include "host/fields/checks.hpp"
#include "host/fields/regions.hpp"
#include "kernels/rules/battle/rng.hpp"

namespace wf::detail {
namespace {

struct Army {
  TomlValue entry;
  int faction;
  int kind;
  int health;
  std::size_t count;
  Area area;

  /// Small areas are filled first, so that a large one leaves them their room. The file's order plays no part.
  [[nodiscard]] auto rank() const {
    return std::tuple(area.size.cells(), area.corner.y, area.corner.x, area.size.width, faction, kind, health, count);
  }
};

std::vector<TomlValue> armies_of(const TomlValue& faction) {
  const std::optional<TomlValue> listed = faction.find("armies");
  return listed ? listed->list() : std::vector<TomlValue>{};
}

std::size_t count_of(const TomlValue& army) {
  army.allow({"kind", "count", "area", "at", "health"});
  const std::optional<TomlValue> count =
      army.one_entry_of({"area", "at"}).key() == "at" ? army.find("count") : army.at("count");
  return count ? static_cast<std::size_t>(count->integer(0, kMaxCount)) : 1;
}

Army read_army(const TomlValue& entry, int faction, const Scenario& scenario) {
  const TomlValue where = entry.one_entry_of({"area", "at"});
  const Area area = where.key() == "at" ? Area{where.cell(), {1, 1}} : where.area();
  where.with_location([&] { checked_area(area, scenario.map.size()); });
  const int kind = entry.at("kind").index_in(scenario.kinds);
  const std::optional<TomlValue> health = entry.find("health");
  return {
      entry,           faction, kind, health ? static_cast<int>(health->integer(1, scenario.kinds[kind].health)) : 0,
      count_of(entry), area};
}

/// The free cells of the region that has most of them in the area, so that no unit starts in a closed yard. If those
/// are too few, all of the area's free cells.
std::vector<Cell> room_for(const Army& army, const Grid<Cost>& free, const Regions& regions) {
  std::vector<Cell> cells;
  std::map<std::uint32_t, std::size_t> sizes;
  for_each_cell(army.area, [&](Cell at) {
    if (free[at] == kWall) return;
    cells.push_back(at);
    ++sizes[regions.region_of(at)];
  });
  if (cells.size() < army.count) {
    army.entry.fail(fmt::format("the army has {} units, but its area has room for {}", army.count, cells.size()));
  }
  const auto largest = std::ranges::max_element(sizes, {}, [](const auto& region) { return region.second; });
  if (sizes.size() > 1 && largest->second >= army.count) {
    std::erase_if(cells, [&](Cell at) { return regions.region_of(at) != largest->first; });
  }
  return cells;
}

}  // namespace

void check_army_sizes(const std::vector<TomlValue>& factions) {
  std::size_t total = 0;
  for (const TomlValue& faction : factions) {
    for (const TomlValue& entry : armies_of(faction)) {
      total += count_of(entry);
      entry.with_location([&] { check_count(total, "units"); });
    }
  }
}

void read_armies(const std::vector<TomlValue>& factions, Scenario& scenario) {
  std::vector<Army> armies;
  for (int faction = 0; faction < std::ssize(factions); ++faction) {
    for (const TomlValue& entry : armies_of(factions[faction])) armies.push_back(read_army(entry, faction, scenario));
  }
  std::ranges::sort(armies, {}, &Army::rank);

  Grid<Cost> free = scenario.map;
  const Regions regions(free.values().data(), free.size(), free.width());
  for (std::size_t index = 0; index < armies.size(); ++index) {
    const Army& army = armies[index];
    std::vector<Cell> cells = room_for(army, free, regions);
    const kernels::Rng rng(scenario.seed, static_cast<std::int64_t>(index));
    for (std::uint32_t unit = 0; unit < army.count; ++unit) {
      std::swap(cells[unit], cells[unit + rng.draw(unit, kernels::Purpose::placement) % (cells.size() - unit)]);
      free[cells[unit]] = kWall;
      scenario.factions[army.faction].units.push_back({cells[unit], army.kind, army.health});
    }
  }
  for (Faction& faction : scenario.factions) {
    std::ranges::sort(faction.units, {}, [](const Placement& unit) { return reading_order(unit.cell); });
  }
}

}  // namespace wf::detail
