// Repair, by the rule of kernels/rules/support.hpp. It checks the changed tiles, and follows the loss of distances from
// tile to tile, nearest to the goals first. Then the solver starts from the tiles in which a distance can fall.
//
// A check finds once which steps and wedges support each cell, as a bit for each row in a lane for each column. The
// loss then spreads through the tile by a few operations on those bits.
#include "kernels/cpu/repairer.hpp"

#include "kernels/cpu/arc_order.hpp"
#include "kernels/cpu/bands.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/repairer.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/wedge-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {
namespace {

using Words = Row<std::uint32_t>;

/// Row y of a tile is bit y + 1, so that the rows above and below the tile have bits too.
constexpr std::uint32_t bit_of_row(int y) { return 2U << y; }
constexpr std::uint32_t kOutsideRows = 1U | bit_of_row(kRow);

HWY_INLINE Words halved(const Words& words) {
  Words half;
  WARFIELD_UNROLL for (int i = 0; i < Words::kParts; ++i) half.part[i] = hn::ShiftRight<1>(words.part[i]);
  return half;
}

class TileSupport {
 public:
  HWY_INLINE TileSupport(const kernels::Field& field, Cell corner)
      : field_(field), corner_(corner), first_(field.costs.index(corner)), pitch_(field.costs.pitch) {}

  HWY_INLINE TileCheck check() {
    read_cells();
    WARFIELD_UNROLL for (Direction direction = 0; direction < kernels::kDirections; ++direction) {
      steps_[direction] = field_.diagonals || !kernels::is_diagonal(direction) ? supported_by(direction) : zero();
    }
    if (field_.any_angle) find_wedges();
    const Words lost = and_not(reached_, field_.any_angle ? survivors<true>() : survivors<false>());
    return all_equal(lost, zero()) ? TileCheck{.unsettled = !all_equal(gains_, zero())} : withdraw(lost);
  }

 private:
  static HWY_INLINE Words zero() { return Words::splat(0); }
  static HWY_INLINE Words ones() { return Words::splat(kNoDistance); }
  [[nodiscard]] HWY_INLINE Words costs_at(int index) const { return Words::widen(field_.costs.data + index); }

  HWY_INLINE void read_cells() {
    Words linked = reached_ = anchored_ = gains_ = zero();
    WARFIELD_ROLLED for (int y = 0, at = first_; y < kRow; ++y, at += pitch_) {
      const Words bit = Words::splat(bit_of_row(y));
      const Words here = Words::load(field_.distances.data + at);
      const Words walls = equal(costs_at(at), zero());
      const Words directions = and_not(Words::widen(field_.directions.data + at), walls);
      here_[y] = and_not(here, walls);  // No step supports 0, and none improves on it.
      reached_ = reached_ | and_not(bit, equal(here, ones()));
      anchored_ = anchored_ | (bit & equal(directions, Words::splat(kArrived)));
      linked = linked | (bit & equal(directions, Words::splat(kTakeLink)));
    }
    linked = linked & reached_;
    if (all_equal(linked, zero())) return;
    for (int x = 0; x < kRow; ++x) {
      for (std::uint32_t rows = lanes(linked)[x]; rows != 0; rows &= rows - 1) {
        const Cell at = corner_ + Cell{x, kernels::countr_zero(rows) - 1};
        if (kernels::anchored(field_, at, field_.distances[at])) lanes(anchored_)[x] |= bit_of_row(at.y - corner_.y);
      }
    }
  }

