// The public class: it keeps a partition up to date with a cost map, and answers questions from it.
#include "warfield/zones.hpp"

#include <fmt/core.h>

#include <cmath>

#include "host/fields/cost_state.hpp"
#include "host/paths/lines.hpp"
#include "host/zones/nearest_walls.hpp"
#include "host/zones/partition.hpp"
#include "host/zones/seal.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace detail {

/// What the zones are at one time.
struct ZoneGraph {
  std::shared_ptr<const Partition> partition;
  std::shared_ptr<const LinkTable> links;
  std::uint64_t version = 0;
};

struct ZonesState {
  ZonesState(const CostSnapshot& costs, const ZoneOptions& its_options, std::shared_ptr<CostState> its_source);

  /// Brings it up to date first.
  ZoneGraph current();

  const std::shared_ptr<CostState> source;  ///< Null if it is of a snapshot.
  const ZoneOptions options;
  const Size size;

 private:
  void follow(const SnapshotState& costs);
  /// Null if the walls and links are surely as they were.
  std::shared_ptr<const SnapshotState> new_costs() const;

  std::mutex mutex_;
  ZoneGraph graph_;
  std::vector<std::uint64_t> wall_versions_;
};

}  // namespace detail

namespace {

using detail::Partition;

const ZoneOptions& checked_options(const ZoneOptions& options) {
  if (std::isnan(options.choke_ratio) || options.choke_ratio < 0.01 || options.choke_ratio > 1)
    throw Error(fmt::format("choke_ratio is {}, but must be 0.01 to 1", options.choke_ratio));
  if (options.min_area) detail::check_range("min_area", *options.min_area, 2, kMaxSide * kMaxSide);
  detail::check_range("max_width", options.max_width, 1, kMaxSide);
  detail::check_range("clutter_size", options.clutter_size, 0, kMaxSide);
  return options;
}

bool has_same_walls(const Partition& partition, kernels::View<const Cost> costs) {
  const auto agree = [](Cost cost, ZoneId zone) { return (cost == kWall) == (zone == kNoZone); };
  for (int y = 0; y < costs.size.height; ++y) {
    if (!std::equal(costs.row(y), costs.row(y) + costs.size.width, &partition.labels[{0, y}], agree)) return false;
  }
  return true;
}

std::vector<ZoneLink> links_between_zones(const detail::ZoneGraph& graph) {
  std::vector<ZoneLink> links;
  for (const kernels::Arc& arc : links_of(graph.links).by_start) {
    const ZoneLink link{
        {arc.link, arc.from, arc.to}, graph.partition->labels[arc.from], graph.partition->labels[arc.to]};
    if (link.from != kNoZone && link.to != kNoZone && link.from != link.to) links.push_back(link);
  }
  return links;
}

/// Adds the choke of a straight step, if it leads from one zone to another.
void add_choke_between(const Partition& partition, Cell from, Cell to, std::vector<ChokeId>& crossed) {
  const auto [low, high] = std::minmax(partition.labels[from], partition.labels[to]);
  if (low == kNoZone || low == high) return;
  const auto on_step = [&](Cell cell) { return cell == from || cell == to; };
  const std::array zones{low, high};
  auto choke = std::ranges::lower_bound(partition.chokes, zones, {}, &Choke::zones);
  for (; choke != partition.chokes.end() && choke->zones == zones; ++choke) {
    if (std::ranges::any_of(choke->cells, on_step))
      return crossed.push_back(static_cast<ChokeId>(choke - partition.chokes.begin()));
  }
}

void check_cells(std::span<const Cell> cells, Size map, const char* what) {
  for (const Cell cell : cells) checked_cell(cell, map, what);
}

/// No path leads to or from a wall, so such a side would pass for one that is already sealed.
void check_has_open_cell(const Partition& partition, std::span<const Cell> side, const char* what) {
  if (std::ranges::any_of(side, [&](Cell cell) { return partition.labels[cell] != kNoZone; })) return;
  throw Error(fmt::format("the {} at ({}, {}) is only wall, but a seal needs an open cell on each side", what,
                          side.front().x, side.front().y));
}

}  // namespace

