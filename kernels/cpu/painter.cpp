// Adds each source by the cheapest way that is exact for it: a ready stamp if no wall is in its way, else a place in a
// batch of ripples or of walkers, else, for a huge window, the tile solver.
#include "kernels/cpu/painter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/painter.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/ripples-inl.hpp"
#include "kernels/cpu/walkers-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {
namespace {

/// Solves a field on a copy of the window in which all ground costs 1. Its distances are twice the walk's.
HWY_NOINLINE void walk_far(Painter& painter, const kernels::SpreadJob& spreading, const Canvas& canvas,
                           const Source& source, Window window) {
  const kernels::Layout layout{window.size()};
  painter.window_costs.assign(layout.elements(), kWall);
  painter.window_distances.assign(layout.elements(), kNoDistance);
  const View<Cost> costs = layout.view(painter.window_costs.data());
  const View<Distance> distances = layout.view(painter.window_distances.data());
  for (int y = 0; y < layout.size.height; ++y) {
    const Cost* terrain = &spreading.terrain[window.first + Cell{0, y}];
    std::transform(terrain, terrain + layout.size.width, costs.row(y),
                   [](Cost cost) HWY_ATTR { return kernels::min(cost, kOpenGround); });
  }
  const Goal goal{source.cell - window.first};
  costs[goal.cell] = kOpenGround;
  const auto falloff = kernels::Falloff::of(source, spreading.curves);
  const auto limit = static_cast<Distance>(2 * falloff.end);
  painter.solver.solve({.field = {costs, {&goal, 1}, distances, {}}, .limit = limit});

  FalloffLanes line;
  for (int lane = 0; lane < kRow; ++lane) line.set(lane, falloff);
  for (int y = 0; y < layout.size.height; ++y) {
    for (int x = 0; x < layout.size.width; x += kRow) {
      const Shorts doubled = narrow(lesser(Row<Distance>::load(&distances[{x, y}]), Row<Distance>::all(limit)));
      const Shorts walked = multiply_high(doubled, Shorts::all(0x8000));
      Shorts weights = line.weights(walked);
      if (falloff.table != nullptr) {
        for (int i = 0; i < kRow; ++i) lanes(weights)[i] = static_cast<std::uint16_t>(falloff.weight(lanes(walked)[i]));
      }
      canvas.add<true>(window.first + Cell{x, y}, 1, source.strength, lanes(weights), 0);
    }
  }
}

}  // namespace

void paint_sources(Painter& painter, const kernels::SpreadJob& spreading, View<std::int64_t> sums,
                   std::span<const std::uint32_t> indices, Tray tray) {
  const Canvas canvas(spreading, sums, tray);
  const auto emit = [&canvas](const Source& source, Cell offset, int rows, const Shorts* weights) HWY_ATTR {
    canvas.add<false>(source.cell + offset, rows, source.strength, lanes(*weights), kRow * kRow);
  };
  // They are too large for the stack of a game's worker thread.
  struct Batches {
    Ripples narrow;
    Walkers wide;
  };
  painter.batches.resize(sizeof(Batches) / sizeof(Painter::Line) + 1);
  auto& [ripples, walkers] = *new (painter.batches.data()) Batches;

  constexpr std::size_t kAhead = 8;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (i + kAhead < indices.size()) __builtin_prefetch(&spreading.sources[indices[i + kAhead]]);
    const Source& source = spreading.sources[indices[i]];
    const int extent = kernels::extent_of(source);
    const Window window = Window::around(source.cell, extent, spreading.terrain.size);
    const bool narrow_walk = source.spread == Spread::walk && extent <= kernels::kNarrowExtent;
    if (!narrow_walk && (source.spread != Spread::walk || !canvas.has_wall(window))) {
      canvas.stamp<true>(source, window, painter.stamps.of(source, spreading.curves));
    } else if (narrow_walk) {
      const Stamp& stamp = painter.stamps.of(source, spreading.curves);
      // The sources come from west to east.
      for (const int y : {-extent, 0, extent}) __builtin_prefetch(&spreading.terrain[source.cell + Cell{64, y}]);
      const Shorts open = open_cells(spreading.terrain, source.cell, extent);
      if (same(without(Shorts::load(stamp.narrow.footprint.data()), open), Shorts::all(0))) {
        canvas.stamp<false>(source, window, stamp);
        continue;
      }
      ripples.add(source, open, stamp.narrow);
      if (ripples.full()) ripples.flush(canvas);
    } else if (extent <= kernels::kWideExtent) {
      walkers.add(source);
      if (walkers.full()) walkers.flush(spreading, emit);
    } else {
      walk_far(painter, spreading, canvas, source, window);
    }
  }
  ripples.flush(canvas);
  walkers.flush(spreading, emit);
  canvas.empty_tray();
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wf::cpu {

HWY_EXPORT(paint_sources);

Painter::Painter(const Simd& simd) : paint_for_target(simd.pick(HWY_DISPATCH_TABLE(paint_sources))), solver(simd) {}

void Painter::paint(const kernels::SpreadJob& spreading, kernels::View<std::int64_t> sums,
                    std::span<const std::uint32_t> indices, std::optional<Band> crowded) {
  if (!crowded) return paint_for_target(*this, spreading, sums, indices, {});
  const kernels::Layout layout{{spreading.layer.size.width, crowded->end - crowded->first}};
  // If the painting throws, the cells go with it.
  std::vector<std::int16_t> cells = std::move(tray_cells);
  if (cells.size() < layout.elements()) cells.resize(layout.elements());
  const int first_index = spreading.layer.index({0, crowded->first}) - static_cast<int>(layout.origin());
  paint_for_target(*this, spreading, sums, indices, {cells.data(), first_index, *crowded});
  tray_cells = std::move(cells);
}

}  // namespace wf::cpu
#endif
