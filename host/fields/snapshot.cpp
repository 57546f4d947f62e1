// What can be asked of costs on the host without a search.
#include <algorithm>

#include "host/fields/snapshot_state.hpp"
#include "kernels/rules/sight.hpp"

namespace wf {
namespace {

using kernels::View;

// Subtracting 1 wraps a wall round to the highest value, so that it loses every minimum and wins every maximum.

Cost least_open_cost(View<const Cost> costs, Area area) {
  Cost least = kMaxCost - 1;
  for (int y = 0; y < area.size.height && least > 0; ++y) {
    for (const Cost cost : std::span(&costs[area.corner + Cell{0, y}], area.size.width))
      least = std::min<Cost>(least, cost - 1);
  }
  return least + 1;
}

/// Makes each cell the worse of itself and the one `offset` cells on in memory.
void widen(View<Cost> costs, int offset) {
  for (int y = 0; y < costs.size.height; ++y) {
    Cost* row = costs.row(y);
    for (int x = 0; x < costs.size.width; ++x) row[x] = std::max<Cost>(row[x] - 1, row[x + offset] - 1) + 1;
  }
}

}  // namespace

void detail::SnapshotState::find_least_cost(kernels::SquareSet extent) {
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
}

bool detail::SnapshotState::nowhere_below(const SnapshotState& other) const {
  if (&other == this) return true;
  const Size map = costs.size();
  Cost fallen = other.costs.size() == map ? 0 : 1;
  for (int y = 0; y < map.height && fallen == 0; ++y) {
    const Cost* now = costs.view().row(y);
    const Cost* then = other.costs.view().row(y);
    for (int x = 0; x < map.width; ++x)
      fallen |= static_cast<Cost>(now[x] - 1) < static_cast<Cost>(then[x] - 1) ? 1 : 0;
  }
  return fallen == 0;
}

const detail::SnapshotState& detail::SnapshotState::for_unit(int unit_size) const {
  check_range("the unit's size", unit_size, 1, kMaxUnitSize);
  if (unit_size == 1) return *this;
  const std::lock_guard lock(mutex);
  if (!by_unit_size[unit_size]) {
    auto wider = std::make_unique<SnapshotState>(device, costs.size());
    wider->costs.assign(costs, kernels::Transfer::on_device);
    const View<Cost> view = wider->costs.view();
    for (int covered = 1, step = 1; covered < unit_size;
         covered += step, step = std::min(covered, unit_size - covered)) {
      widen(view, step);
      widen(view, step * view.pitch);
    }
    wider->lazy_regions = std::make_shared<LazyRegions>();
    wider->find_least_cost({});
    by_unit_size[unit_size] = std::move(wider);
  }
  return *by_unit_size[unit_size];
}

CostSnapshot::CostSnapshot(std::shared_ptr<const detail::SnapshotState> state) : state_(std::move(state)) {}
Size CostSnapshot::size() const { return state_->costs.size(); }
Cost CostSnapshot::at(Cell cell) const { return state_->costs.view()[checked_cell(cell, size(), "the cell")]; }
std::uint64_t CostSnapshot::version() const { return state_->version; }

bool CostSnapshot::reachable(Cell from, Cell to, int unit_size) const {
  checked_cell(from, size(), "the start");
  checked_cell(to, size(), "the goal");
  return state_->for_unit(unit_size).regions().joined(from, to);
}

bool CostSnapshot::in_sight(Cell from, Cell to) const {
  return std::min(at(from), at(to)) != kWall && kernels::in_sight(state_->costs.view(), from, to);
}

}  // namespace wf