detail::ZonesState::ZonesState(const CostSnapshot& costs, const ZoneOptions& its_options,
                               std::shared_ptr<CostState> its_source)
    : source(std::move(its_source)), options(checked_options(its_options)), size(costs.size()) {
  follow(*Access::state(costs));
}

void detail::ZonesState::follow(const SnapshotState& costs) {
  if (!graph_.partition || !has_same_walls(*graph_.partition, costs.costs.view())) {
    graph_.partition = std::make_shared<const Partition>(costs.costs.view(), costs.setting.unit_size, options);
    ++graph_.version;
  }
  graph_.links = costs.setting.links;
  wall_versions_ = costs.setting.wall_versions;
}

std::shared_ptr<const detail::SnapshotState> detail::ZonesState::new_costs() const {
  if (!source) return nullptr;
  const Turn turn = source->terrain->take_turn();
  if (source->terrain->wall_versions == wall_versions_ && table_of(source->links()) == graph_.links) return nullptr;
  return source->snapshot();
}

// The analysis takes no turn, so the device is free meanwhile.
detail::ZoneGraph detail::ZonesState::current() {
  const std::lock_guard lock(mutex_);
  if (const auto costs = new_costs()) follow(*costs);
  return graph_;
}

Zones::Zones(const CostMap& costs, const ZoneOptions& options)
    : state_(std::make_shared<detail::ZonesState>(costs.snapshot(), options, detail::Access::state(costs))) {}
Zones::Zones(const CostSnapshot& costs, const ZoneOptions& options)
    : state_(std::make_shared<detail::ZonesState>(costs, options, nullptr)) {}

Size Zones::size() const { return state_->size; }
std::uint64_t Zones::version() const { return state_->current().version; }
std::vector<Choke> Zones::chokes() const { return state_->current().partition->chokes; }
std::vector<ZoneLink> Zones::links() const { return links_between_zones(state_->current()); }

std::vector<Zone> Zones::zones() const {
  const detail::ZoneGraph graph = state_->current();
  std::vector<Zone> zones = graph.partition->zones;
  for (const Choke& choke : graph.partition->chokes) {
    zones[choke.zones[0]].neighbours.push_back(choke.zones[1]);
    zones[choke.zones[1]].neighbours.push_back(choke.zones[0]);
  }
  for (const ZoneLink& link : links_between_zones(graph)) zones[link.from].neighbours.push_back(link.to);
  for (Zone& zone : zones) {
    std::ranges::sort(zone.neighbours);
    zone.neighbours.erase(std::unique(zone.neighbours.begin(), zone.neighbours.end()), zone.neighbours.end());
  }
  return zones;
}

Grid<ZoneId> Zones::labels() const {
  Grid<ZoneId> grid(size());
  labels(grid.values());
  return grid;
}

void Zones::labels(std::span<ZoneId> out) const {
  detail::check_room_for_map(size(), out.size());
  std::ranges::copy(state_->current().partition->labels.values(), out.begin());
}

Grid<float> Zones::clearance() const {
  Grid<float> grid(size());
  clearance(grid.values());
  return grid;
}

void Zones::clearance(std::span<float> out) const {
  detail::check_room_for_map(size(), out.size());
  const auto partition = state_->current().partition;
  const auto [width, height] = size();
  detail::WallMask mask({width + 2, height + 2}, kWall);
  for (int y = 0; y < height; ++y) {
    std::ranges::transform(std::span(&partition->labels[{0, y}], width), &mask[{1, y + 1}],
                           [](ZoneId zone) { return zone == kNoZone ? kWall : kOpenGround; });
  }
  detail::NearestWalls nearest(mask);
  std::vector<Cell> walls(width + 2);
  nearest.next_row(walls);
  auto next = out.begin();
  for (int y = 1; y <= height; ++y) {
    nearest.next_row(walls);
    for (int x = 1; x <= width; ++x) *next++ = detail::length_in_cells(walls[x] - Cell{x, y});
  }
}

ZoneId Zones::zone_at(Cell cell) const {
  return state_->current().partition->labels[checked_cell(cell, size(), "the cell")];
}

