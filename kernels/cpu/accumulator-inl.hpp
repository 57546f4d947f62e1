// Multiplies rows of weights by a source's strength, and adds them to the output: the layer, its 64-bit sums, or a
// 16-bit `Scratch` that is flushed to one of those later.
#if defined(WARFIELD_ACCUMULATOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_ACCUMULATOR_INL
#undef WARFIELD_ACCUMULATOR_INL
#else
#define WARFIELD_ACCUMULATOR_INL
#endif

#include "kernels/cpu/bits-inl.hpp"
#include "kernels/cpu/spread_worker.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

using kernels::View;
using kernels::Window;

class Accumulator {
 public:
  Accumulator(const kernels::SpreadJob& job, View<std::int64_t> sums, Scratch scratch)
      : terrain_(job.terrain), layer_(job.layer.data), sums_(sums.data), scratch_(scratch), subtracts_(job.sign < 0) {}

  /// Adds `weighted(strength, weight)` to a strip 16 cells wide, from `first` down. Rows of weights lie `pitch` apart.
  /// With `SkipWalls` it adds nothing to walls, whatever their weights.
  template <bool SkipWalls>
  HWY_INLINE void add(Cell first, int rows, int strength, const std::uint16_t* weights, int pitch) const {
    const auto strengths = Row<std::int16_t>::splat(static_cast<std::int16_t>(strength));
    const Accumulator local = *this;  // No store can alias a local copy, so its members stay in registers.
    for (int index = terrain_.index(first); rows > 0; --rows, index += local.terrain_.pitch, weights += pitch) {
      RowU16 row = RowU16::load(weights);
      if (SkipWalls) row = and_not(row, equal(RowU16::load(local.terrain_.data + index), RowU16::splat(kWall)));
      local.add_row(index, row, strengths);
    }
  }

  /// The same for a source that covers walls, though not the map's margin.
  HWY_INLINE void add_over_walls(Cell first, int rows, int strength, const std::uint16_t* weights, int pitch) const {
    const auto strengths = Row<std::int16_t>::splat(static_cast<std::int16_t>(strength));
    const auto last = RowU16::splat(static_cast<std::uint16_t>(terrain_.size.width - 1 - first.x));
    const RowU16 on_map = equal(subtract_saturated(RowU16::iota(0), last), RowU16::splat(0));
    const Accumulator local = *this;
    for (int index = terrain_.index(first); rows > 0; --rows, index += local.terrain_.pitch, weights += pitch) {
      local.add_row(index, RowU16::load(weights) & on_map, strengths);
    }
  }

  HWY_INLINE void add_row(int index, const RowU16& weights, const Row<std::int16_t>& strengths) const {
    auto amounts = multiply_q15(bit_cast<std::int16_t>(weights), strengths);
    if (scratch_.cells != nullptr) {
      std::int16_t* cells = scratch_.cells + (index - scratch_.first_index);
      (Row<std::int16_t>::load(cells) + amounts).store(cells);
    } else {
      add_values(index, amounts);
    }
  }

  /// Adds straight to the layer or its sums.
  HWY_INLINE void add_values(int index, Row<std::int16_t> amounts) const {
    if (HWY_UNLIKELY(subtracts_)) amounts = Row<std::int16_t>::splat(0) - amounts;
    const auto values = widen(amounts);
    if (HWY_LIKELY(sums_ == nullptr)) {
      (Row<Influence>::load(layer_ + index) + values).store(layer_ + index);
    } else {
      add_64_bit(sums_ + index, values);
    }
  }

  /// Adds the scratch sums to the output, and resets them to 0.
  HWY_INLINE void flush_scratch() const {
    const Accumulator local = *this;
    for (int y = scratch_.rows.first; y < scratch_.rows.end; ++y) {
      for (int index = y * pitch(), end = index + terrain_.size.width; index < end; index += kRow) {
        std::int16_t* cells = local.scratch_.cells + (index - local.scratch_.first_index);
        local.add_values(index, Row<std::int16_t>::load(cells));
        Row<std::int16_t>::splat(0).store(cells);
      }
    }
  }

  [[nodiscard]] int index(Cell at) const { return terrain_.index(at); }
  [[nodiscard]] int pitch() const { return terrain_.pitch; }

  template <bool SkipWalls>
  HWY_INLINE void stamp(const Source& source, Window window, const Stamp& stamp, bool over_walls = false) const {
    for (int x = window.first.x; x <= window.last.x; x += kRow) {
      const Cell offset = Cell{x, window.first.y} - source.cell;
      const auto* weights = reinterpret_cast<const std::uint16_t*>(stamp.centre + offset.y * stamp.pitch + offset.x);
      if (over_walls) {
        add_over_walls({x, window.first.y}, window.size().height, source.strength, weights, stamp.pitch);
      } else {
        add<SkipWalls>({x, window.first.y}, window.size().height, source.strength, weights, stamp.pitch);
      }
    }
  }

  [[nodiscard]] HWY_INLINE bool has_wall(Window window) const {
    for (int x = window.first.x; x <= window.last.x; x += kRow) {
      RowU16 min_cost = RowU16::splat(kMaxCost);
      for (int y = window.first.y; y <= window.last.y; ++y)
        min_cost = lane_min(min_cost, RowU16::load(&terrain_[{x, y}]));
      const RowU16 outside = subtract_saturated(RowU16::iota(0), RowU16::splat(static_cast<Cost>(window.last.x - x)));
      if (!all_equal(equal(min_cost | outside, RowU16::splat(kWall)), RowU16::splat(0))) return true;
    }
    return false;
  }

 private:
  static HWY_INLINE void add_64_bit(std::int64_t* sums, Row<Influence> values) {
    Influence each[kRow];
    values.store(each);
    for (int x = 0; x < kRow; ++x) sums[x] += each[x];
  }

  View<const Cost> terrain_;
  Influence* layer_;
  std::int64_t* sums_;
  Scratch scratch_;
  bool subtracts_;
};

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
