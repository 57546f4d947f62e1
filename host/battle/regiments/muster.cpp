#include "host/battle/regiments/muster.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "host/battle/cells.hpp"
#include "host/battle/regiments/formation.hpp"
#include "host/battle/teams.hpp"

namespace wf::detail {
namespace {

/// A general needs several regiments to command, however small the army is.
constexpr int kRegimentsForGeneral = 12;
constexpr int kSmallestForGeneral = 16;

kernels::Window bounds_of(std::span<const Cell> cells) {
  kernels::Window bounds{cells.front(), cells.front()};
  for (const Cell at : cells) {
    bounds.first = {std::min(bounds.first.x, at.x), std::min(bounds.first.y, at.y)};
    bounds.last = {std::max(bounds.last.x, at.x), std::max(bounds.last.y, at.y)};
  }
  return bounds;
}

/// North, east, south or west, whichever is nearest to the way from a cell to the middle of a faction's enemies.
class EnemyFinder {
 public:
  EnemyFinder(const Scenario& scenario, std::span<const NewUnit> armies) {
    for (int faction = 0; faction < std::ssize(scenario.factions); ++faction) {
      const unsigned team = team_of(scenario, faction);
      std::vector<Cell> cells;
      for (const NewUnit& unit : armies) {
        if ((team >> unit.faction & 1) == 0) cells.push_back(unit.placement.cell);
      }
      middles_.push_back(cells.empty() ? Cell{scenario.map.width() / 2, scenario.map.height() / 2} : mean_of(cells));
    }
  }

  [[nodiscard]] Fixed2 facing(int faction, Cell from) const {
    const Cell axis = kernels::Frame::of({}, way_along(middles_[faction] - from, {kUnitLength, 0})).axis;
    return {axis.x * kUnitLength, axis.y * kUnitLength};
  }