std::vector<ZoneId> Zones::zones_at(std::span<const Cell> cells) const {
  check_cells(cells, size(), "the cell");
  const auto partition = state_->current().partition;
  std::vector<ZoneId> zones(cells.size());
  std::ranges::transform(cells, zones.begin(), [&](Cell cell) { return partition->labels[cell]; });
  return zones;
}

std::vector<Cell> Zones::interior(ZoneId zone) const {
  const auto partition = state_->current().partition;
  if (zone < 0 || zone >= std::ssize(partition->zones))
    throw Error(fmt::format("there is no zone {}: the map has {}, numbered from 0", zone, partition->zones.size()));
  std::vector<Cell> on_chokes;
  for (const ChokeId choke : partition->zones[zone].chokes)
    std::ranges::copy(partition->chokes[choke].cells, std::back_inserter(on_chokes));
  std::ranges::sort(on_chokes, kernels::reads_before);
  std::vector<Cell> cells = cells_in(partition->zones[zone].bounds);
  std::erase_if(cells, [&](Cell cell) {
    return partition->labels[cell] != zone || std::ranges::binary_search(on_chokes, cell, kernels::reads_before);
  });
  return cells;
}

std::vector<ChokeId> Zones::chokes_on(const Path& path) const {
  const detail::Walk walk(path, size());
  const auto partition = state_->current().partition;
  std::vector<ChokeId> crossed;
  for (std::size_t i = 1; i < walk.cells.size(); ++i) {
    const Cell from = walk.cells[i - 1];
    const Cell to = walk.cells[i];
    if (walk.ends_link(i) || partition->labels[from] == partition->labels[to]) continue;
    // A diagonal step is two straight ones, if possible by way of a cell in one of its own two zones.
    Cell corner{to.x, from.y};
    if (const ZoneId zone = partition->labels[corner]; zone != partition->labels[from] && zone != partition->labels[to])
      corner = {from.x, to.y};
    add_choke_between(*partition, from, corner, crossed);
    add_choke_between(*partition, corner, to, crossed);
  }
  return crossed;
}

std::vector<std::int64_t> Zones::strength(const Layer& influence) const {
  if (influence.size() != size()) {
    throw Error(fmt::format("the layer is {} x {} cells, but the zones' map is {} x {}", influence.size().width,
                            influence.size().height, size().width, size().height));
  }
  const Grid<Influence> values = influence.read();
  const auto partition = state_->current().partition;
  std::vector<std::int64_t> sums(partition->zones.size());
  const std::span<const ZoneId> labels = partition->labels.values();
  for (std::size_t first = 0, end = 0; first < labels.size(); first = end) {
    std::int64_t sum = 0;
    for (; end < labels.size() && labels[end] == labels[first]; ++end) sum += values.values()[end];
    if (labels[first] != kNoZone) sums[labels[first]] += sum;
  }
  return sums;
}

std::vector<std::int64_t> Zones::strength(std::span<const Cell> units, std::span<const std::int32_t> strengths) const {
  if (!strengths.empty() && strengths.size() != units.size())
    throw Error(fmt::format("there are {} units, but {} strengths", units.size(), strengths.size()));
  check_cells(units, size(), "the unit at");
  const auto partition = state_->current().partition;
  std::vector<std::int64_t> sums(partition->zones.size());
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    const ZoneId zone = partition->labels[units[unit]];
    if (zone != kNoZone) sums[zone] += strengths.empty() ? 1 : strengths[unit];
  }
  return sums;
}

std::optional<std::vector<Cell>> Zones::seal(std::span<const Cell> from, std::span<const Cell> to) const {
  if (from.empty() || to.empty())
    throw Error(fmt::format("a seal needs cells on both sides, but has {} and {}", from.size(), to.size()));
  check_cells(from, size(), "the start");
  check_cells(to, size(), "the goal");
  const detail::ZoneGraph graph = state_->current();
  check_has_open_cell(*graph.partition, from, "start");
  check_has_open_cell(*graph.partition, to, "goal");
  return detail::find_seal(*graph.partition, links_of(graph.links).by_start, from, to);
}

std::optional<std::vector<Cell>> Zones::seal(Area from, Area to) const {
  checked_area(from, size());
  checked_area(to, size());
  return seal(cells_in(from), cells_in(to));
}

}  // namespace wf
