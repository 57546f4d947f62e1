// One visit to a tile: it loads the distances, solves them by the method that suits the tile, and stores them.
#if defined(WARFIELD_TILE_VISIT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_TILE_VISIT_INL
#undef WARFIELD_TILE_VISIT_INL
#else
#define WARFIELD_TILE_VISIT_INL
#endif

#include <hwy/cache_control.h>

#include "kernels/cpu/any_angle_tile-inl.hpp"
#include "kernels/cpu/corridors-inl.hpp"
#include "kernels/cpu/level_tile-inl.hpp"
#include "kernels/cpu/tile_queue.hpp"
#include "kernels/rules/field.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

using U16 = std::uint16_t;

/// A tile is solved in 16-bit lanes if its costs, and its distances above the base, are low enough that one more step
/// cannot overflow.
inline constexpr Cost kMaxCost16 = 80;
inline constexpr U16 kMaxDistance16 = 0xFFFE - 2 * kernels::kDiagonal * kMaxCost16;
inline constexpr Distance kMaxBase16 = kMaxDistance - kInfinity<U16>;

/// The sides of a tile, in the order of `Direction`: east, south, west, north.
template <class T>
struct Rim {
  Row<T> side[4];

  /// Rows lie `pitch` apart.
  HWY_INLINE Rim(const T* cells, int pitch) {
    side[1] = Row<T>::load(cells + (kRow - 1) * pitch);
    side[3] = Row<T>::load(cells);
    WARFIELD_UNROLL for (int y = 0; y < kRow; ++y) {
      lanes(side[0])[y] = cells[y * pitch + kRow - 1];
      lanes(side[2])[y] = cells[y * pitch];
    }
  }

  /// The side whose distances are the lowest on the whole.
  [[nodiscard]] HWY_INLINE int lowest_side() const {
    std::uint64_t least = UINT64_MAX;
    for (int which = 0; which < 4; ++which) {
      std::uint64_t sum = 0;
      for (int i = 0; i < kRow; ++i) sum += lanes(side[which])[i];
      least = std::min(least, 4 * sum + which);
    }
    return static_cast<int>(least % 4);
  }
};

template <class T>
HWY_INLINE void prefetch_tile(kernels::View<T> layer, Cell tile) {
  const T* row = &layer[Tiles::corner(tile)];
  WARFIELD_UNROLL for (int y = 0; y < kRow; ++y, row += layer.pitch) {
    hwy::Prefetch(row);
    hwy::Prefetch(row + kRow - 1);
  }
}

/// The least and the greatest cost in each column of a tile.
struct CostRange {
  Row<Cost> least = Row<Cost>::splat(kMaxCost);
  Row<Cost> greatest = Row<Cost>::splat(0);

  HWY_INLINE CostRange(const Cost* costs, int pitch) {
    WARFIELD_UNROLL for (int y = 0; y < kRow; ++y) {
      least = lane_min(least, Row<Cost>::load(costs + y * pitch));
      greatest = lane_max(greatest, Row<Cost>::load(costs + y * pitch));
    }
  }

  /// The cost of a level tile, or `kWall` for any other.
  [[nodiscard]] HWY_INLINE Cost level() const {
    const Cost cost = reduce_min(least);
    return all_at_most(greatest, cost) ? cost : kWall;
  }
};

HWY_INLINE CostRange load_costs(Tile<U16>& tile, const Cost* costs, int pitch) {
  WARFIELD_UNROLL for (int y = 0; y < kRow; ++y) tile.costs[y] = Row<Cost>::load(costs + y * pitch);
  return {lanes(tile.costs[0]), kRow};
}

/// `furthest` is the greatest of the distances read as signed, so that `kNoDistance` is -1.
HWY_INLINE bool fits_16_bits(const CostRange& costs, const Row<std::int32_t>& furthest, Distance base) {
  return base <= kMaxBase16 && all_at_most(costs.greatest, kMaxCost16) &&
         all_at_most(furthest, static_cast<std::int32_t>(base + kMaxDistance16));
}

/// Whether no distance of a solved tile can have overflowed.
HWY_INLINE bool still_fits_16_bits(const Tile<U16>& tile) {
  auto highest = Row<U16>::splat(0);  // Adding one wraps `kInfinity` to 0, so that it is ignored.
  WARFIELD_UNROLL for (const Row<U16>& row : tile.rows) highest = lane_max(highest, row + Row<U16>::splat(1));
  return all_at_most(highest, kMaxDistance16);
}

/// For a search that compares the rim itself. It cannot be any-angle.
struct IgnoreSides {
  template <class T>
  void operator()(int /*side*/, const Row<T>& /*improved*/, Distance /*base*/) const {}
};

