// Spreads 32 `walk` sources with wide windows round walls at once, by byte slicing: each source has one byte of a row.
//
// A row holds one cell of every source's window, so the search is plain Bellman-Ford over cells, with no shuffles:
// relax each cell from its neighbours, outward and inward in turn, until nothing changes. The walls are transposed into
// that layout, and the weights back out.
//
// To fit a byte, steps count 12 and 17 in place of 70 and 99. A window only holds walks of fewer than 12 diagonal
// steps. For those, both measures give the same order, and the exact length can be recovered from the byte length.
#if defined(WARFIELD_BYTE_SLICED_SPREAD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_BYTE_SLICED_SPREAD_INL
#undef WARFIELD_BYTE_SLICED_SPREAD_INL
#else
#define WARFIELD_BYTE_SLICED_SPREAD_INL
#endif

#include <algorithm>
#include <array>
#include <utility>

#include "kernels/cpu/bits-inl.hpp"
#include "kernels/rules/sources.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

/// The linear case of `Falloff::weight` in 16-bit lanes. Each lane has its own falloff.
struct FalloffLanes {
  RowU16 end;
  RowU16 fade;      ///< From the hold to the end.
  RowU16 slope[3];  ///< Lowest 16 bits first.

  void set(int lane, const kernels::Falloff& falloff) {
    lanes(fade)[lane] = static_cast<std::uint16_t>(falloff.end - falloff.hold);
    lanes(end)[lane] = static_cast<std::uint16_t>(falloff.end);
    for (int i = 0; i < 3; ++i) lanes(slope[i])[lane] = static_cast<std::uint16_t>(falloff.slope >> 16 * i);
  }

  [[nodiscard]] HWY_INLINE RowU16 weights(const RowU16& distances) const {
    const RowU16 remaining = lane_min(subtract_saturated(end, distances), fade);
    // Bits 16 to 31 of the product are a + b. With the half for rounding they carry 0, 1 or 2 into the result.
    const RowU16 a = remaining * slope[1];
    const RowU16 b = multiply_high(remaining, slope[0]);  // Below 2^15, as `remaining` is.
    const RowU16 rounded = b + RowU16::splat(0x8000);
    const RowU16 no_carry = equal(add_saturated(a, rounded), a + rounded);
    const RowU16 linear = remaining * slope[2] + multiply_high(remaining, slope[1]) + RowU16::splat(1) + no_carry;
    return lane_min(linear, RowU16::splat(kernels::kFullWeight));
  }
};

inline constexpr int kByteStraight = 12;
inline constexpr int kByteDiagonal = 17;

/// Recovers the exact length 70a + 99b from the byte length c = 12a + 17b. For b below 12, it is 5c + 2 x floor(5c /
/// 12).
HWY_INLINE RowU16 exact_length(const RowU16& byte_length) {
  const RowU16 fivefold = byte_length * RowU16::splat(5);
  const RowU16 twelfth = multiply_high(fivefold, RowU16::splat(65536 / 12 + 1));
  return fivefold + twelfth + twelfth;
}

/// A byte length that exceeds that of every walk shorter than `end`, and whose `exact_length` is at least `end`.
constexpr int byte_end(int end) { return kernels::divide_up(6 * (end + 1), 35); }

class ByteSlicedSpread {
 public:
  ByteSlicedSpread() { std::fill_n(shapes_, kBatch, Source{{}, 0, -1}); }

  [[nodiscard]] bool full() const { return count_ == kBatch; }
  void add(const Source& source) { sources_[count_++] = &source; }

  /// Calls `emit(source, offset of the first cell, rows, weights)` for each 16-cell-wide strip of each window, and
  /// empties the batch. Successive rows of weights lie `kRow` rows apart in memory. Weights are 0 on walls.
  template <class Emit>
  HWY_NOINLINE void flush(const kernels::SpreadJob& job, const Emit& emit) {
    if (count_ == 0) return;
    std::fill(sources_ + count_, sources_ + kBatch, sources_[0]);
    const int end = prepare(job);
    const WindowCell* first = cells_by_distance().data();
    const WindowCell* last =
        std::partition_point(first, first + kWindowCells, [end](WindowCell s) { return s.distance < end; }) - 1;
    relax_outward(first, last);
    while (relax(last, first, -1) && relax(first + 1, last + 1, 1)) {
    }

    for (int half = 0; half * kRow < count_; ++half) {
      compute_weights(half, {first, last + 1});
      const Source* const* sources = sources_ + half * kRow;
      const int count = std::min(count_ - half * kRow, kRow);
      for (int x = -extent_; x <= extent_; x += kRow) {
        RowU16 rows[2 * kExtent + 1][kRow];
        for (int y = -extent_; y <= extent_; ++y) transpose(&walls_[slot({x, y})], rows[y + kExtent]);
        for (int i = 0; i < count; ++i) {
          emit(*sources[i], Cell{x, -extent_}, 2 * extent_ + 1, &rows[kExtent - extent_][i]);
        }
      }
    }
    count_ = 0;
  }

