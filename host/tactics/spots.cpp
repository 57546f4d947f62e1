// Finds the best cells: of the whole map on the device, and of a travel range on the host.
#include <fmt/core.h>

#include <algorithm>

#include "host/fields/cost_state.hpp"
#include "host/paths/search_job.hpp"
#include "host/tactics/picking.hpp"
#include "host/tactics/spacing.hpp"
#include "kernels/tasks/fields.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace {

using detail::Access;
using detail::Better;
using detail::SnapshotState;
using kernels::View;

void check_options_on(const detail::TerrainState& terrain, const SpotOptions& options) {
  detail::check_spot_options(options);
  if (options.mask != nullptr) layer_on(terrain, *options.mask, "the mask");
  if (options.mover != nullptr) costs_on(terrain, *options.mover, "the mover");
}

/// Whether a spot needs more than its own cell's value, and the terrain's walls.
bool asks_for_sites(const SpotOptions& options) {
  return options.footprint != Size{1, 1} || options.mask != nullptr || options.mover != nullptr;
}

/// A layer and the path distances over it, both readable by the host.
class RangeSearch {
 public:
  RangeSearch(const Layer& layer, const PathFinder& travel, std::span<const TravelRange> ranges,
              const SpotOptions& options = {})
      : turn_(Access::state(layer)->terrain->take_turn()), finder_(*Access::state(travel)) {
    detail::TerrainState& terrain = *Access::state(layer)->terrain;
    check_options_on(terrain, options);
    const Size map = finder_.snapshot->costs.size();
    if (layer.size() != map) {
      throw Error(fmt::format("the layer is {} x {} cells, but the finder's map is {} x {}", layer.size().width,
                              layer.size().height, map.width, map.height));
    }
    for (const TravelRange& range : ranges) checked_cell(range.from, map, "the start");
    values_ = Access::state(layer)->on_host();
    if (!asks_for_sites(options)) return;
    if (options.mover != nullptr) mover_ = Access::state(*options.mover)->snapshot();
    // One cell that the traveller can reach is open. A building stands on the terrain, whoever travels.
    const SnapshotState* ground = mover_                            ? mover_.get()
                                  : options.footprint == Size{1, 1} ? finder_.snapshot.get()
                                                                    : nullptr;
    sites_ = {values_.data, options.mask != nullptr ? Access::state(*options.mask)->on_host().data : nullptr,
              ground != nullptr ? View<const Cost>(ground->costs.view()) : terrain.on_host(), options.footprint};
  }

  [[nodiscard]] const cpu::Workers& workers() const { return finder_.snapshot->device->workers; }

  [[nodiscard]] std::optional<Spot> best(TravelRange range, bool lowest) const {
    std::optional<Spot> best;
    for_each_within(range, [&](const Spot& spot) {
      if (!best || Better{lowest}(spot, *best)) best = spot;
    });
    return best;
  }

  [[nodiscard]] std::vector<Spot> best(TravelRange range, const SpotOptions& options) const {
    std::vector<Spot> candidates;
    kernels::SiteWalk walk;
    for_each_within(range, [&](const Spot& spot) {
      if (!sites_) return candidates.push_back(spot);
      if (!sites_->on_map(spot.cell)) return;
      const kernels::Sites::Sum sum = walk.at(*sites_, spot.cell);
      if (sum.unfit_cells == 0) candidates.push_back({spot.cell, kernels::to_influence(sum.value), spot.way});
    });
    return detail::pick(std::move(candidates), options);
  }

 private:
  /// Cells on the rim of a tile may come twice.
  template <class Visit>
  void for_each_within(TravelRange range, const Visit& visit) const {
    const Distance budget = std::min(range.budget, kMaxDistance);
    std::list<detail::Workspace> borrowed = finder_.pool->acquire(*finder_.snapshot);
    cpu::PathSolver& solver = borrowed.front().solver;
    const Goal start{range.from};
    // The solver finds the ways to a goal, and these are wanted from the start.
    kernels::Field ground = finder_.snapshot->field({&start, 1});
    ground.links = links_of(reversed_links_);
    solver.begin({.ground = ground, .limit = budget});
    solver.advance();
    for (const Cell tile : solver.touched()) {
      const Cell corner = cpu::Tiles::corner(tile);
      const Distance* way = solver.cells_of(tile);
      for (int y = corner.y; y < corner.y + cpu::Tiles::kSide; ++y) {
        for (int x = corner.x; x < corner.x + cpu::Tiles::kSide; ++x, ++way) {
          if (*way <= budget) visit(Spot{{x, y}, values_[{x, y}], *way});
        }
      }
    }
    finder_.pool->release(borrowed);
  }

