// What can be asked of costs on the host without a search.
#include <fmt/core.h>

#include <algorithm>

#include "host/fields/goal_cells.hpp"
#include "host/fields/snapshot_state.hpp"
#include "kernels/cpu/bands.hpp"
#include "kernels/rules/sight.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace {

using kernels::View;

// Subtracting 1 wraps a wall round to the highest value, so that it loses every minimum.
Cost least_open_cost(View<const Cost> costs, Area area) {
  Cost least = kMaxCost - 1;
  for (int y = 0; y < area.size.height && least > 0; ++y) {
    for (const Cost cost : std::span(&costs[area.corner + Cell{0, y}], area.size.width))
      least = std::min<Cost>(least, cost - 1);
  }
  return least + 1;
}

}  // namespace

void detail::SnapshotState::note_written(kernels::SquareSet extent, std::uint64_t new_version) {
  const Size map = costs.size();
  const Size squares = kernels::squares_of(map);
  least_by_square.resize(squares.cells());
  const auto note = [&](Cell square) {
    least_by_square[square.y * squares.width + square.x] = least_open_cost(costs.view(), kernels::area_of(square, map));
  };
  for (std::uint32_t index = 0; extent.whole && index < squares.cells(); ++index)
    note(kernels::cell_at(squares, index));
  std::ranges::for_each(extent.squares, note);
  const bool any_open_ground = std::ranges::find(least_by_square, kOpenGround) != least_by_square.end();
  least_cost = any_open_ground ? kOpenGround : std::ranges::min(least_by_square);
  changes.mark(extent, new_version);
  labelled.reset();
  version = new_version;
}

const std::shared_ptr<const detail::Regions>& detail::SnapshotState::regions() const {
  const std::lock_guard lock(mutex);
  if (!labelled)
    labelled = setting.region_cache->get({costs.view(), setting.wall_versions, setting.links}, setting.unit_size);
  return labelled;
}

void detail::SnapshotState::check_unit_size(int unit_size) const {
  check_range("the unit's size", unit_size, 1, kMaxUnitSize);
  if (setting.unit_size == 1 || unit_size == 1 || unit_size == setting.unit_size) return;
  throw Error(fmt::format("the unit's size is {}, but the costs are those of a mover of size {}", unit_size,
                          setting.unit_size));
}

const detail::SnapshotState& detail::SnapshotState::for_unit(int unit_size) const {
  check_unit_size(unit_size);
  if (unit_size == 1 || unit_size == setting.unit_size) return *this;
  const std::lock_guard lock(mutex);
  std::unique_ptr<SnapshotState>& wider = by_unit_size[unit_size];
  if (!wider) wider = std::make_unique<SnapshotState>(device, costs.size());
  if (wider->version == version) return *wider;

  wider->changes.mark_around(Changes::since(wider->version, std::array{&changes}, changed_squares), unit_size - 1, 0,
                             version);
  const kernels::SquareSet extent =
      Changes::since(wider->version, std::array{&std::as_const(wider->changes)}, changed_squares);
  const auto widen = [&](Area area) {
    cpu::widen_costs(device->simd, costs.view(), unit_size, wider->costs.view(), area);
  };
  if (extent.whole) widen({{}, costs.size()});
  for (const Cell square : extent.squares) widen(kernels::area_of(square, costs.size()));
  wider->setting = setting;
  wider->setting.unit_size = unit_size;
  wider->note_written(extent, version);
  return *wider;
}

CostSnapshot::CostSnapshot(std::shared_ptr<const detail::SnapshotState> state) : state_(std::move(state)) {}
Size CostSnapshot::size() const { return state_->costs.size(); }
Cost CostSnapshot::at(Cell cell) const { return state_->costs.view()[checked_cell(cell, size(), "the cell")]; }
std::uint64_t CostSnapshot::version() const { return state_->version; }

bool CostSnapshot::reachable(Cell from, Cell to, int unit_size) const {
  checked_cell(from, size(), "the start");
  checked_cell(to, size(), "the goal");
  return state_->for_unit(unit_size).regions()->reaches(from, to);
}

bool CostSnapshot::in_sight(Cell from, Cell to) const {
  return std::min(at(from), at(to)) != kWall && kernels::in_sight(state_->costs.view(), from, to);
}

bool CostSnapshot::in_sight(Cell from, Cell to, Size footprint) const {
  detail::check_footprint(to, footprint, size());
  const Area building{to, footprint};
  if (building.contains(from)) return true;
  if (at(from) == kWall) return false;
  const View<const Cost> costs = state_->costs.view();
  const auto blocks = [&](const Cost* cost) {
    if (*cost != kWall) return false;
    const std::ptrdiff_t offset = cost - &costs[to];
    return offset < 0 || offset % costs.pitch >= footprint.width || offset / costs.pitch >= footprint.height;
  };
  for (int y = 0; y < footprint.height; ++y) {
    const int step = y == 0 || y == footprint.height - 1 ? 1 : std::max(footprint.width - 1, 1);
    for (int x = 0; x < footprint.width; x += step) {
      if (kernels::in_sight(costs, from, to + Cell{x, y}, blocks)) return true;
    }
  }
  return false;
}

std::optional<Cell> CostSnapshot::nearest_open(Cell cell, int unit_size, std::optional<Cell> reachable_from) const {
  checked_cell(cell, size(), "the cell");
  const detail::Regions& regions = *state_->for_unit(unit_size).regions();
  std::vector<std::uint32_t> among;
  if (reachable_from) {
    regions.reached_from(checked_cell(*reachable_from, size(), "the start"), among);
    if (among.empty()) return std::nullopt;
  }
  std::vector<Goal> closest;
  detail::find_closest(regions, among, {&cell, 1}, {}, closest);
  if (closest.empty()) return std::nullopt;
  return std::ranges::min(closest, kernels::reads_before, &Goal::cell).cell;
}

}  // namespace wf
