// Places two armies. The far ends of a region are found by two sweeps: the cell furthest from any cell, and the cell
// furthest from that one. Each army fills the ground nearest to its end.
#include <fmt/core.h>

#include <algorithm>

#include "host/battle/scenario/ground.hpp"
#include "host/battle/walk_outward.hpp"
#include "host/fields/checks.hpp"
#include "host/fields/regions.hpp"
#include "kernels/rules/battle/rng.hpp"
#include "warfield/error.hpp"
#include "warfield/scenario.hpp"

namespace wf {
namespace {

using detail::walk_outward;

/// Of every ten units, by index into `builtin_kinds`.
constexpr int kMix[] = {0, 1, 0, 2, 0, 1, 0, 0, 1, 2};

/// An army takes up to this many cells for each unit, so that its ranks have room to march.
constexpr std::size_t kCellsPerUnit = 2;

Cell furthest_from(const Grid<Cost>& map, Cell start) {
  Cell last = start;
  walk_outward(map, start, [&](Cell at) {
    last = at;
    return true;
  });
  return last;
}

/// Places `count` units on some of the `room` cells nearest to `home` that are not `claimed`, and claims those.
std::vector<Placement> place_army(const Grid<Cost>& map, Cell home, std::size_t count, std::size_t room,
                                  const kernels::Rng& rng, Grid<std::uint8_t>& claimed) {
  std::vector<Placement> units;
  units.reserve(count);
  walk_outward(map, home, [&](Cell at) {
    if (claimed[at] != 0) return true;
    claimed[at] = 1;
    // Each cell is taken with probability (units left) / (cells left), which places exactly `count` units.
    if (rng.draw(static_cast<std::uint32_t>(room), kernels::Purpose::placement) % room < count - units.size()) {
      units.push_back({at, kMix[units.size() % std::size(kMix)]});
    }
    return --room > 0;
  });
  return units;
}

}  // namespace

Scenario skirmish(Grid<Cost> map, int units, std::uint64_t seed, int rules_version) {
  Scenario scenario = default_scenario(rules_version);
  if (units < 2) throw Error(fmt::format("there are {} units, but two armies need at least 2", units));
  const auto total = static_cast<std::size_t>(units);
  detail::check_count(total, "units");
  checked_size(map.size());
  const auto region = detail::Regions(map).largest();
  if (total > region.cells) {
    throw Error(fmt::format("there are {} units, but the map's largest region has {} cells", units, region.cells));
  }
  const Cell blue_home = furthest_from(map, region.first);
  const Cell red_home = furthest_from(map, blue_home);

  const std::size_t blue = total / 2;
  const std::size_t blue_room = std::min(blue * kCellsPerUnit, region.cells / 2);
  const std::size_t red_room = std::min((total - blue) * kCellsPerUnit, region.cells - blue_room);
  Grid<std::uint8_t> claimed(map.size());
  scenario.map = std::move(map);
  scenario.seed = seed;
  scenario.factions.push_back({"red", place_army(scenario.map, red_home, total - blue, red_room, {seed, 0}, claimed)});
  scenario.factions.push_back({"blue", place_army(scenario.map, blue_home, blue, blue_room, {seed, 1}, claimed)});
  return scenario;
}

Scenario skirmish_on(Landscape landscape, int units, std::uint64_t seed, int rules_version) {
  Scenario scenario = skirmish(std::move(landscape.costs), units, seed, rules_version);
  if (detail::uses_heights(scenario)) {
    scenario.elevation = std::move(landscape.elevation);
    scenario.opacity = std::move(landscape.opacity);
  }
  return scenario;
}

}  // namespace wf
