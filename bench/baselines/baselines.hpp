// Optimised standard algorithms for warfield's jobs, under the same rules. Each does its set-up when it is constructed,
// outside the timing.
#pragma once

#include <functional>
#include <span>

#include "warfield/paths.hpp"

namespace wf::bench {

struct FieldBaseline {
  std::function<void(Cell goal)> solve;
  std::function<Grid<Distance>()> read;
};
/// Boost.Graph's Dijkstra on a compressed graph of the open cells.
FieldBaseline boost_dijkstra(const Grid<Cost>& map);
/// Dijkstra's search with a ring of buckets in place of the heap.
FieldBaseline bucket_dijkstra(const Grid<Cost>& map);
/// An any-angle field by fast marching, with a binary heap.
FieldBaseline fast_marching(const Grid<Cost>& map);

/// A* with a binary heap. It gives an optimal path, though not the one that warfield picks among equals.
using PathBaseline = std::function<void(PathQuery query, Path& out)>;
PathBaseline heap_astar(const Grid<Cost>& map);
/// Jump point search on grids of bits, with no table of jumps. Every open cell must be `kOpenGround`.
PathBaseline jump_point_search(const Grid<Cost>& map);

/// One bounded Dijkstra search for each `walk` source.
using SpreadBaseline = std::function<void(std::span<const Source> sources, Grid<Influence>& out)>;
SpreadBaseline search_per_source(const Grid<Cost>& map);

}  // namespace wf::bench
