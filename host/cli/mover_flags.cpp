#include "mover_flags.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "map_flags.hpp"
#include "report.hpp"

namespace wf::cli {
namespace {

const char* flag_of_link(bool one_way) { return one_way ? "--one-way-link" : "--link"; }

/// "X,Y,X,Y" or "X,Y,X,Y,COST".
std::optional<Link> parse_link(std::string_view text, bool one_way) {
  const auto [first, rest] = split_after_cell(text);
  const auto [second, cost_text] = split_after_cell(rest.value_or(""));
  const std::optional<Cell> from = parse_cell(first);
  const std::optional<Cell> to = parse_cell(second);
  const std::optional<Distance> cost = cost_text ? parse_distance(*cost_text) : kCellDistance;
  if (!from || !to || !cost || *from == *to || *cost == 0) return std::nullopt;
  return Link{*from, *to, *cost, one_way};
}

/// Two whole numbers from `least` to their limits, with `between` between them.
std::optional<std::pair<int, int>> parse_pair(std::string_view text, char between, int least,
                                              std::pair<int, int> most) {
  const std::size_t middle = text.find(between);
  if (middle == std::string_view::npos) return std::nullopt;
  const int first = parse_number<int>(text.substr(0, middle)).value_or(least - 1);
  const int second = parse_number<int>(text.substr(middle + 1)).value_or(least - 1);
  if (std::min(first, second) < least || first > most.first || second > most.second) return std::nullopt;
  return std::pair{first, second};
}

}  // namespace

Terrain Movement::terrain_of(const Device& device, const Grid<Cost>& map) const {
  Terrain terrain = surface ? Terrain(device, map, *surface) : Terrain(device, map);
  for (const Link& link : links) terrain.link(link);
  sight.apply_to(terrain);
  return terrain;
}

CostMap Movement::costs_on(const Terrain& terrain) const {
  CostMap costs(terrain, mover);
  for (const auto& [from, to, cost, one_way, link_surface] : links) {
    const CostSnapshot open = costs.snapshot();
    if (open.at(from) != kWall && open.at(to) != kWall) continue;
    warn(fmt::format("{} {},{},{},{} is never taken, since the unit cannot stand on both of its ends",
                     flag_of_link(one_way), from.x, from.y, to.x, to.y));
  }
  return costs;
}

Flag MoverFlags::declare_link(Flags& flags, bool one_way) {
  const auto accept = [this, one_way](const std::string& text) {
    const std::optional<Link> link = parse_link(text, one_way);
    if (link) links_.push_back(*link);
    return link.has_value();
  };
  return flags
      .custom(flag_of_link(one_way), "X,Y,X,Y[,COST]",
              fmt::format("two different cells, as X,Y,X,Y, and then perhaps a COST from 0.01 to {}", kMostCells),
              accept,
              one_way ? "The same, but only from the first cell to the second"
                      : "Join two cells, at a cost in cells of open ground (default 1); give as many as you like")
      .repeatable();
}

void MoverFlags::declare(Flags& flags) {
  const auto accept_neighbours = [this](const std::string& text) {
    mover_.neighbours = text == "4" ? 4 : 8;
    return text == "4" || text == "8";
  };
  const auto accept_surface_cost = [this](const std::string& text) {
    const auto pair = parse_pair(text, '=', 0, {UINT8_MAX, kMaxCost});
    if (pair) mover_.surface_costs[static_cast<Surface>(pair->first)] = static_cast<Cost>(pair->second);
    return pair.has_value();
  };
  const auto accept_slope_cost = [this](const std::string& text) {
    mover_.slope_cost = parse_number<double>(text).value_or(-1);
    return mover_.slope_cost >= 0 && mover_.slope_cost <= kMaxCost;
  };
  const Flag size = flags.count("--unit-size", mover_.unit_size, 1, kMaxUnitSize,
                                "The side of the unit's square; a cell then names its top left corner");
  const Flag neighbours =
      flags.custom("--neighbours", "4|8", "4 or 8", accept_neighbours, "4 forbids diagonal steps (default 8)");
  const Flag wall_cost = flags.count("--wall-cost", mover_.wall_cost, 0, kMaxCost,
                                     "Add N to the costs beside walls, and less further out");
  const Flag wall_range = flags.count("--wall-range", mover_.wall_range, 1, kMaxWallRange,
                                      "How many cells from a wall pay any of it (default 1)");
  const Flag surface =
      flags.file("--surface", surface_, "Each cell's kind of ground, 0 to 255: a .npy, .csv, .tsv, .png or .pgm file");
  const Flag surface_cost =
      flags
          .custom("--surface-cost", "KIND=COST",
                  fmt::format("KIND=COST, with a KIND from 0 to {} and a COST from 0 to {}", UINT8_MAX, kMaxCost),
                  accept_surface_cost, "That kind's cost in place of the map's, walls included; 0 shuts it")
          .repeatable();
  const Flag slope_cost =
      flags.custom("--slope-cost", "C", fmt::format("a number from 0 to {}", kMaxCost), accept_slope_cost,
                   "Add C for each unit of height between a cell and its steepest neighbour");
  const Flag max_slope =
      up_to(flags, "--max-slope", mover_.max_slope, kMaxElevation, "A cell with a greater such slope is a wall");
  wall_range.needs(wall_cost);
  surface.needs(surface_cost);
  surface_cost.needs(surface);
  for (const Flag flag : {size, neighbours, wall_cost, wall_range, surface, surface_cost, slope_cost, max_slope,
                          declare_link(flags, false), declare_link(flags, true)}) {
    flag.list_under("Movers and links");
  }
  const Flag elevation = sight_.declare(flags).front();
  slope_cost.needs(elevation);
  max_slope.needs(elevation);
}

Movement MoverFlags::load(Size map) const {
  for (const Link& link : links_) {
    for (const Cell end : {link.from, link.to}) checked_cell(end, map, flag_of_link(link.one_way));
  }
  return {mover_, surface_.empty() ? std::nullopt : std::optional(load_codes(surface_, map, "surface", UINT8_MAX)),
          links_, sight_.load(map)};
}

void declare_footprint(Flags& flags, std::optional<Size>& footprint) {
  const auto accept = [&footprint](const std::string& text) {
    const auto sides = parse_pair(text, 'x', 1, {kMaxFootprint, kMaxFootprint});
    if (sides) footprint = Size{sides->first, sides->second};
    return sides.has_value();
  };
  flags.custom("--footprint", "WxH", fmt::format("a width and a height from 1 to {}, such as 12x8", kMaxFootprint),
               accept, "A goal is the top left cell of this rectangle; add --within 1 to go up to a building");
}

}  // namespace wf::cli
