// Adds each source by the cheapest way that is exact for it: a ready stamp if no wall is in its way, else a lane of a
// batch of walkers, else, for a huge window, the tile solver.
#include "kernels/cpu/painter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/painter.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/walkers-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {
namespace {

using kernels::View;
using kernels::Window;

class Canvas {
 public:
  Canvas(const kernels::Spreading& spreading, View<std::int64_t> sums)
      : terrain_(spreading.terrain), layer_(spreading.layer.data), sums_(sums.data), takes_back_(spreading.sign < 0) {}

  /// Adds `weighted(strength, weight)` to a strip 16 cells wide, from `first` down. Rows of weights lie `pitch` apart.
  /// With `SkipWalls` it adds nothing to walls, whatever their weights.
  template <bool SkipWalls>
  HWY_INLINE void add(Cell first, int rows, int strength, const std::uint16_t* weights, int pitch) const {
    const auto strengths = Row<std::int16_t>::all(static_cast<std::int16_t>(strength));
    const Canvas local = *this;  // A copy that no store can alias stays in registers.
    for (int index = terrain_.index(first); rows > 0; --rows, index += local.terrain_.pitch, weights += pitch) {
      Shorts row = Shorts::load(weights);
      if (SkipWalls) row = without(row, equal(Shorts::load(local.terrain_.data + index), Shorts::all(kWall)));
      auto given = multiply_q15(bit_cast<std::int16_t>(row), strengths);
      if (HWY_UNLIKELY(local.takes_back_)) given = Row<std::int16_t>::all(0) - given;
      const auto values = widen(given);
      if (HWY_LIKELY(local.sums_ == nullptr)) {
        (Row<Influence>::load(local.layer_ + index) + values).store(local.layer_ + index);
      } else {
        add_long(local.sums_ + index, values);
      }
    }
  }

  HWY_INLINE void stamp(const Source& source, Window window, Stamp stamp) const {
    for (int x = window.first.x; x <= window.last.x; x += kRow) {
      const Cell offset = Cell{x, window.first.y} - source.cell;
      const auto* weights = reinterpret_cast<const std::uint16_t*>(stamp.centre + offset.y * stamp.pitch + offset.x);
      add<true>({x, window.first.y}, window.size().height, source.strength, weights, stamp.pitch);
    }
  }

  [[nodiscard]] HWY_INLINE bool has_wall(Window window) const {
    for (int x = window.first.x; x <= window.last.x; x += kRow) {
      Shorts cheapest = Shorts::all(kMaxCost);
      for (int y = window.first.y; y <= window.last.y; ++y)
        cheapest = lesser(cheapest, Shorts::load(&terrain_[{x, y}]));
      const Shorts outside = subtract_saturated(Shorts::iota(0), Shorts::all(static_cast<Cost>(window.last.x - x)));
      if (!same(equal(cheapest | outside, Shorts::all(kWall)), Shorts::all(0))) return true;
    }
    return false;
  }

 private:
  static HWY_INLINE void add_long(std::int64_t* sums, Row<Influence> values) {
    Influence each[kRow];
    values.store(each);
    for (int x = 0; x < kRow; ++x) sums[x] += each[x];
  }

  View<const Cost> terrain_;
  Influence* layer_;
  std::int64_t* sums_;
  bool takes_back_;
};

/// Solves a field on a copy of the window in which all ground costs 1. Its distances are twice the walk's.
HWY_NOINLINE void walk_far(Painter& painter, const kernels::Spreading& spreading, const Canvas& canvas,
                           const Source& source, Window window) {
  const kernels::Layout layout{window.size()};
  painter.window_costs.assign(layout.elements(), kWall);
  painter.window_distances.assign(layout.elements(), kNoDistance);
  const View<Cost> costs = layout.view(painter.window_costs.data());
  const View<Distance> distances = layout.view(painter.window_distances.data());
  for (int y = 0; y < layout.size.height; ++y) {
    const Cost* terrain = &spreading.terrain[window.first + Cell{0, y}];
    std::transform(terrain, terrain + layout.size.width, costs.row(y),
                   [](Cost cost) HWY_ATTR { return kernels::least(cost, kOpenGround); });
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

void paint_sources(Painter& painter, const kernels::Spreading& spreading, View<std::int64_t> sums,
                   std::span<const std::uint32_t> indices) {
  const Canvas canvas(spreading, sums);
  const auto emit = [&canvas](const Source& source, Cell offset, int rows, const Shorts* weights) HWY_ATTR {
    canvas.add<false>(source.cell + offset, rows, source.strength, lanes(*weights), kRow * kRow);
  };
  Walkers<kernels::kNarrowExtent> narrow_walkers;
  Walkers<kernels::kWideExtent> wide_walkers;
  const auto enter = [&](auto& walkers, const Source& source) HWY_ATTR {
    walkers.add(source);
    if (walkers.full()) walkers.flush(spreading, emit);
  };

  constexpr std::size_t kAhead = 8;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (i + kAhead < indices.size()) __builtin_prefetch(&spreading.sources[indices[i + kAhead]]);
    const Source& source = spreading.sources[indices[i]];
    const int extent = kernels::extent_of(source);
    const Window window = Window::around(source.cell, extent, spreading.terrain.size);
    if (source.spread != Spread::walk || !canvas.has_wall(window)) {
      canvas.stamp(source, window, painter.stamps.of(source, spreading.curves));
    } else if (extent <= kernels::kNarrowExtent) {
      enter(narrow_walkers, source);
    } else if (extent <= kernels::kWideExtent) {
      enter(wide_walkers, source);
    } else {
      walk_far(painter, spreading, canvas, source, window);
    }
  }
  narrow_walkers.flush(spreading, emit);
  wide_walkers.flush(spreading, emit);
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wf::cpu {

HWY_EXPORT(paint_sources);

Painter::Painter(const Simd& simd) : paint_for_target(simd.pick(HWY_DISPATCH_TABLE(paint_sources))), solver(simd) {}

}  // namespace wf::cpu
#endif
