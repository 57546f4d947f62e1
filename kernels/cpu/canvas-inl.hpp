// A layer, as sources are added to it.
#if defined(WARFIELD_CANVAS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_CANVAS_INL
#undef WARFIELD_CANVAS_INL
#else
#define WARFIELD_CANVAS_INL
#endif

#include "kernels/cpu/bits-inl.hpp"
#include "kernels/cpu/painter.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

using kernels::View;
using kernels::Window;

class Canvas {
 public:
  Canvas(const kernels::SpreadJob& spreading, View<std::int64_t> sums, Tray tray)
      : terrain_(spreading.terrain),
        layer_(spreading.layer.data),
        sums_(sums.data),
        tray_(tray),
        takes_back_(spreading.sign < 0) {}

  /// Adds `weighted(strength, weight)` to a strip 16 cells wide, from `first` down. Rows of weights lie `pitch` apart.
  /// With `SkipWalls` it adds nothing to walls, whatever their weights.
  template <bool SkipWalls>
  HWY_INLINE void add(Cell first, int rows, int strength, const std::uint16_t* weights, int pitch) const {
    const auto strengths = Row<std::int16_t>::all(static_cast<std::int16_t>(strength));
    const Canvas local = *this;  // A copy that no store can alias stays in registers.
    for (int index = terrain_.index(first); rows > 0; --rows, index += local.terrain_.pitch, weights += pitch) {
      Shorts row = Shorts::load(weights);
      if (SkipWalls) row = without(row, equal(Shorts::load(local.terrain_.data + index), Shorts::all(kWall)));
      local.add_row(index, row, strengths);
    }
  }

  HWY_INLINE void add_row(int index, const Shorts& weights, const Row<std::int16_t>& strengths) const {
    auto given = multiply_q15(bit_cast<std::int16_t>(weights), strengths);
    if (tray_.cells != nullptr) {
      std::int16_t* cells = tray_.cells + (index - tray_.first_index);
      (Row<std::int16_t>::load(cells) + given).store(cells);
    } else {
      add_values(index, given);
    }
  }

  /// Moves what is on the tray to the layer.
  HWY_INLINE void empty_tray() const {
    const Canvas local = *this;
    for (int y = tray_.rows.first; y < tray_.rows.end; ++y) {
      for (int index = y * pitch(), end = index + terrain_.size.width; index < end; index += kRow) {
        std::int16_t* cells = local.tray_.cells + (index - local.tray_.first_index);
        local.add_values(index, Row<std::int16_t>::load(cells));
        Row<std::int16_t>::all(0).store(cells);
      }
    }
  }

  [[nodiscard]] int index(Cell at) const { return terrain_.index(at); }
  [[nodiscard]] int pitch() const { return terrain_.pitch; }

  template <bool SkipWalls>
  HWY_INLINE void stamp(const Source& source, Window window, const Stamp& stamp) const {
    for (int x = window.first.x; x <= window.last.x; x += kRow) {
      const Cell offset = Cell{x, window.first.y} - source.cell;
      const auto* weights = reinterpret_cast<const std::uint16_t*>(stamp.centre + offset.y * stamp.pitch + offset.x);
      add<SkipWalls>({x, window.first.y}, window.size().height, source.strength, weights, stamp.pitch);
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
  HWY_INLINE void add_values(int index, Row<std::int16_t> given) const {
    if (HWY_UNLIKELY(takes_back_)) given = Row<std::int16_t>::all(0) - given;
    const auto values = widen(given);
    if (HWY_LIKELY(sums_ == nullptr)) {
      (Row<Influence>::load(layer_ + index) + values).store(layer_ + index);
    } else {
      add_long(sums_ + index, values);
    }
  }

  static HWY_INLINE void add_long(std::int64_t* sums, Row<Influence> values) {
    Influence each[kRow];
    values.store(each);
    for (int x = 0; x < kRow; ++x) sums[x] += each[x];
  }

  View<const Cost> terrain_;
  Influence* layer_;
  std::int64_t* sums_;
  Tray tray_;
  bool takes_back_;
};

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