 private:
  static constexpr int kExtent = kernels::kWideExtent;
  static constexpr int kBatch = 2 * kRow;  // Source i has the low byte of lane i, and source 16 + i the high one.
  // Leaves room for a one-cell border, and for a run of 16 cells to end inside its row.
  static constexpr int kPitch = 2 * kExtent + 4;
  static constexpr int kSlots = (2 * kExtent + 4) * kPitch;
  static constexpr int kWindowCells = (2 * kExtent + 1) * (2 * kExtent + 1);
  static_assert(byte_end((kExtent + 1) * kernels::kStraight) < 12 * kByteDiagonal);

  static constexpr int slot(Cell offset) { return (offset.y + kExtent + 1) * kPitch + offset.x + kExtent + 1; }
  static HWY_INLINE RowU16 splat_byte(int value) { return RowU16::splat(static_cast<std::uint16_t>(value * 0x101)); }

  struct WindowCell {
    int slot;
    int distance;
    int inward_x;  ///< The steps towards the source, in slots.
    int inward_y;
  };

  /// The cells of the window, sorted by their distance from the source over open ground.
  static const std::array<WindowCell, kWindowCells>& cells_by_distance() {
    static const auto order = [] {
      std::array<WindowCell, kWindowCells> cells{};
      auto next = cells.begin();
      for (int y = -kExtent; y <= kExtent; ++y) {
        for (int x = -kExtent; x <= kExtent; ++x) {
          *next++ = {slot({x, y}), kernels::walk_length({x, y}), -std::clamp(x, -1, 1), -std::clamp(y, -1, 1) * kPitch};
        }
      }
      std::stable_sort(cells.begin(), cells.end(), [](WindowCell a, WindowCell b) { return a.distance < b.distance; });
      return cells;
    }();
    return order;
  }

  /// Loads the walls, and starts every cell but the source's at the end of its falloff, so that longer walks count
  /// as no change. Returns the greatest such end.
  HWY_INLINE int prepare(const kernels::SpreadJob& job) {
    int end = 0;
    RowU16 ends = RowU16::splat(0);
    const Cost* centres[kBatch];
    for (int i = 0; i < kBatch; ++i) {
      const Source& source = *sources_[i];
      // The sources of an army are mostly alike, so a lane can often keep its falloff.
      if (source.reach != shapes_[i].reach || source.hold != shapes_[i].hold || source.falloff != shapes_[i].falloff) {
        shapes_[i] = source;
        falloffs_[i] = kernels::Falloff::of(source, job.curves);
        linear_falloffs_[i / kRow].set(i % kRow, falloffs_[i]);
      }
      end = std::max(end, falloffs_[i].end);
      lanes(ends)[i % kRow] |= byte_end(falloffs_[i].end) << 8 * (i / kRow);
      centres[i] = &job.terrain[source.cell];
    }
    extent_ = (end - 1) / kernels::kStraight;
    std::fill(distances_ + slot({-extent_ - 1, -extent_ - 1}), distances_ + slot({extent_ + 2, extent_ + 1}), ends);
    distances_[slot({0, 0})] = RowU16::splat(0);
    for (int y = -extent_; y <= extent_; ++y) {
      for (int x = -extent_; x <= extent_; x += kRow) {
        const int offset = job.terrain.index({x, y});
        RowU16 rows[kRow];
        WARFIELD_UNROLL for (int i = 0; i < kRow; ++i) {
          const RowU16 low = lane_min(RowU16::load(centres[i] + offset), RowU16::splat(1));
          const RowU16 high = lane_min(RowU16::load(centres[i + kRow] + offset), RowU16::splat(1));
          rows[i] = equal_bytes(low | high * RowU16::splat(0x100), RowU16::splat(kWall));
        }
        transpose(rows, &walls_[slot({x, y})]);
      }
    }
    source_in_wall_ = std::exchange(walls_[slot({0, 0})], RowU16::splat(0));
    return end;
  }

