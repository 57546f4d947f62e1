// Scatters each army over the free cells of its area.
#include <algorithm>
#include <tuple>

#include "host/battle/cells.hpp"
#include "host/battle/scenario/free_cells.hpp"
#include "host/battle/scenario/ground.hpp"
#include "host/battle/scenario/parts.hpp"
#include "host/fields/checks.hpp"
#include "kernels/rules/battle/rng.hpp"

namespace wf::detail {
namespace {

struct Army {
  TomlValue entry;
  int mover;
  int faction;
  int kind;
  int health;
  std::size_t count;
  Area area;

  /// Of each mover's, small areas are filled first, so that a large one leaves them their room. The file's order plays
  /// no part.
  [[nodiscard]] auto rank() const {
    return std::tuple(mover, area.size.cells(), area.corner.y, area.corner.x, area.size.width, faction, kind, health,
                      count);
  }
};

std::size_t count_of(const TomlValue& army) {
  army.allow({"kind", "count", "area", "at", "health"});
  const std::optional<TomlValue> count =
      army.one_entry_of({"area", "at"}).key() == "at" ? army.find("count") : army.at("count");
  return count ? static_cast<std::size_t>(count->integer(0, kMaxCount)) : 1;
}

Army read_army(const TomlValue& entry, int faction, const Scenario& scenario, const KindMaps& maps) {
  const TomlValue where = entry.one_entry_of({"area", "at"});
  const Area area = where.key() == "at" ? Area{where.cell(), {1, 1}} : where.area();
  where.with_location([&] { checked_area(area, scenario.map.size()); });
  const int kind = entry.at("kind").index_in(scenario.kinds);
  const std::optional<TomlValue> health = entry.find("health");
  return {entry,
          maps.mover_of(kind),
          faction,
          kind,
          health ? static_cast<int>(health->integer(1, scenario.kinds[kind].health)) : 0,
          count_of(entry),
          area};
}

std::vector<Cell> cells_taken(const Scenario& scenario) {
  std::vector<Cell> cells;
  for (const Faction& faction : scenario.factions) {
    for (const Placement& unit : faction.units) cells.push_back(unit.cell);
  }
  for (const Regiment& regiment : scenario.regiments) {
    if (!regiment.arrives) cells.insert(cells.end(), regiment.cells.begin(), regiment.cells.end());
  }
  return cells;
}

/// The first `count` numbers of a Fisher-Yates shuffle of those below `size`. `order` counts up from 0 before and
/// after, and is shared by the armies so that each pays only for its own draws.
std::vector<std::uint32_t> draw_places(const kernels::Rng& rng, std::size_t count, std::size_t size,
                                       std::vector<std::uint32_t>& order) {
  while (order.size() < size) order.push_back(static_cast<std::uint32_t>(order.size()));
  const auto swap_at = [&](std::uint32_t unit) {
    std::swap(order[unit], order[unit + rng.draw(unit, kernels::Purpose::placement) % (size - unit)]);
  };
  for (std::uint32_t unit = 0; unit < count; ++unit) swap_at(unit);
  std::vector<std::uint32_t> places(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(count));
  for (auto unit = static_cast<std::uint32_t>(count); unit-- > 0;) swap_at(unit);
  return places;
}

}  // namespace

void check_army_sizes(const std::vector<TomlValue>& factions) {
  std::size_t total = 0;
  for (const TomlValue& faction : factions) {
    for (const TomlValue& entry : faction.list_at("armies")) {
      total += count_of(entry);
      entry.with_location([&] { check_count(total, "units"); });
    }
  }
}

void read_armies(const std::vector<TomlValue>& factions, Scenario& scenario) {
  KindMaps maps(scenario);
  std::vector<Army> armies;
  for (int faction = 0; faction < std::ssize(factions); ++faction) {
    for (const TomlValue& entry : factions[faction].list_at("armies"))
      armies.push_back(read_army(entry, faction, scenario, maps));
  }
  std::ranges::sort(armies, {}, &Army::rank);

  std::optional<FreeCells> free;
  int mover = -1;
  std::vector<std::uint32_t> order;
  for (std::size_t index = 0; index < armies.size(); ++index) {
    const Army& army = armies[index];
    if (std::exchange(mover, maps.mover_of(army.kind)) != maps.mover_of(army.kind)) {
      free.emplace(maps[army.kind], cells_taken(scenario));
    }
    const std::size_t room = free->list(army.area, army.count);
    if (room < army.count) {
      army.entry.fail(fmt::format("the army has {} units, but its area has room for {}", army.count, room));
    }
    const kernels::Rng rng(scenario.seed, static_cast<std::int64_t>(index));
    for (const Cell cell : free->take(draw_places(rng, army.count, room, order))) {
      scenario.factions[army.faction].units.push_back({cell, army.kind, army.health});
    }
  }
  for (Faction& faction : scenario.factions) {
    std::ranges::sort(faction.units, {}, [](const Placement& unit) { return reading_order(unit.cell); });
  }
}

}  // namespace wf::detail
