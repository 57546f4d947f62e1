// Walks round walls from sixteen sources at once, a source to each lane.
//
// A vector holds one cell of every source's window, so the search is the plain one over cells, with no shuffles:
// relax each cell from its eight neighbours, nearest cells first, until nothing changes. Transposes bring the walls
// in and take the weights out.
#if defined(WARFIELD_WALKERS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_WALKERS_INL
#undef WARFIELD_WALKERS_INL
#else
#define WARFIELD_WALKERS_INL
#endif

#include <algorithm>
#include <array>

#include "kernels/cpu/row-inl.hpp"
#include "kernels/rules/sources.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

using Shorts = Row<std::uint16_t>;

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

/// `Extent` is the greatest among the sources.
template <int Extent>
class Walkers {
 public:
  [[nodiscard]] bool full() const { return count_ == kRow; }
  void add(const Source& source) { sources_[count_++] = &source; }

  /// Calls `emit(source, first cell, weights)` for each run of 16 cells of each window, and starts anew.
  template <class Emit>
  HWY_INLINE void flush(const kernels::Spreading& spreading, const Emit& emit) {
    if (count_ == 0) return;
    std::fill(sources_ + count_, sources_ + kRow, sources_[0]);
    const int end = prepare(spreading);
    const auto& order = outward();
    const auto cells = static_cast<int>(
        std::partition_point(order.begin(), order.end(), [end](Spot spot) { return spot.distance < end; }) -
        order.begin());
    while (relax(cells)) {
    }
    weigh(cells);

    for (int y = -extent_; y <= extent_; ++y) {
      for (int x = -extent_; x <= extent_; x += kRow) {
        Shorts rows[kRow];
        transpose(&walls_[place({x, y})], rows);
        for (int i = 0; i < count_; ++i) emit(*sources_[i], sources_[i]->cell + Cell{x, y}, rows[i]);
      }
    }
    count_ = 0;
  }

 private:
  static constexpr int kPitch = 2 * Extent + 4;  // A ring round the window, and a run of 16 ends inside its row.
  static constexpr int kPlaces = (2 * Extent + 4) * kPitch;

  static constexpr int place(Cell offset) { return (offset.y + Extent + 1) * kPitch + offset.x + Extent + 1; }

  struct Spot {
    int place;
    int distance;
  };

  /// The cells of the window, by their distance over open ground.
  static const auto& outward() {
    static const auto order = [] {
      std::array<Spot, (2 * Extent + 1) * (2 * Extent + 1)> spots{};
      auto next = spots.begin();
      for (int y = -Extent; y <= Extent; ++y) {
        for (int x = -Extent; x <= Extent; ++x) *next++ = {place({x, y}), kernels::walk_length({x, y})};
      }
      std::stable_sort(spots.begin(), spots.end(), [](Spot a, Spot b) { return a.distance < b.distance; });
      return spots;
    }();
    return order;
  }

  /// Loads the walls, and starts every cell but the source's at the end of its falloff, so that longer walks count
  /// as no change. Returns the greatest such end.
  HWY_INLINE int prepare(const kernels::Spreading& spreading) {
    int end = 0;
    for (int i = 0; i < kRow; ++i) {
      falloffs_[i] = kernels::Falloff::of(*sources_[i], spreading.curves);
      lines_.set(i, falloffs_[i]);
      end = std::max(end, falloffs_[i].end);
    }
    extent_ = (end - 1) / kernels::kStraight;
    std::fill(distances_ + place({-extent_ - 1, -extent_ - 1}), distances_ + place({extent_ + 2, extent_ + 1}),
              lines_.end);
    distances_[place({0, 0})] = Shorts::all(0);
    for (int y = -extent_; y <= extent_; ++y) {
      for (int x = -extent_; x <= extent_; x += kRow) {
        Shorts rows[kRow];
        for (int i = 0; i < kRow; ++i) {
          rows[i] = equal(Shorts::load(&spreading.terrain[sources_[i]->cell + Cell{x, y}]), Shorts::all(kWall));
        }
        transpose(rows, &walls_[place({x, y})]);
      }
    }
    walls_[place({0, 0})] = Shorts::all(0);
    return end;
  }

  /// The walls of the ring are never loaded: they only guard steps from cells that are too far anyway.
  HWY_INLINE bool relax(int cells) {
    const Spot* order = outward().data();
    Shorts changes = Shorts::all(0);
    for (int i = 1; i < cells; ++i) {
      Shorts* d = distances_ + order[i].place;
      const Shorts* wall = walls_ + order[i].place;
      const Shorts straight = lesser(lesser(d[-1], d[1]), lesser(d[-kPitch], d[kPitch]));
      const Shorts above = lesser(d[-kPitch - 1] | wall[-1], d[-kPitch + 1] | wall[1]) | wall[-kPitch];
      const Shorts below = lesser(d[kPitch - 1] | wall[-1], d[kPitch + 1] | wall[1]) | wall[kPitch];
      const Shorts offer = lesser(straight + Shorts::all(kernels::kStraight),
                                  add_saturated(lesser(above, below), Shorts::all(kernels::kDiagonal)));
      const Shorts best = lesser(*d, offer | *wall);
      changes = changes | (best ^ *d);
      *d = best;
    }
    return !same(changes, Shorts::all(0));
  }

  /// Puts the weights where the walls were.
  HWY_INLINE void weigh(int cells) {
    const Spot* order = outward().data();
    std::fill(walls_ + place({-extent_, -extent_}), walls_ + place({-extent_, extent_ + 1}), Shorts::all(0));
    for (int i = 0; i < cells; ++i) walls_[order[i].place] = lines_.weights(distances_[order[i].place]);
    for (int lane = 0; lane < count_; ++lane) {
      if (falloffs_[lane].table == nullptr) continue;
      for (int i = 0; i < cells; ++i) {
        const int weight = falloffs_[lane].weight(lanes(distances_[order[i].place])[lane]);
        lanes(walls_[order[i].place])[lane] = static_cast<std::uint16_t>(weight);
      }
    }
  }

  Shorts distances_[kPlaces];
  Shorts walls_[kPlaces];  ///< All ones on a wall.
  FalloffLanes lines_;
  kernels::Falloff falloffs_[kRow];
  const Source* sources_[kRow];
  int count_ = 0;
  int extent_ = 0;
};

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
