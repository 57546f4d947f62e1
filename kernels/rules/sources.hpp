// Which sources are valid, and what a back end needs to know about a whole set of them.
#pragma once

#include <span>

#include "kernels/rules/falloff.hpp"
#include "kernels/rules/field.hpp"
#include "kernels/rules/occluders.hpp"
#include "kernels/rules/squares.hpp"

namespace wf::kernels {

enum class SourceFault { none, cell, strength, reach, hold, spread, falloff };

WARFIELD_RULE SourceFault fault_of(const Source& source, Size map, int curves) {
  if (!map.contains(source.cell)) return SourceFault::cell;
  if (source.strength < -kMaxStrength || source.strength > kMaxStrength) return SourceFault::strength;
  if (source.reach < 0 || source.reach > kMaxReach) return SourceFault::reach;
  if (source.hold < 0 || source.hold > source.reach) return SourceFault::hold;
  if (source.spread > Spread::sight) return SourceFault::spread;
  if (static_cast<int>(source.falloff) > curves) return SourceFault::falloff;
  return SourceFault::none;
}

WARFIELD_RULE Window footprint_of(const AreaSource& area) { return Window::of({area.source.cell, area.footprint}); }
WARFIELD_RULE Window window_of(const AreaSource& area, Size map) {
  return footprint_of(area).grown(extent_of(area.source), map);
}

/// Both back ends sort sources by the window that they need: 16 cells wide, 32, or more. `sight` sources of any reach
/// are a class of their own.
enum class WindowClass { narrow, wide, huge, sight };
inline constexpr int kNarrowExtent = 7;
inline constexpr int kWideExtent = 15;

WARFIELD_RULE WindowClass class_of(int extent) {
  if (extent <= kNarrowExtent) return WindowClass::narrow;
  return extent <= kWideExtent ? WindowClass::wide : WindowClass::huge;
}
WARFIELD_RULE WindowClass class_of(const Source& source) {
  return source.spread == Spread::sight ? WindowClass::sight : class_of(extent_of(source));
}

/// Upper bounds are enough: they choose the method, never the result.
struct SourceSummary {
  std::uint64_t total_strength = 0;  ///< Of the magnitudes.
  std::uint32_t first_fault = kNoFault;
  std::uint16_t max_extent = 0;
  std::uint16_t classes = 0;  ///< A bit for each `WindowClass` that occurs.

  WARFIELD_RULE static SourceSummary of(const Source& source) {
    const int extent = extent_of(source);
    return {static_cast<std::uint64_t>(abs(source.strength)), kNoFault, static_cast<std::uint16_t>(extent),
            static_cast<std::uint16_t>(1U << static_cast<int>(class_of(source)))};
  }
  [[nodiscard]] bool has(WindowClass kind) const { return ((classes >> static_cast<int>(kind)) & 1) != 0; }
  [[nodiscard]] bool may_overflow() const { return total_strength > 0x7FFFFFFF; }
};

struct SummarizeSources {
  using Result = SourceSummary;
  const Source* sources;
  Size map;
  int curves;

  WARFIELD_RULE Result operator()(std::uint32_t index) const {
    const Source source = sources[index];
    return fault_of(source, map, curves) == SourceFault::none ? Result::of(source) : Result{0, index};
  }
  WARFIELD_RULE static Result merge(Result a, Result b) {
    return {a.total_strength + b.total_strength, min(a.first_fault, b.first_fault), max(a.max_extent, b.max_extent),
            static_cast<std::uint16_t>(a.classes | b.classes)};
  }
};

/// One layer's worth of valid sources, all in device memory.
struct SpreadJob {
  std::span<const Source> sources;
  SourceSummary summary;
  const std::int16_t* curves;
  View<const Cost> terrain;
  View<Influence> layer;
  /// 1, or -1 to take back what the sources gave. A negative strength would round the other way.
  int sign = 1;
  bool over_walls = false;
  std::span<const AreaSource> areas{};  ///< The summary has only their strengths.
  std::size_t largest_area_window = 0;  ///< In cells.
  // For `sight` sources. Those with a footprint are not among the `areas`.
  std::span<const AreaSource> sight_areas{};
  Occluders occluders{};
  SightHeights heights{};

  WARFIELD_RULE bool covers_walls(const Source& source) const { return over_walls && source.spread != Spread::walk; }
};

WARFIELD_RULE Influence to_influence(std::int64_t sum) {
  return static_cast<Influence>(clamp<std::int64_t>(sum, INT32_MIN, INT32_MAX));
}

/// Ends a spreading whose sums needed 64 bits.
struct ClampSums {
  View<const std::int64_t> sums;
  View<Influence> layer;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Cell at = cell_at(layer.size, index);
    layer[at] = to_influence(sums[at]);
  }
};

struct ClampSquares {
  View<const std::int64_t> sums;
  View<Influence> layer;
  Squares squares;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Cell at = squares.cell(index);
    if (layer.size.contains(at)) layer[at] = to_influence(sums[at]);
  }
};

}  // namespace wf::kernels