/// `report(side, improved, base)` is called for each side that has improved. `improved` holds its new distances above
/// `base`, and all ones where a distance has not improved.
template <class Report>
class TileVisit {
 public:
  /// The tile's distances start at `distances`, in rows `pitch` apart. The field's own are not used.
  TileVisit(const kernels::Field& field, Cell tile, Distance* distances, int pitch, const Report& report)
      : field_(field),
        corner_(Tiles::corner(tile)),
        costs_(&field.costs[corner_]),
        distances_(distances),
        pitch_(pitch),
        report_(report) {}

  // For both of these, no distance below `low` has changed since the last visit.

  /// For a tile in which only the rim has improved. Returns whether it solved it.
  [[nodiscard]] HWY_INLINE bool fill_corridors(Distance low) const {
    return only_corridors(costs_, field_.costs.pitch) && fill(low);
  }

  HWY_INLINE void sweep(Distance low) const {
    // A wedge whose straight side has improved also reads its diagonal side, which may be lower by the greatest slant.
    const Distance slant = any_angle() ? 2 * kernels::kMaxSlant * kMaxCost16 : 0;
    if (!sweep_16_bit(low - kernels::min(low, slant))) sweep_32_bit();
  }

 private:
  static constexpr bool kReports = !std::is_same_v<Report, IgnoreSides>;

  [[nodiscard]] bool any_angle() const { return kReports && field_.any_angle; }

  [[nodiscard]] HWY_NOINLINE bool fill(Distance low) const {
    CorridorFill::Lists lists;
    CorridorFill corridors(costs_, field_.costs.pitch, distances_, pitch_, lists);
    const bool solved = corridors.run(low);
    for (unsigned sides = kReports ? corridors.collect_rim() : 0; sides != 0; sides &= sides - 1) {
      const int side = kernels::countr_zero(sides);
      report_(side, lists.improved[side], 0);
    }
    return solved;
  }

  /// Returns whether any distance fell.
  template <class T>
  HWY_INLINE bool settle(Tile<T>& tile, const Rim<T>& rim, const Row<U16>& max_cost) const {
    if (HWY_LIKELY(!any_angle())) return tile.solve(field_.diagonals);
    return solve_any_angle(tile, corner_, rim.lowest_side(), roots_for(max_cost));
  }

  /// Returns false, having changed nothing, if the tile does not fit 16 bits. Distances below `base` are read as
  /// `base`. That is safe: their neighbours were already relaxed from them.
  [[nodiscard]] HWY_NOINLINE bool sweep_16_bit(Distance base) const {
    const int pitch = pitch_;
    Distance* const distances = distances_;
    Tile<U16> tile;
    const CostRange costs = load_costs(tile, costs_, field_.costs.pitch);
    auto furthest = Row<std::int32_t>::splat(0);
    WARFIELD_UNROLL for (int y = 0; y < kRow; ++y) {
      const auto row = Row<Distance>::load(distances + y * pitch);
      furthest = lane_max(furthest, bit_cast<std::int32_t>(row));
      tile.rows[y] = above_base(row, base);
    }
    if (!fits_16_bits(costs, furthest, base)) return false;

    const Rim<U16> before(lanes(tile.rows[0]), kRow);
    if (const Cost level = costs.level(); level != kWall && !any_angle()) {
      solve_level_tile(tile, {level, field_.diagonals});
    } else if (!settle(tile, before, costs.greatest)) {
      return true;
    }
    if (!still_fits_16_bits(tile)) return false;

    WARFIELD_ROLLED for (int y = 0; y < kRow; ++y) {
      lane_min(Row<Distance>::load(distances + y * pitch), with_base(tile.rows[y], base)).store(distances + y * pitch);
    }
    report_sides(tile, before, base);
    return true;
  }

  HWY_NOINLINE void sweep_32_bit() const {
    Tile<Distance> tile;
    for (int y = 0; y < kRow; ++y) {
      tile.costs[y] = Row<Distance>::widen(costs_ + y * field_.costs.pitch);
      tile.rows[y] = Row<Distance>::load(distances_ + y * pitch_);
    }
    const Rim<Distance> before(distances_, pitch_);
    if (!settle(tile, before, Row<U16>::splat(kMaxCost))) return;

    const auto forget_too_far = [](Row<Distance>& row) HWY_ATTR {
      const auto top_bit = Row<Distance>::splat(kMaxDistance + 1);
      row = row | equal(row & top_bit, top_bit);
    };
    for (int y = 0; y < kRow; ++y) {
      forget_too_far(tile.rows[y]);
      forget_too_far(tile.columns[y]);
      tile.rows[y].store(distances_ + y * pitch_);
    }
    report_sides(tile, before, 0);
  }

  template <class T>
  HWY_INLINE void report_sides(const Tile<T>& tile, const Rim<T>& before, Distance base) const {
    WARFIELD_UNROLL for (int side = 0; side < 4; ++side) {
      if (all_equal(tile.side(side), before.side[side])) continue;
      report_(side, tile.side(side) | equal(tile.side(side), before.side[side]), base);
    }
  }

  const kernels::Field& field_;
  Cell corner_;
  const Cost* costs_;
  Distance* distances_;
  int pitch_;
  Report report_;
};

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