  /// A first pass by the steps that lead away from the source, which are all that most cells need.
  HWY_INLINE void relax_outward(const WindowCell* first, const WindowCell* last) {
    for (const WindowCell* cell = first + 1; cell <= last; ++cell) {
      RowU16* d = distances_ + cell->slot;
      const RowU16* wall = walls_ + cell->slot;
      const RowU16 straight = min_bytes(d[cell->inward_x], d[cell->inward_y]);
      const RowU16 diagonal = d[cell->inward_x + cell->inward_y] | wall[cell->inward_x] | wall[cell->inward_y];
      *d = min_bytes(*d, best_step(straight, diagonal) | *wall);
    }
  }

  /// Returns whether anything changed. The walls of the border round the window are never loaded: they only mask steps
  /// from cells that are too far away to matter.
  HWY_INLINE bool relax(const WindowCell* begin, const WindowCell* end, int stride) {
    RowU16 changes = RowU16::splat(0);
    for (const WindowCell* cell = begin; cell != end; cell += stride) {
      RowU16* d = distances_ + cell->slot;
      const RowU16* wall = walls_ + cell->slot;
      const RowU16 straight = min_bytes(min_bytes(d[-1], d[1]), min_bytes(d[-kPitch], d[kPitch]));
      const RowU16 above = min_bytes(d[-kPitch - 1] | wall[-1], d[-kPitch + 1] | wall[1]) | wall[-kPitch];
      const RowU16 below = min_bytes(d[kPitch - 1] | wall[-1], d[kPitch + 1] | wall[1]) | wall[kPitch];
      const RowU16 best = min_bytes(*d, best_step(straight, min_bytes(above, below)) | *wall);
      changes = changes | (best ^ *d);
      *d = best;
    }
    return !all_equal(changes, RowU16::splat(0));
  }

  static HWY_INLINE RowU16 best_step(const RowU16& straight, const RowU16& diagonal) {
    return min_bytes(straight + splat_byte(kByteStraight), add_bytes_saturated(diagonal, splat_byte(kByteDiagonal)));
  }

  /// Computes the weights of one half of the sources, and stores them in `walls_`, which is no longer needed.
  HWY_INLINE void compute_weights(int half, std::span<const WindowCell> cells) {
    const auto own_byte = [shift = RowU16::splat(half == 0 ? 0x100 : 1)](const RowU16& both)
                              HWY_ATTR { return multiply_high(both * shift, RowU16::splat(0x100)); };
    if (half == 0) {
      std::fill(walls_ + slot({-extent_, -extent_}), walls_ + slot({-extent_, extent_ + 1}), RowU16::splat(0));
    }
    const FalloffLanes linear = linear_falloffs_[half];
    for (const WindowCell& cell : cells)
      walls_[cell.slot] = linear.weights(exact_length(own_byte(distances_[cell.slot])));
    for (int lane = 0; lane < kRow; ++lane) {
      const kernels::Falloff& falloff = falloffs_[half * kRow + lane];
      if (falloff.table == nullptr) continue;
      for (const WindowCell& cell : cells) {
        const RowU16 lengths = exact_length(own_byte(distances_[cell.slot]));
        lanes(walls_[cell.slot])[lane] = static_cast<std::uint16_t>(falloff.weight(lanes(lengths)[lane]));
      }
    }
    walls_[slot({0, 0})] = walls_[slot({0, 0})] & equal(own_byte(source_in_wall_), RowU16::splat(0));
  }

  RowU16 distances_[kSlots];
  RowU16 walls_[kSlots];   ///< All ones on a wall.
  RowU16 source_in_wall_;  ///< All ones if the source's own cell is a wall. The search treats that cell as open.
  FalloffLanes linear_falloffs_[2];
  kernels::Falloff falloffs_[kBatch];
  Source shapes_[kBatch];  ///< What the falloffs were made from.
  const Source* sources_[kBatch];
  int count_ = 0;
  int extent_ = 0;
};

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