  detail::Turn turn_;
  const detail::FinderState& finder_;
  View<const Influence> values_;
  std::shared_ptr<const detail::LinkTable> reversed_links_ = reversed(finder_.snapshot->setting.links);
  std::shared_ptr<const SnapshotState> mover_;
  std::optional<kernels::Sites> sites_;
};

}  // namespace

std::optional<Spot> safest_cell(const Layer& threat, const PathFinder& travel, TravelRange range) {
  return RangeSearch(threat, travel, {&range, 1}).best(range, true);
}

std::vector<std::optional<Spot>> safest_cells(const Layer& threat, const PathFinder& travel,
                                              std::span<const TravelRange> ranges) {
  const RangeSearch search(threat, travel, ranges);
  std::vector<std::optional<Spot>> spots(ranges.size());
  search.workers().for_each(ranges.size(), [&](std::size_t i, int) { spots[i] = search.best(ranges[i], true); });
  return spots;
}

std::vector<std::vector<Spot>> best_cells(const Layer& layer, const PathFinder& travel,
                                          std::span<const TravelRange> ranges, const SpotOptions& options) {
  const RangeSearch search(layer, travel, ranges, options);
  std::vector<std::vector<Spot>> spots(ranges.size());
  search.workers().for_each(ranges.size(), [&](std::size_t i, int) { spots[i] = search.best(ranges[i], options); });
  return spots;
}

std::vector<Spot> best_cells(const Layer& layer, const PathFinder& travel, TravelRange range,
                             const SpotOptions& options) {
  return std::move(best_cells(layer, travel, std::span(&range, 1), options).front());
}

// The device finds the best of each square. When that is too close to a pick, it looks through the square again.
std::vector<Spot> best_cells(const Layer& layer, const SpotOptions& options) {
  using Best = kernels::BestInSquares::Best;
  const detail::LayerState& state = *Access::state(layer);
  detail::TerrainState& terrain = *state.terrain;
  const detail::Turn turn = terrain.take_turn();
  check_options_on(terrain, options);
  View<const Influence> values = state.values.view();
  View<const Cost> open = options.mover != nullptr ? Access::state(*options.mover)->costs.view() : terrain.costs.view();
  std::optional<kernels::Plane<Influence>> site_values;
  std::optional<kernels::Plane<Cost>> site_fits;
  if (options.footprint != Size{1, 1} || options.mask != nullptr) {
    const Influence* mask = options.mask != nullptr ? Access::state(*options.mask)->values.view().data : nullptr;
    const kernels::ScoreSites rule{{values.data, mask, open, options.footprint},
                                   site_values.emplace(terrain.backend(), layer.size(), 0).view(),
                                   site_fits.emplace(terrain.backend(), layer.size(), kWall).view()};
    terrain.backend().for_each(rule.stretches().cells(), rule);
    values = rule.values;
    open = rule.fits;
  }

  std::vector<Cell> squares;
  for (int y = 0; y * kernels::kSquare < layer.size().height; ++y) {
    for (int x = 0; x * kernels::kSquare < layer.size().width; ++x) squares.push_back({x, y});
  }

  std::vector<Spot> picked;
  detail::Spacing spacing(options.apart, options.footprint);
  detail::BestFirst candidates(detail::Worse{options.lowest});
  std::vector<std::uint32_t> excluded;
  std::vector<Best> bests;
  while (!squares.empty()) {
    bests.resize(squares.size());
    detail::DeviceScratch& scratch = terrain.device->scratch;
    terrain.device->compute(std::span(bests), [&](Best* out) {
      const std::uint32_t* masks = excluded.empty() ? nullptr : scratch.ids(excluded).data();
      return kernels::BestInSquares{values, open, options.lowest, scratch.cells(squares).data(), masks, out};
    });
    for (const Best& best : bests) {
      if (best.cell.x >= 0) candidates.push({best.cell, best.value});
    }
    if (!candidates.empty() && spacing.allows(candidates.top().cell)) {
      picked.push_back(candidates.top());
      if (std::ssize(picked) == options.count) break;
      spacing.add(picked.back().cell);
    }

    squares.clear();
    excluded.clear();
    for (; !candidates.empty() && !spacing.allows(candidates.top().cell); candidates.pop()) {
      squares.push_back({candidates.top().cell.x / kernels::kSquare, candidates.top().cell.y / kernels::kSquare});
      const detail::Spacing::SquareMask mask = spacing.excluded_in(squares.back());
      excluded.insert(excluded.end(), mask.begin(), mask.end());
    }
  }
  return picked;
}

}  // namespace wf