  HWY_INLINE Words supported_by(Direction direction) {
    const Cell step = step_of(direction);
    const int offset = step.y * pitch_ + step.x;
    const bool diagonal = kernels::is_diagonal(direction);
    const Words length = Words::opaque_splat(diagonal ? kernels::kDiagonal : kernels::kStraight);
    Words rows = zero();
    Words gains = gains_;
    WARFIELD_ROLLED for (int y = 0, at = first_; y < kRow; ++y, at += pitch_) {
      const Words beyond = Words::load(field_.distances.data + at + offset);
      const Words there = costs_at(at + offset);
      const Words least =
          diagonal ? lane_min(there, lane_min(costs_at(at + step.x), costs_at(at + step.y * pitch_))) : there;
      const Words via = (beyond + (costs_at(at) + there) * length) | equal(beyond, ones()) | equal(least, zero());
      const Words lower = lane_min(via, here_[y]);
      rows = rows | (Words::splat(bit_of_row(y)) & equal(lower, via));
      gains = gains | (lower ^ here_[y]);
    }
    gains_ = gains;
    return rows;
  }

  HWY_NOINLINE void find_wedges() {
    Words column_dithers[2];  // For steps to the west and to the east.
    for (int x = 0; x < kRow; ++x) {
      lanes(column_dithers[0])[x] = kernels::dither_after(corner_.x + x - 1);
      lanes(column_dithers[1])[x] = kernels::dither_after(corner_.x + x);
    }
    WARFIELD_ROLLED for (int wedge = 0; wedge < kernels::kWedges; ++wedge) {
      const Cell ahead = step_of(kernels::straight_side(wedge));
      const int to_straight = field_.costs.index(ahead);
      const int to_diagonal = field_.costs.index(step_of(kernels::diagonal_side(wedge)));
      Words rows = zero();
      WARFIELD_ROLLED for (int y = 0, at = first_; y < kRow; ++y, at += pitch_) {
        const Words straight = Words::load(field_.distances.data + at + to_straight);
        const Words diagonal = Words::load(field_.distances.data + at + to_diagonal);
        const Words slanted = greater(here_[y], straight) & greater(straight, diagonal);
        if (all_equal(slanted, zero())) continue;
        const Words there = costs_at(at + to_straight);
        const Words least =
            lane_min(there, lane_min(costs_at(at + to_diagonal), costs_at(at + to_diagonal - to_straight)));
        const Words dither = ahead.x != 0 ? column_dithers[ahead.x > 0 ? 1 : 0]
                                          : Words::splat(kernels::dither_of(corner_ + Cell{0, y}, ahead));
        const Words via = (straight + wedge_rise(costs_at(at) + there, straight, diagonal, dither, true)) |
                          (slanted ^ ones()) | equal(least, zero());
        const Words lower = lane_min(via, here_[y]);
        rows = rows | (Words::splat(bit_of_row(y)) & equal(lower, via));
        gains_ = gains_ | (lower ^ here_[y]);
      }
      wedges_[wedge] = rows;
    }
  }

  /// Cells outside the tile keep their distances here. If one loses it later, a tile that holds both cells follows up.
  template <bool AnyAngle>
  [[nodiscard]] HWY_INLINE Words survivors() const {
    std::uint32_t columns[kRow + 2];
    columns[0] = columns[kRow + 1] = kNoDistance;
    const auto alive_toward = [&](Direction direction) HWY_ATTR {
      const Cell step = step_of(direction);
      const Words beside = Words::load(columns + 1 + step.x);
      return step.y > 0 ? halved(beside) : step.y < 0 ? beside + beside : beside;
    };
    for (Words alive = reached_;;) {
      (alive | Words::splat(kOutsideRows)).store(columns + 1);
      Words kept = anchored_;
      WARFIELD_UNROLL for (Direction direction = 0; direction < kernels::kDirections; ++direction) {
        kept = kept | (steps_[direction] & alive_toward(direction));
        if constexpr (AnyAngle)
          kept = kept | (wedges_[direction] & alive_toward(direction) & alive_toward((direction + 1) % 8));
      }
      kept = kept & alive;
      if (all_equal(kept, alive)) return alive;
      alive = kept;
    }
  }

