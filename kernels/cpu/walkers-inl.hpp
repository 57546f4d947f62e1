// Walks round walls from 32 sources with wide windows at once, a source to each byte of a row.
//
// A row holds one cell of every source's window, so the search is the plain one over cells, with no shuffles: relax
// each cell from its neighbours, outward and inward in turn, until nothing changes. Transposes bring the walls in and
// take the weights out.
//
// To fit a byte, steps count 12 and 17 in place of 70 and 99. Among walks of fewer than 12 diagonal steps, which are
// all that a window holds, both measures give the same order, and the one tells the other.
#if defined(WARFIELD_WALKERS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_WALKERS_INL
#undef WARFIELD_WALKERS_INL
#else
#define WARFIELD_WALKERS_INL
#endif

#include <algorithm>
#include <array>
#include <utility>

#include "kernels/cpu/bits-inl.hpp"
#include "kernels/rules/sources.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

/// The straight line of `Falloff::weight` in 16-bit lanes, each with a falloff of its own.
struct FalloffLanes {
  Shorts hold, reach, end;
  Shorts slope[3];  ///< Lowest 16 bits first.

  void set(int lane, const kernels::Falloff& falloff) {
    lanes(hold)[lane] = static_cast<std::uint16_t>(falloff.hold);
    lanes(reach)[lane] = static_cast<std::uint16_t>(falloff.reach);
    lanes(end)[lane] = static_cast<std::uint16_t>(falloff.end);
    for (int i = 0; i < 3; ++i) lanes(slope[i])[lane] = static_cast<std::uint16_t>(falloff.slope >> 16 * i);
  }

  [[nodiscard]] HWY_INLINE Shorts weights(const Shorts& distances) const {
    const Shorts zero = Shorts::all(0);
    const Shorts left = subtract_saturated(reach, distances);
    // Bits 16 to 31 of the product are a + b. With the half for rounding they carry 0, 1 or 2 into the result.
    const Shorts a = left * slope[1];
    const Shorts b = multiply_high(left, slope[0]);  // Below 2^15, as `left` is.
    const Shorts rounded = b + Shorts::all(0x8000);
    const Shorts no_carry = equal(add_saturated(a, rounded), a + rounded);
    const Shorts line = left * slope[2] + multiply_high(left, slope[1]) + Shorts::all(1) + no_carry;
    const Shorts held = equal(subtract_saturated(distances, hold), zero);
    const Shorts ended = equal(subtract_saturated(end, distances), zero);
    return without(lesser(line | held, Shorts::all(kernels::kFullWeight)), ended);
  }
};

inline constexpr int kSmallStraight = 12;
inline constexpr int kSmallDiagonal = 17;

/// 70a + 99b from c = 12a + 17b, where b is below 12: it is 5c + 2 x floor(5c / 12).
HWY_INLINE Shorts true_length(const Shorts& small) {
  const Shorts fivefold = small * Shorts::all(5);
  const Shorts twelfth = multiply_high(fivefold, Shorts::all(65536 / 12 + 1));
  return fivefold + twelfth + twelfth;
}

/// A small length above that of every walk shorter than `end`, whose `true_length` is at least `end`.
constexpr int small_end(int end) { return kernels::divide_up(6 * (end + 1), 35); }

class Walkers {
 public:
  Walkers() { std::fill_n(shapes_, kBatch, Source{{}, 0, -1}); }

  [[nodiscard]] bool full() const { return count_ == kBatch; }
  void add(const Source& source) { sources_[count_++] = &source; }