 private:
  std::vector<Cell> middles_;
};

RegimentState named_regiment(const Scenario& scenario, const Regiment& given, const EnemyFinder& enemies) {
  RegimentState regiment = empty_regiment(scenario, given.faction, given.kind, given.name);
  regiment.size = static_cast<int>(given.cells.size());
  if (given.morale) regiment.morale.now = regiment.morale.full = *given.morale * kMoralePoint;
  regiment.stance = given.stance;
  // Units in no formation follow their faction's stance, so a stance of its own needs one.
  regiment.formation = given.formation == Formation::none && given.stance ? Formation::present : given.formation;
  if (scenario.kinds[given.kind].move_ticks == 0) regiment.formation = Formation::none;
  regiment.files = given.files;
  regiment.facing = given.facing ? vector_of(*given.facing) : enemies.facing(given.faction, mean_of(given.cells));
  place_at(regiment, given.cells);
  if (given.arrives) {
    regiment.condition = RegimentCondition::awaited;
    regiment.arrival_cells = given.cells;
    std::ranges::sort(regiment.arrival_cells, kernels::reads_before);
    regiment.seen.alive = 0;
  }
  return regiment;
}

/// Calls `found(units)` for each of `parts` parts, which are of nearly equal size.
template <class Found>
void split(std::span<NewUnit*> units, std::size_t parts, const Found& found) {
  std::vector<Cell> cells(units.size());
  std::ranges::transform(units, cells.begin(), [](const NewUnit* unit) { return unit->placement.cell; });
  if (parts == 1) return found(units, cells);
  const Size size = bounds_of(cells).size();
  const std::size_t first = units.size() * (parts / 2) / parts;
  std::ranges::nth_element(units, units.begin() + static_cast<std::ptrdiff_t>(first), {}, [size](const NewUnit* unit) {
    const Cell at = unit->placement.cell;
    return size.width > size.height ? std::pair(at.x, at.y) : std::pair(at.y, at.x);
  });
  split(units.first(first), parts / 2, found);
  split(units.subspan(first), parts - parts / 2, found);
}

}  // namespace

bool needs_regiments(const Scenario& scenario) {
  const Rules& rules = scenario.rules;
  return !scenario.regiments.empty() || rules.march_in_step || rules.jam_cost > 0 || rules.keep_posts ||
         rules.answer_fire || rules.accounts || rules.morale ||
         std::ranges::any_of(scenario.factions, &Faction::general) ||
         std::ranges::any_of(scenario.kinds, [](const UnitKind& kind) { return kind.charge > 0; });
}

std::string free_name(const Scenario& scenario, int faction, int kind, int& number,
                      const std::function<bool(const std::string&)>& is_taken) {
  while (true) {
    std::string name = fmt::format("{} {} {}", scenario.factions[faction].name, scenario.kinds[kind].name, ++number);
    if (!is_taken(name)) return name;
  }
}

RegimentState empty_regiment(const Scenario& scenario, int faction, int kind, std::string name) {
  const int morale = scenario.kinds[kind].morale * kMoralePoint;
  RegimentState regiment{.name = std::move(name), .faction = faction, .kind = kind, .morale = {morale, morale}};
  if (scenario.rules.fog) regiment.sightings.resize(scenario.factions.size());
  return regiment;
}

void place_at(RegimentState& regiment, std::span<const Cell> cells) {
  const Cell mean = mean_of(cells);
  const Cell central = std::ranges::min(
      cells, {}, [mean](Cell at) { return std::pair(kernels::squared_length(at - mean), reading_order(at)); });
  regiment.seen = {mean, central, bounds_of(cells), bounds_of(cells), static_cast<int>(cells.size())};
  regiment.position = kernels::centre_of(mean);
  if (regiment.formation == Formation::none) return;

  const kernels::Frame frame = regiment.frame();
  std::vector<Cell> offsets(cells.size());
  std::ranges::transform(cells, offsets.begin(), [&](Cell at) { return frame.offset_of(at); });
  const kernels::Window extent = bounds_of(offsets);
  regiment.depth = extent.size().width;
  regiment.width = extent.size().height;
  regiment.needs(RegimentState::Dressing::form);
  if (!has_own_shape(regiment.formation)) return;

  if (regiment.formation == Formation::line && regiment.files == 0)
    regiment.files = std::min(regiment.width, kMaxFiles);
  // Units that already stand in the formation need not move.
  const FormationLayout layout(regiment.formation, static_cast<int>(cells.size()), regiment.files);
  if (layout.width() != regiment.width) return;
  const Cell middle = frame.cell_of({extent.last.x - layout.depth() / 2, extent.first.y + layout.width() / 2});
  if (regiment.seen.bounds.contains(middle)) regiment.position = kernels::centre_of(middle);
}

std::vector<RegimentState> muster(const Scenario& scenario, std::vector<NewUnit>& armies) {
  const std::size_t loose = armies.size();
  for (int index = 0; index < std::ssize(scenario.regiments); ++index) {
    const Regiment& given = scenario.regiments[index];
    if (given.arrives) continue;
    std::vector<Cell> cells = given.cells;
    std::ranges::sort(cells, kernels::reads_before);
    for (const Cell at : cells) armies.push_back({given.faction, {at, given.kind}, index});
  }
  const EnemyFinder enemies(scenario, armies);
  std::vector<RegimentState> regiments;
  for (const Regiment& given : scenario.regiments) regiments.push_back(named_regiment(scenario, given, enemies));

  std::set<std::string> names;
  for (const Regiment& given : scenario.regiments) names.insert(given.name);
  const auto is_taken = [&](const std::string& name) { return names.contains(name); };

  std::map<std::pair<int, int>, std::vector<NewUnit*>> by_faction_and_kind;
  std::array<int, kMaxFactions> strength{};
  for (NewUnit& unit : std::span(armies).first(loose)) {
    by_faction_and_kind[{unit.faction, unit.placement.kind}].push_back(&unit);
    ++strength[unit.faction];
  }
  for (auto& [alike, units] : by_faction_and_kind) {
    const int faction = alike.first;
    const int kind = alike.second;
    int size = scenario.rules.regiment_size;
    if (scenario.factions[faction].general) {
      size = std::min(size, std::max(strength[faction] / kRegimentsForGeneral, kSmallestForGeneral));
    }
    size = std::max(size, kernels::divide_up(static_cast<int>(loose), kMaxRegiments));
    int number = 0;
    split(units, (units.size() + size - 1) / size, [&](std::span<NewUnit*> part, std::span<const Cell> cells) {
      for (NewUnit* unit : part) unit->regiment = static_cast<int>(regiments.size());
      RegimentState& regiment = regiments.emplace_back(
          empty_regiment(scenario, faction, kind, free_name(scenario, faction, kind, number, is_taken)));
      names.insert(regiment.name);
      regiment.size = static_cast<int>(part.size());
      regiment.facing = enemies.facing(faction, mean_of(cells));
      place_at(regiment, cells);
    });
  }
  return regiments;
}

}  // namespace wf::detail
