// Finds the best cells: of the whole map on the device, and of a travel range or a list on the host.
#include "host/tactics/spots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <queue>

#include "host/paths/search_job.hpp"
#include "host/tactics/spacing.hpp"
#include "kernels/tasks/fields.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace {

using detail::Access;
using kernels::View;

void check(const SpotOptions& options) {
  detail::check_range("count", options.count, 1, 4096);
  detail::check_range("apart", options.apart, 0, INT16_MAX);
}

struct Better {
  bool lowest;

  bool operator()(const Spot& a, const Spot& b) const {
    if (a.value != b.value) return (a.value < b.value) == lowest;
    return std::tie(a.way, a.cell.y, a.cell.x) < std::tie(b.way, b.cell.y, b.cell.x);
  }
};

struct Worse {
  bool lowest;

  bool operator()(const Spot& a, const Spot& b) const { return Better{lowest}(b, a); }
};
using BestFirst = std::priority_queue<Spot, std::vector<Spot>, Worse>;

/// Takes the best candidate that lies apart from those taken, again and again.
std::vector<Spot> pick(std::vector<Spot> spots, const SpotOptions& options) {
  std::vector<Spot> picked;
  detail::Spacing spacing(options.apart);
  for (BestFirst candidates(Worse{options.lowest}, std::move(spots));
       !candidates.empty() && std::ssize(picked) < options.count; candidates.pop()) {
    if (!spacing.allows(candidates.top().cell)) continue;
    picked.push_back(candidates.top());
    spacing.add(picked.back().cell);
  }
  return picked;
}

/// A layer and the path distances over it, both readable by the host.
class RangeSearch {
 public:
  RangeSearch(const Layer& layer, const PathFinder& travel, std::span<const TravelRange> ranges)
      : turn_(Access::state(layer)->terrain->take_turn()), finder_(*Access::state(travel)) {
    const Size map = finder_.snapshot->costs.size();
    if (layer.size() != map) {
      throw Error(fmt::format("the layer is {} x {} cells, but the finder's map is {} x {}", layer.size().width,
                              layer.size().height, map.width, map.height));
    }
    for (const TravelRange& range : ranges) checked_cell(range.from, map, "the start");
    values_ = Access::state(layer)->on_host();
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
    for_each_within(range, [&](const Spot& spot) { candidates.push_back(spot); });
    return pick(std::move(candidates), options);
  }

 private:
  /// Cells on the rim of a tile may come twice.
  template <class Visit>
  void for_each_within(TravelRange range, const Visit& visit) const {
    const Distance budget = std::min(range.budget, kMaxDistance);
    std::list<detail::Workspace> borrowed = finder_.pool->acquire(*finder_.snapshot);
    const View<Distance> ways = borrowed.front().distances.view();
    const Goal start{range.from};
    borrowed.front().solver.solve({.field = {finder_.snapshot->costs.view(), {&start, 1}, ways, {}}, .limit = budget});
    for (const Cell tile : borrowed.front().solver.touched()) {
      const Cell corner = cpu::Tiles::corner(tile);
      for (int y = corner.y; y < corner.y + cpu::Tiles::kSide; ++y) {
        for (int x = corner.x; x < corner.x + cpu::Tiles::kSide; ++x) {
          if (ways[{x, y}] <= budget) visit(Spot{{x, y}, values_[{x, y}], ways[{x, y}]});
        }
      }
    }
    finder_.pool->release(borrowed);
  }

  detail::Turn turn_;
  const detail::FinderState& finder_;
  View<const Influence> values_;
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
  check(options);
  const RangeSearch search(layer, travel, ranges);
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
  check(options);
  const detail::LayerState& state = *Access::state(layer);
  detail::TerrainState& terrain = *state.terrain;
  const detail::Turn turn = terrain.take_turn();
  std::vector<Cell> squares;
  for (int y = 0; y * kernels::kSquare < layer.size().height; ++y) {
    for (int x = 0; x * kernels::kSquare < layer.size().width; ++x) squares.push_back({x, y});
  }

  std::vector<Spot> picked;
  detail::Spacing spacing(options.apart);
  BestFirst candidates(Worse{options.lowest});
  std::vector<std::uint32_t> excluded;
  std::vector<Best> bests;
  while (!squares.empty()) {
    bests.resize(squares.size());
    detail::DeviceScratch& scratch = terrain.device->scratch;
    terrain.device->compute(std::span(bests), [&](Best* out) {
      const std::uint32_t* masks = excluded.empty() ? nullptr : scratch.ids(excluded).data();
      return kernels::BestInSquares{
          state.values.view(), terrain.costs.view(), options.lowest, scratch.cells(squares).data(), masks, out};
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

std::vector<Spot> detail::rank_targets(TerrainState& terrain, const kernels::Blend& cover,
                                       std::span<const Cell> targets, const WeakSpotOptions& options) {
  const SpotOptions weakest{options.count, options.apart, true};
  check(weakest);
  const std::vector<Influence> values = gather(terrain, cover, targets);
  std::vector<Spot> candidates(targets.size());
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const int way = options.from ? 2 * kernels::walk_length(targets[i] - *options.from) : 0;
    candidates[i] = {targets[i], values[i], static_cast<Distance>(way)};
  }
  return pick(std::move(candidates), weakest);
}

std::vector<Spot> weak_spots(const Layer& own, const Layer& enemy, std::span<const Cell> targets,
                             const WeakSpotOptions& options) {
  detail::TerrainState& terrain = *Access::state(own)->terrain;
  const detail::Turn turn = terrain.take_turn();
  const kernels::Blend cover = make_blend(std::array{Term{own, -1}, Term{enemy, 1}}, terrain);
  std::vector<Cell> reachable(targets.begin(), targets.end());
  if (options.from) {
    checked_cell(*options.from, own.size(), "the start");
    const detail::Regions& regions = terrain.label_regions();
    std::erase_if(reachable, [&](Cell target) {
      return !regions.joined(*options.from, checked_cell(target, own.size(), "the target"));
    });
  }
  return rank_targets(terrain, cover, reachable, options);
}

}  // namespace wf
