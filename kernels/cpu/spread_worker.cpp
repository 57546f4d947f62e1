// Adds each source by the cheapest method that is exact for it. If no wall is in its way, that is a cached stamp.
// Otherwise a narrow window joins a `BitSlicedSpread` batch, a wide one joins a `ByteSlicedSpread` batch, and a huge
// one a `SweptSpread` batch. What that does not take goes to the tile solver.
#include "kernels/cpu/spread_worker.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/spread_worker.cpp"
#include <hwy/cache_control.h>

#include <hwy/foreach_target.h>

#include "kernels/cpu/bit_sliced_spread-inl.hpp"
#include "kernels/cpu/byte_sliced_spread-inl.hpp"
#include "kernels/cpu/swept_spread-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {
namespace {

/// Adds a `walk` source with a huge window or a footprint, by solving a distance field on a copy of the window in which
/// every open cell costs 1. The field's distances are twice the walk lengths.
HWY_NOINLINE void add_huge_walk(SpreadWorker& spread_worker, const kernels::SpreadJob& job,
                                const Accumulator& accumulator, const AreaSource& area) {
  const Source& source = area.source;
  const Window window = kernels::window_of(area, job.terrain.size);
  const kernels::Layout layout{window.size()};
  spread_worker.window_costs.assign(layout.elements(), kWall);
  spread_worker.window_distances.assign(layout.elements(), kNoDistance);
  const View<Cost> costs = layout.view(spread_worker.window_costs.data());
  const View<Distance> distances = layout.view(spread_worker.window_distances.data());
  for (int y = 0; y < layout.size.height; ++y) {
    const Cost* terrain = &job.terrain[window.first + Cell{0, y}];
    std::transform(terrain, terrain + layout.size.width, costs.row(y),
                   [](Cost cost) HWY_ATTR { return kernels::min(cost, kOpenGround); });
  }
  spread_worker.footprint.clear();
  for (std::uint32_t index = 0; index < area.footprint.cells(); ++index) {
    const Cell at = source.cell - window.first + kernels::cell_at(area.footprint, index);
    spread_worker.footprint.push_back({at});
    costs[at] = kOpenGround;
  }
  const auto falloff = kernels::Falloff::of(source, job.curves);
  const auto limit = static_cast<Distance>(2 * falloff.end);
  spread_worker.solver.solve({.field = {costs, spread_worker.footprint, distances, {}}, .limit = limit});

  FalloffLanes linear;
  for (int lane = 0; lane < kRow; ++lane) linear.set(lane, falloff);
  for (int y = 0; y < layout.size.height; ++y) {
    for (int x = 0; x < layout.size.width; x += kRow) {
      const RowU16 doubled = narrow(lane_min(Row<Distance>::load(&distances[{x, y}]), Row<Distance>::splat(limit)));
      const RowU16 walked = multiply_high(doubled, RowU16::splat(0x8000));
      RowU16 weights = linear.weights(walked);
      if (falloff.table != nullptr) {
        for (int i = 0; i < kRow; ++i) lanes(weights)[i] = static_cast<std::uint16_t>(falloff.weight(lanes(walked)[i]));
      }
      accumulator.add<true>(window.first + Cell{x, y}, 1, source.strength, lanes(weights), 0);
    }
  }
}

}  // namespace

void add_area_source(SpreadWorker& spread_worker, const kernels::SpreadJob& job, View<std::int64_t> sums,
                     const AreaSource& area) {
  const Accumulator accumulator(job, sums, {});
  const Source& source = area.source;
  if (source.spread == Spread::walk) return add_huge_walk(spread_worker, job, accumulator, area);
  const Window footprint = kernels::footprint_of(area);
  const Window window = kernels::window_of(area, job.terrain.size);
  const auto falloff = kernels::Falloff::of(source, job.curves);
  for (Cell first = window.first; first.y <= window.last.y; ++first.y) {
    for (first.x = window.first.x; first.x <= window.last.x; first.x += kRow) {
      std::uint16_t weights[kRow];
      for (int i = 0; i < kRow; ++i) {
        const Cell at = first + Cell{i, 0};
        weights[i] = static_cast<std::uint16_t>(
            falloff.weight(kernels::open_distance(source.spread, footprint.gap_to({at, at}))));
      }
      job.over_walls ? accumulator.add_over_walls(first, 1, source.strength, weights, 0)
                     : accumulator.add<true>(first, 1, source.strength, weights, 0);
    }
  }
}