  /// Calls `emit(source, offset of the first cell, rows, weights)` for each strip of each window, 16 cells wide, and
  /// starts anew. The weights of one row and the next lie `kRow` apart, and are 0 on walls.
  template <class Emit>
  HWY_NOINLINE void flush(const kernels::SpreadJob& spreading, const Emit& emit) {
    if (count_ == 0) return;
    std::fill(sources_ + count_, sources_ + kBatch, sources_[0]);
    const int end = prepare(spreading);
    const Spot* first = outward().data();
    const Spot* last = std::partition_point(first, first + kSpots, [end](Spot s) { return s.distance < end; }) - 1;
    fan_out(first, last);
    while (relax(last, first, -1) && relax(first + 1, last + 1, 1)) {
    }

    for (int half = 0; half * kRow < count_; ++half) {
      weigh(half, {first, last + 1});
      const Source* const* sources = sources_ + half * kRow;
      const int count = std::min(count_ - half * kRow, kRow);
      for (int x = -extent_; x <= extent_; x += kRow) {
        Shorts rows[2 * kExtent + 1][kRow];
        for (int y = -extent_; y <= extent_; ++y) transpose(&walls_[place({x, y})], rows[y + kExtent]);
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
  static constexpr int kPitch = 2 * kExtent + 4;  // A ring round the window, and a run of 16 ends inside its row.
  static constexpr int kPlaces = (2 * kExtent + 4) * kPitch;
  static constexpr int kSpots = (2 * kExtent + 1) * (2 * kExtent + 1);
  static_assert(small_end((kExtent + 1) * kernels::kStraight) < 12 * kSmallDiagonal);

  static constexpr int place(Cell offset) { return (offset.y + kExtent + 1) * kPitch + offset.x + kExtent + 1; }
  static HWY_INLINE Shorts bytes(int value) { return Shorts::all(static_cast<std::uint16_t>(value * 0x101)); }

  struct Spot {
    int place;
    int distance;
    int inward_x;  ///< The steps towards the source, in places.
    int inward_y;
  };

  /// The cells of the window, by their distance over open ground.
  static const std::array<Spot, kSpots>& outward() {
    static const auto order = [] {
      std::array<Spot, kSpots> spots{};
      auto next = spots.begin();
      for (int y = -kExtent; y <= kExtent; ++y) {
        for (int x = -kExtent; x <= kExtent; ++x) {
          *next++ = {place({x, y}), kernels::walk_length({x, y}), -std::clamp(x, -1, 1),
                     -std::clamp(y, -1, 1) * kPitch};
        }
      }
      std::stable_sort(spots.begin(), spots.end(), [](Spot a, Spot b) { return a.distance < b.distance; });
      return spots;
    }();
    return order;
  }

  /// Loads the walls, and starts every cell but the source's at the end of its falloff, so that longer walks count
  /// as no change. Returns the greatest such end.
  HWY_INLINE int prepare(const kernels::SpreadJob& spreading) {
    int end = 0;
    Shorts ends = Shorts::all(0);
    const Cost* centres[kBatch];
    for (int i = 0; i < kBatch; ++i) {
      const Source& source = *sources_[i];
      // The sources of an army are mostly alike, so a lane can often keep its falloff.
      if (source.reach != shapes_[i].reach || source.hold != shapes_[i].hold || source.falloff != shapes_[i].falloff) {
        shapes_[i] = source;
        falloffs_[i] = kernels::Falloff::of(source, spreading.curves);
        lines_[i / kRow].set(i % kRow, falloffs_[i]);
      }
      end = std::max(end, falloffs_[i].end);
      lanes(ends)[i % kRow] |= small_end(falloffs_[i].end) << 8 * (i / kRow);
      centres[i] = &spreading.terrain[source.cell];
    }
    extent_ = (end - 1) / kernels::kStraight;
    std::fill(distances_ + place({-extent_ - 1, -extent_ - 1}), distances_ + place({extent_ + 2, extent_ + 1}), ends);
    distances_[place({0, 0})] = Shorts::all(0);
    for (int y = -extent_; y <= extent_; ++y) {
      for (int x = -extent_; x <= extent_; x += kRow) {
        const int offset = spreading.terrain.index({x, y});
        Shorts rows[kRow];
        WARFIELD_UNROLL for (int i = 0; i < kRow; ++i) {
          const Shorts low = lesser(Shorts::load(centres[i] + offset), Shorts::all(1));
          const Shorts high = lesser(Shorts::load(centres[i + kRow] + offset), Shorts::all(1));
          rows[i] = equal_bytes(low | high * Shorts::all(0x100), Shorts::all(kWall));
        }
        transpose(rows, &walls_[place({x, y})]);
      }
    }
    walled_in_ = std::exchange(walls_[place({0, 0})], Shorts::all(0));
    return end;
  }

  /// A first pass by the steps that lead away from the source, which are all that most cells need.
  HWY_INLINE void fan_out(const Spot* first, const Spot* last) {
    for (const Spot* spot = first + 1; spot <= last; ++spot) {
      Shorts* d = distances_ + spot->place;
      const Shorts* wall = walls_ + spot->place;
      const Shorts straight = lesser_bytes(d[spot->inward_x], d[spot->inward_y]);
      const Shorts diagonal = d[spot->inward_x + spot->inward_y] | wall[spot->inward_x] | wall[spot->inward_y];
      *d = lesser_bytes(*d, best_offer(straight, diagonal) | *wall);
    }
  }

  /// The walls of the ring are never loaded: they only guard steps from cells that are too far anyway.
  HWY_INLINE bool relax(const Spot* begin, const Spot* end, int stride) {
    Shorts changes = Shorts::all(0);
    for (const Spot* spot = begin; spot != end; spot += stride) {
      Shorts* d = distances_ + spot->place;
      const Shorts* wall = walls_ + spot->place;
      const Shorts straight = lesser_bytes(lesser_bytes(d[-1], d[1]), lesser_bytes(d[-kPitch], d[kPitch]));
      const Shorts above = lesser_bytes(d[-kPitch - 1] | wall[-1], d[-kPitch + 1] | wall[1]) | wall[-kPitch];
      const Shorts below = lesser_bytes(d[kPitch - 1] | wall[-1], d[kPitch + 1] | wall[1]) | wall[kPitch];
      const Shorts best = lesser_bytes(*d, best_offer(straight, lesser_bytes(above, below)) | *wall);
      changes = changes | (best ^ *d);
      *d = best;
    }
    return !same(changes, Shorts::all(0));
  }

  static HWY_INLINE Shorts best_offer(const Shorts& straight, const Shorts& diagonal) {
    return lesser_bytes(straight + bytes(kSmallStraight), add_bytes_saturated(diagonal, bytes(kSmallDiagonal)));
  }

  /// Puts the weights of one half of the sources where the walls were.
  HWY_INLINE void weigh(int half, std::span<const Spot> spots) {
    const auto own_byte = [shift = Shorts::all(half == 0 ? 0x100 : 1)](const Shorts& both)
                              HWY_ATTR { return multiply_high(both * shift, Shorts::all(0x100)); };
    if (half == 0) {
      std::fill(walls_ + place({-extent_, -extent_}), walls_ + place({-extent_, extent_ + 1}), Shorts::all(0));
    }
    const FalloffLanes line = lines_[half];
    for (const Spot& spot : spots) walls_[spot.place] = line.weights(true_length(own_byte(distances_[spot.place])));
    for (int lane = 0; lane < kRow; ++lane) {
      const kernels::Falloff& falloff = falloffs_[half * kRow + lane];
      if (falloff.table == nullptr) continue;
      for (const Spot& spot : spots) {
        const Shorts lengths = true_length(own_byte(distances_[spot.place]));
        lanes(walls_[spot.place])[lane] = static_cast<std::uint16_t>(falloff.weight(lanes(lengths)[lane]));
      }
    }
    walls_[place({0, 0})] = walls_[place({0, 0})] & equal(own_byte(walled_in_), Shorts::all(0));
  }

  Shorts distances_[kPlaces];
  Shorts walls_[kPlaces];  ///< All ones on a wall.
  Shorts walled_in_;       ///< The same for the sources' own cells, which count as open.
  FalloffLanes lines_[2];
  kernels::Falloff falloffs_[kBatch];
  Source shapes_[kBatch];  ///< What the falloffs were made from.
  const Source* sources_[kBatch];
  int count_ = 0;
  int extent_ = 0;
};

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