  [[nodiscard]] HWY_INLINE TileCheck withdraw(const Words& lost) const {
    Words least = ones();
    WARFIELD_ROLLED for (int y = 0, at = first_; y < kRow; ++y, at += pitch_) {
      const Words kept = equal(lost & Words::splat(bit_of_row(y)), zero());
      const Words before = Words::load(field_.distances.data + at);
      least = lane_min(least, before | kept);
      (before | (kept ^ ones())).store(field_.distances.data + at);
    }
    std::uint32_t anywhere = 0;
    for (int x = 0; x < kRow; ++x) anywhere |= lanes(lost)[x];
    const auto sharers_in = [](std::uint32_t rows) {
      return ((rows & bit_of_row(0)) != 0 ? 1U : 0) | (rows != 0 ? 1U << 3 : 0) |
             ((rows & bit_of_row(kRow - 1)) != 0 ? 1U << 6 : 0);
    };
    const unsigned sharers =
        sharers_in(lanes(lost)[0]) | sharers_in(anywhere) << 1 | sharers_in(lanes(lost)[kRow - 1]) << 2;
    return {true, sharers & ~(1U << 4), reduce_min(least)};
  }

  const kernels::Field& field_;
  const Cell corner_;
  const int first_;
  const int pitch_;
  Words here_[kRow];
  Words steps_[kernels::kDirections];
  Words wedges_[kernels::kWedges];  ///< Only in an any-angle field.
  Words reached_;
  Words anchored_;
  Words gains_;  ///< Not 0 in a column where a step gives less than a cell's distance.
};

}  // namespace

TileCheck check_tile(const kernels::Field& field, Cell tile) { return TileSupport(field, Tiles::corner(tile)).check(); }

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wf::cpu {

HWY_EXPORT(check_tile);

Repairer::Repairer(const Simd& simd) : simd_(simd), check_tile_(simd.pick(HWY_DISPATCH_TABLE(check_tile))) {}

bool Repairer::withdraw(const kernels::FieldRepair& repair) {
  const kernels::Field& field = repair.field;
  to_check_.reset(field.costs.size);
  unsettled_.clear();
  const Tiles& tiles = to_check_.tiles();
  const auto check_later = [&](Cell tile, Distance order) { to_check_.wake(tile, order, order, order); };
  for (const Cell square : repair.squares) {
    tiles.for_each_holder(kernels::area_of(square, field.costs.size), [&](Cell tile) { check_later(tile, 0); });
  }

  // A tile that loses distances costs about twice its share of a solve, and the loss may yet spread much further.
  int checks_left = std::max(tiles.count() / 3, 200);
  while (const auto visit = to_check_.pop()) {
    if (--checks_left < 0) return false;
    to_check_.mark_written(visit->tile);
    const TileCheck found = check_tile_(field, visit->tile);
    if (found.unsettled) unsettled_.push_back(visit->tile);
    for (unsigned sharers = found.sharers; sharers != 0; sharers &= sharers - 1) {
      const Cell sharer = visit->tile + kernels::cell_at({3, 3}, kernels::countr_zero(sharers)) - Cell{1, 1};
      if (tiles.tiles.contains(sharer)) check_later(sharer, found.least_lost);
    }
    for (const kernels::Arc& arc : arcs_into(field.links.by_end, visit->tile)) {
      if (kernels::lost_support(field, arc)) check_later(Tiles::home_of(arc.from), field.distances[arc.from]);
    }
  }
  return true;
}

bool Repairer::repair(const kernels::FieldRepair& repair, Solver& solver) {
  if (!withdraw(repair)) return false;
  solver.solve({.field = repair.field, .unsettled = unsettled_});
  for (const Cell tile : solver.touched()) to_check_.mark_written(tile);
  for (const Cell tile : to_check_.written()) {
    write_directions(simd_, repair.field, {Tiles::corner(tile), {Tiles::kSide, Tiles::kSide}});
  }
  return true;
}

}  // namespace wf::cpu
#endif