void add_sources(SpreadWorker& spread_worker, const kernels::SpreadJob& job, View<std::int64_t> sums,
                 std::span<const std::uint32_t> indices, Scratch scratch) {
  const Accumulator accumulator(job, sums, scratch);
  const auto emit = [&accumulator](const Source& source, Cell offset, int rows, const RowU16* weights) HWY_ATTR {
    accumulator.add<false>(source.cell + offset, rows, source.strength, lanes(*weights), kRow * kRow);
  };
  // The batches are too large for the stack of a game's worker thread, so they live on the heap.
  struct alignas(SpreadWorker::CacheLine) Batches {
    BitSlicedSpread narrow;
    ByteSlicedSpread wide;
    SweptSpread huge;
  };
  spread_worker.batches.resize(sizeof(Batches) / sizeof(SpreadWorker::CacheLine));
  auto& [bit_sliced, byte_sliced, swept] = *new (spread_worker.batches.data()) Batches;
  const auto add_alone = [&](const Source& source)
                             HWY_ATTR { add_huge_walk(spread_worker, job, accumulator, {source}); };

  constexpr std::size_t kPrefetchDistance = 8;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (i + kPrefetchDistance < indices.size()) hwy::Prefetch(&job.sources[indices[i + kPrefetchDistance]]);
    const Source& source = job.sources[indices[i]];
    const int extent = kernels::extent_of(source);
    const Window window = Window::around(source.cell, extent, job.terrain.size);
    const bool narrow_walk = source.spread == Spread::walk && extent <= kernels::kNarrowExtent;
    if (!narrow_walk && (source.spread != Spread::walk || !accumulator.has_wall(window))) {
      accumulator.stamp<true>(source, window, spread_worker.stamps.of(source, job.curves), job.covers_walls(source));
    } else if (narrow_walk) {
      const Stamp& stamp = spread_worker.stamps.of(source, job.curves);
      // The sources are sorted from west to east, so prefetch the terrain further east.
      for (const int y : {-extent, 0, extent}) hwy::Prefetch(&job.terrain[source.cell + Cell{64, y}]);
      const RowU16 open = open_cells(job.terrain, source.cell, extent);
      if (all_equal(and_not(RowU16::load(stamp.narrow.footprint.data()), open), RowU16::splat(0))) {
        accumulator.stamp<false>(source, window, stamp);
        continue;
      }
      // The edge of the map is in no walk's way. On a small map most sources are near it.
      if (window.size() != Size{2 * extent + 1, 2 * extent + 1} && !accumulator.has_wall(window)) {
        accumulator.stamp<true>(source, window, stamp);
        continue;
      }
      bit_sliced.add(source, open, stamp.narrow);
      if (bit_sliced.full()) bit_sliced.flush(accumulator);
    } else if (extent <= kernels::kWideExtent) {
      byte_sliced.add(source);
      if (byte_sliced.full()) byte_sliced.flush(job, emit);
    } else if (SweptSpread::takes(source)) {
      swept.add(source);
      if (swept.full()) swept.flush(job, accumulator, spread_worker.swept_windows, add_alone);
    } else {
      add_alone(source);
    }
  }
  bit_sliced.flush(accumulator);
  byte_sliced.flush(job, emit);
  swept.flush(job, accumulator, spread_worker.swept_windows, add_alone);
  accumulator.flush_scratch();
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wf::cpu {

HWY_EXPORT(add_sources);
HWY_EXPORT(add_area_source);

SpreadWorker::SpreadWorker(const Simd& simd)
    : add_for_target(simd.pick(HWY_DISPATCH_TABLE(add_sources))),
      add_area_for_target(simd.pick(HWY_DISPATCH_TABLE(add_area_source))),
      solver(simd) {}

void SpreadWorker::add(const kernels::SpreadJob& job, kernels::View<std::int64_t> sums,
                       std::span<const std::uint32_t> indices, std::optional<Band> scratch_rows) {
  if (!scratch_rows) return add_for_target(*this, job, sums, indices, {});
  const kernels::Layout layout{{job.layer.size.width, scratch_rows->end - scratch_rows->first}};
  // Take the buffer out of the worker, so that an exception discards it rather than leave stale sums in it.
  std::vector<std::int16_t> cells = std::move(scratch_cells);
  if (cells.size() < layout.elements()) cells.resize(layout.elements());
  const int first_index = job.layer.index({0, scratch_rows->first}) - static_cast<int>(layout.origin());
  add_for_target(*this, job, sums, indices, {cells.data(), first_index, *scratch_rows});
  scratch_cells = std::move(cells);
}

}  // namespace wf::cpu
#endif
