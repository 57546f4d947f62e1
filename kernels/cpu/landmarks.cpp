#include "kernels/cpu/landmarks.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/cpu/arc_order.hpp"
#include "kernels/cpu/path_solver.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/landmarks.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/tile-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

/// `kMaxDistance` stands for no distance.
void solve_lone_tile(kernels::View<const Cost> costs, Cell tile, bool diagonals, Landmarks::TileDistances& distances) {
  Tile<Distance> inside;
  for (int y = 0; y < kRow; ++y) {
    inside.costs[y] = Row<Distance>::widen(&costs[Tiles::corner(tile) + Cell{0, y}]);
    inside.rows[y] = Row<Distance>::load(&distances[y * kRow]);
  }
  inside.solve(diagonals);
  for (int y = 0; y < kRow; ++y) inside.rows[y].store(&distances[y * kRow]);
}

/// Writes the distance from every landmark, through the rim of a tile, to the cell that `inside` was solved from.
void measure_landmarks(const EdgeTable& table, Cell tile, const Landmarks::TileDistances& inside, std::int32_t* out) {
  Row<Distance> sides[4] = {
      {}, Row<Distance>::load(&inside[(kRow - 1) * kRow]), {}, Row<Distance>::load(inside.data())};
  for (int y = 0; y < kRow; ++y) {
    lanes(sides[0])[y] = inside[y * kRow + kRow - 1];
    lanes(sides[2])[y] = inside[y * kRow];
  }
  for (int landmark = 0; landmark < table.landmarks; ++landmark) {
    auto minimum = Row<Distance>::splat(kMaxDistance);
    WARFIELD_UNROLL for (int side = 0; side < 4; ++side) {
      const auto edge = bit_cast<Distance>(Row<std::int32_t>::load(table.of(tile, side)[landmark].data()));
      minimum = lane_min(minimum, sides[side] + edge);
    }
    out[landmark] = static_cast<std::int32_t>(reduce_min(minimum));
  }
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wf::cpu {
namespace {

constexpr auto kUnreached = static_cast<std::int32_t>(kMaxDistance);

/// Calls `visit(corner of a tile, vertical)` for each edge.
template <class Visit>
void for_each_edge(Size tiles, const Visit& visit) {
  for (int y = 0; y <= tiles.height; ++y) {
    for (int x = 0; x <= tiles.width; ++x) {
      if (x < tiles.width) visit(Cell{x, y}, false);
      if (y < tiles.height) visit(Cell{x, y}, true);
    }
  }
}

Edge read_edge(const SparseDistances& distances, Cell corner, bool vertical) {
  Edge edge;
  edge.fill(kUnreached);
  if (const SparseDistances::Side* side = distances.side_from(corner, vertical)) {
    for (int i = 0; i < Tiles::kSide; ++i)
      edge[i] = static_cast<std::int32_t>(std::min(side->distances[i], kMaxDistance));
  }
  return edge;
}

/// The place in `TileDistances` of the `i`th cell of a side.
int place_on_side(int side, int i) {
  const int across = side < 2 ? Tiles::kStride : 0;
  return side % 2 == 0 ? i * Tiles::kSide + across : across * Tiles::kSide + i;
}

kernels::Arc reversed(const kernels::Arc& arc) { return {arc.to, arc.from, arc.cost}; }

std::vector<kernels::Arc> both_ways(std::span<const kernels::Arc> arcs) {
  std::vector<kernels::Arc> both;
  for (const kernels::Arc& arc : arcs) both.insert(both.end(), {arc, reversed(arc)});
  std::ranges::sort(both, {}, by_end_order);
  const auto same = [](const kernels::Arc& a, const kernels::Arc& b) { return by_end_order(a) == by_end_order(b); };
  both.erase(std::unique(both.begin(), both.end(), same), both.end());
  return both;
}

const kernels::Arc* find_arc(std::span<const kernels::Arc> by_end, const kernels::Arc& arc) {
  const auto found = std::ranges::lower_bound(by_end, by_end_order(arc), {}, by_end_order);
  return found != by_end.end() && by_end_order(*found) == by_end_order(arc) ? &*found : nullptr;
}

Distance arrival_by(const kernels::Arc& arc, Distance start) {
  return std::min(kernels::distance_across(arc, start), kMaxDistance);
}

}  // namespace

HWY_EXPORT(solve_lone_tile);
HWY_EXPORT(measure_landmarks);

// Farthest-point selection: each landmark is the rim cell that is furthest from all the earlier landmarks. The first is
// on the rim of the tile of `inside`.
Landmarks::Landmarks(const Simd& simd, kernels::Backend& host, const kernels::Field& ground, Cell inside, int count)
    : solve_tile_(simd.pick(HWY_DISPATCH_TABLE(solve_lone_tile))),
      measure_(simd.pick(HWY_DISPATCH_TABLE(measure_landmarks))),
      costs_(host, ground.costs.size, kWall),
      diagonals_(ground.diagonals),
      tiles_(Tiles::of(ground.costs.size)),
      edges_(host),
      arcs_(both_ways(ground.links.by_end)),
      arrivals_(arcs_.size() * count) {
  const kernels::View<const Cost> costs = ground.costs;
  host.copy(
      {kernels::Transfer::on_device, costs_.view().data, costs.data, kernels::row_bytes(costs, costs.size.height)});
  const Size corners{tiles_.tiles.width + 1, tiles_.tiles.height + 1};
  edges_.resize(2 * corners.cells() * count);
  table_ = {edges_.data(), corners.width, count};
  std::vector<Edge> nearest_edges(2 * corners.cells());
  const EdgeTable nearest{nearest_edges.data(), corners.width, 1};
  PathSolver solver(simd);

  Goal next{inside};
  for (int landmark = -1; landmark < count; ++landmark) {
    solver.begin({{costs, {&next, 1}, {}, {}, false, diagonals_, {.by_end = arcs_}}});
    solver.advance(landmark < 0 ? 1 : SIZE_MAX);
    for (const kernels::Arc& arc : arcs_) {
      if (landmark >= 0) arrivals_[arrivals_of(arc) + landmark] = arrival_by(arc, solver.distance_at(arc.from));
    }
    std::int32_t furthest = -1;
    for_each_edge(tiles_.tiles, [&](Cell corner, bool vertical) {
      const Edge edge = read_edge(solver.distances(), corner, vertical);
      if (landmark >= 0) table_.from(corner, vertical)[landmark] = edge;
      Edge& minimum = *nearest.from(corner, vertical);
      std::int32_t maximum = -1;
      for (int i = 0; i < Tiles::kSide; ++i) {
        const std::int32_t reached = edge[i] == kUnreached ? -1 : edge[i];
        minimum[i] = landmark <= 0 ? reached : std::min(minimum[i], reached);
        maximum = std::max(maximum, minimum[i]);
      }
      if (maximum <= furthest) return;
      furthest = maximum;
      const auto along = static_cast<int>(std::ranges::find(minimum, maximum) - minimum.begin());
      next.cell = Tiles::corner(corner) + (vertical ? Cell{0, along} : Cell{along, 0});
    });
  }
}

Landmarks::Landmarks(const Landmarks& other)
    : solve_tile_(other.solve_tile_),
      measure_(other.measure_),
      costs_(other.costs_.backend(), other.costs_.size(), kWall),
      diagonals_(other.diagonals_),
      tiles_(other.tiles_),
      edges_(other.edges_.backend()),
      table_(other.table_),
      arcs_(other.arcs_),
      arrivals_(other.arrivals_) {
  costs_.assign(other.costs_, kernels::Transfer::on_device);
  edges_.assign(other.edges_.span(), kernels::Transfer::on_device);
  table_.edges = edges_.data();
}

// Landmarks lie on the rims of tiles, so a shortest path from one enters a tile by its rim or by a link.
Landmarks::Distances Landmarks::distances_at(Cell at) const {
  const Cell tile = Tiles::home_of(at);
  TileDistances inside;
  inside.fill(kMaxDistance);
  inside[place_in(tile, at)] = 0;
  solve_tile_(costs(), tile, diagonals_, inside);
  Distances distances{};
  measure_(table_, tile, inside, distances.data());
  for (const kernels::Arc& arc : arcs_into(arcs_, tile)) {
    for (int landmark = 0; landmark < table_.landmarks; ++landmark) {
      const Distance by_link = arrivals_[arrivals_of(arc) + landmark] + inside[place_in(tile, arc.to)];
      distances[landmark] = static_cast<std::int32_t>(std::min<Distance>(distances[landmark], by_link));
    }
  }
  return distances;
}

void Landmarks::lower(kernels::View<const Cost> costs, std::span<const Cell> squares) {
  std::vector<Cell> tiles;
  for (const Cell square : squares) {
    const Area area = kernels::area_of(square, costs.size);
    for (std::uint32_t index = 0; index < area.size.cells(); ++index) {
      const Cell at = area.corner + kernels::cell_at(area.size, index);
      if (!cheaper(costs[at], costs_.view()[at])) continue;
      costs_.view()[at] = costs[at];
      tiles_.for_each_holder(at, [&](Cell tile) { tiles.push_back(tile); });
    }
  }
  std::ranges::sort(tiles, {}, tile_order);
  tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
  spread_gains(tiles);
}

// What a removed link has lowered stays as it is: the distances still differ by no more than any step or link costs.
void Landmarks::set_links(std::span<const kernels::Arc> arcs) {
  std::vector<kernels::Arc> both = both_ways(arcs);
  std::vector<Distance> arrivals(both.size() * table_.landmarks, kMaxDistance);
  std::vector<Cell> tiles;
  for (std::size_t index = 0; index < both.size(); ++index) {
    if (const kernels::Arc* known = find_arc(arcs_, both[index])) {
      std::copy_n(&arrivals_[arrivals_of(*known)], table_.landmarks, &arrivals[index * table_.landmarks]);
    } else {
      tiles.push_back(Tiles::home_of(both[index].to));
    }
  }
  arcs_ = std::move(both);
  arrivals_ = std::move(arrivals);
  spread_gains(tiles);
}

void Landmarks::spread_gains(std::span<const Cell> tiles) {
  TileQueue queue;
  for (int landmark = 0; landmark < table_.landmarks && !tiles.empty(); ++landmark) {
    queue.reset(costs_.size());
    for (const Cell tile : tiles) queue.wake(tile, 0, 0, 0);
    while (const auto visit = queue.pop()) relax_tile(landmark, visit->tile, queue);
  }
}

// A corner is stored with each side that meets there. A tile takes the least, and passes it on to its other side.
void Landmarks::relax_tile(int landmark, Cell tile, TileQueue& queue) {
  TileDistances inside;
  inside.fill(kMaxDistance);
  const auto offer = [&](int place, Distance distance) { inside[place] = std::min(inside[place], distance); };
  for (int side = 0; side < 4; ++side) {
    for (int i = 0; i < Tiles::kSide; ++i) offer(place_on_side(side, i), table_.of(tile, side)[landmark][i]);
  }
  const std::span<const kernels::Arc> arcs = arcs_into(arcs_, tile);
  for (const kernels::Arc& arc : arcs) {
    if (costs()[arc.to] != kWall) offer(place_in(tile, arc.to), arrivals_[arrivals_of(arc) + landmark]);
  }
  solve_tile_(costs(), tile, diagonals_, inside);

  const auto wake = [&](Cell other, Distance low) {
    if (low < kMaxDistance && tiles_.tiles.contains(other)) queue.wake(other, low, low, low);
  };
  for (int side = 0; side < 4; ++side) {
    Edge& edge = table_.of(tile, side)[landmark];
    std::int32_t low = kUnreached;
    for (int i = 0; i < Tiles::kSide; ++i) {
      const auto distance = static_cast<std::int32_t>(inside[place_on_side(side, i)]);
      if (distance < edge[i]) low = std::min(low, edge[i] = distance);
    }
    wake(tile + step_of(static_cast<Direction>(2 * side)), low);
  }
  for (const kernels::Arc& arc : arcs) {
    Distance& arrival = arrivals_[arrivals_of(*find_arc(arcs_, reversed(arc))) + landmark];
    const Distance now = arrival_by(arc, inside[place_in(tile, arc.to)]);
    if (now < arrival) wake(Tiles::home_of(arc.from), arrival = now);
  }
}

ActiveLandmarks Landmarks::select(Cell goal, Cell target) const {
  const Distances at_goal = distances_at(goal);
  const Distances at_target = distances_at(target);
  std::array<int, kMaxLandmarks> order{};
  std::iota(order.begin(), order.end(), 0);
  const auto lower_bound = [&](int landmark) { return at_goal[landmark] - at_target[landmark]; };
  std::ranges::sort(order.begin(), order.begin() + table_.landmarks, std::greater<>(), lower_bound);

  ActiveLandmarks active{table_, std::min(ActiveLandmarks::kMaxCount, table_.landmarks)};
  // Alternate between the best landmarks that lie beyond the target and the best that lie behind the goal.
  for (int i = 0; i < active.count; ++i) {
    active.landmark[i] = order[i % 2 == 0 ? i / 2 : table_.landmarks - 1 - i / 2];
    active.at_target[i] = at_target[active.landmark[i]];
  }
  active.costs = costs();
  active.diagonals = diagonals_;
  if (constexpr int kBehind = ActiveLandmarks::kBehind;
      active.count > kBehind && active.at_target[kBehind] != kUnreached)
    active.bound_from_behind = -lower_bound(active.landmark[kBehind]);
  return active;
}

}  // namespace wf::cpu
#endif
