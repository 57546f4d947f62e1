// The rules `downhill` and `cheapest_descent`, vectorised.
#include "kernels/cpu/bands.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/directions.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/row-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

/// A cell points to a neighbour whose distance plus the step's cost equals the cell's own distance. If there are
/// several, the lowest direction number wins.
template <bool Diagonals>
HWY_NOINLINE void write_in_32_bits(const kernels::Field& field, Area area) {
  const hn::ScalableTag<std::int32_t> ints;  // Read as signed, `kNoDistance` is -1.
  const hn::Rebind<Cost, decltype(ints)> shorts;
  const hn::Rebind<Direction, decltype(ints)> bytes;
  const int pitch = field.costs.pitch;
  const auto none = hn::Set(ints, -1);
  const auto wall = hn::Set(ints, kWall);

  for (int y = area.corner.y; y < area.corner.y + area.size.height; ++y) {
    const Cost* costs = field.costs.row(y);
    const auto* distances = reinterpret_cast<const std::int32_t*>(field.distances.row(y));
    Direction* out = field.directions.row(y);
    for (int x = area.corner.x; x < area.corner.x + area.size.width; x += static_cast<int>(hn::Lanes(ints))) {
      const auto cost_at = [&](int offset)
                               HWY_ATTR { return hn::PromoteTo(ints, hn::LoadU(shorts, costs + x + offset)); };
      const auto here = hn::LoadU(ints, distances + x);
      const auto unreached = hn::Eq(here, none);
      auto best = hn::Set(ints, kArrived);
      if (!hn::AllTrue(ints, unreached)) {
        WARFIELD_UNROLL for (int direction = kernels::kDirections - 1; direction >= 0; --direction) {
          const Cell step = step_of(static_cast<Direction>(direction));
          const bool diagonal = kernels::is_diagonal(static_cast<Direction>(direction));
          if (diagonal && !Diagonals) continue;
          const auto neighbour = hn::LoadU(ints, distances + x + step.y * pitch + step.x);
          const auto step_cost = hn::Mul(hn::Add(cost_at(0), cost_at(step.y * pitch + step.x)),
                                         hn::Set(ints, diagonal ? kernels::kDiagonal : kernels::kStraight));
          auto is_downhill = hn::AndNot(hn::Eq(neighbour, none), hn::Eq(hn::Sub(here, step_cost), neighbour));
          if (diagonal)
            is_downhill = hn::AndNot(hn::Eq(hn::Min(cost_at(step.x), cost_at(step.y * pitch)), wall), is_downhill);
          best = hn::IfThenElse(is_downhill, hn::Set(ints, direction), best);
        }
      }
      hn::StoreU(hn::DemoteTo(bytes, hn::IfThenElse(unreached, hn::Set(ints, kNoDirection), best)), bytes, out + x);
    }
  }
}

/// The same in twice as many lanes, for a strip of columns. In a solved field, neighbours differ by no more than the
/// step between them. So unless that is very dear, the low 16 bits of their distances tell whether it leads downhill.
class NarrowDirections {
 public:
  static constexpr int kWidth = 16 * kRow;

  NarrowDirections(const kernels::Field& field, Area strip) : field_(field), strip_(strip) {}

  template <bool Diagonals>
  void write() {
    const int top = strip_.corner.y;
    read(top - 1);
    read(top);
    for (int y = top; y < top + strip_.size.height; ++y) {
      read(y + 1);
      if (line(y - 1).fits && line(y).fits && line(y + 1).fits) {
        write_row<Diagonals>(y);
      } else {
        write_in_32_bits<Diagonals>(field_, {{strip_.corner.x, y}, {strip_.size.width, 1}});
      }
    }
  }

 private:
  using Lanes = Row<std::uint16_t>;
  static constexpr Cost kMaxCost16 = 0xFFFF / (4 * kernels::kDiagonal);

  /// A row of the strip, from one cell before it.
  struct Line {
    using Values = std::uint16_t[kWidth + kRow];
    alignas(32) Values distances;
    alignas(
        32) Values leaving[2];     ///< The distance plus the cell's own half of a straight step, and of a diagonal one.
    alignas(32) Values unreached;  ///< All ones or 0.
    bool fits;
  };

  Line& line(int y) { return lines_[(y + 1) % 3]; }

  HWY_INLINE void read(int y) {
    Line& to = line(y);
    const Cost* costs = &field_.costs[{strip_.corner.x - 1, y}];
    const Distance* distances = &field_.distances[{strip_.corner.x - 1, y}];
    const Lanes lengths[2] = {Lanes::opaque_splat(kernels::kStraight), Lanes::opaque_splat(kernels::kDiagonal)};
    Lanes dearest = Lanes::splat(0);
    for (int x = 0; x < strip_.size.width + 2; x += kRow) {
      const auto wide = Row<Distance>::load(distances + x);
      const Lanes low = narrow_saturated(bit_cast<std::int32_t>(wide & Row<Distance>::splat(0xFFFF)));
      const Lanes cost = Lanes::load(costs + x);
      dearest = lane_max(dearest, cost);
      low.store(to.distances + x);
      (low + cost * lengths[0]).store(to.leaving[0] + x);
      (low + cost * lengths[1]).store(to.leaving[1] + x);
      const auto none = equal(wide, Row<Distance>::splat(kNoDistance)) & Row<Distance>::splat(0xFFFF);
      narrow_saturated(bit_cast<std::int32_t>(none)).store(to.unreached + x);
    }
    to.fits = all_at_most(dearest, kMaxCost16);
  }

  template <bool Diagonals>
  HWY_INLINE void write_row(int y) {
    const Line* const rows[3] = {&line(y - 1), &line(y), &line(y + 1)};
    const int pitch = field_.costs.pitch;
    const Cost* costs = &field_.costs[{strip_.corner.x, y}];
    Direction* out = &field_.directions[{strip_.corner.x, y}];
    for (int x = 0, width = strip_.size.width; x < width; x += kRow) {
      const Lanes here = Lanes::load(rows[1]->distances + x + 1);
      const Lanes entering[2] = {here + here - Lanes::load(rows[1]->leaving[0] + x + 1),
                                 here + here - Lanes::load(rows[1]->leaving[1] + x + 1)};
      const auto is_wall = [&](int offset)
                               HWY_ATTR { return equal(Lanes::load(costs + x + offset), Lanes::splat(kWall)); };
      // Each lane keeps `kArrived` less the best direction so far.
      Lanes best = Lanes::splat(0);
      WARFIELD_UNROLL for (Direction direction = 0; direction < kernels::kDirections; direction += Diagonals ? 1 : 2) {
        const Cell step = step_of(direction);
        const Line& beyond = *rows[1 + step.y];
        Lanes barred = Lanes::load(beyond.unreached + x + 1 + step.x);
        if (kernels::is_diagonal(direction)) barred = barred | is_wall(step.x) | is_wall(step.y * pitch);
        const Lanes leads = equal(Lanes::load(beyond.leaving[direction % 2] + x + 1 + step.x), entering[direction % 2]);
        best = lane_max(best, and_not(leads, barred) & Lanes::splat(kArrived - direction));
      }
      const Lanes none = Lanes::load(rows[1]->unreached + x + 1) & Lanes::splat(kNoDirection);
      store_bytes((Lanes::splat(kArrived) - best) | none, out + x);
    }
  }

  static HWY_INLINE void store_bytes(const Lanes& values, std::uint8_t* to) {
    const hn::Rebind<std::uint8_t, Lanes::Tag> bytes;
    const auto as_signed = bit_cast<std::int16_t>(values);
    WARFIELD_UNROLL for (int i = 0; i < Lanes::kParts; ++i)
        hn::StoreU(hn::DemoteTo(bytes, as_signed.part[i]), bytes, to + i * Lanes::kLanes);
  }

  const kernels::Field& field_;
  Area strip_;
  Line lines_[3];
};

/// No step gives less than a cell's distance, and a step to a lower cell gives at most its own cost more. That excess
/// leaves room for the direction in three bits below it, so one minimum finds both.
void write_any_angle_area(const kernels::Field& field, Area area) {
  const hn::ScalableTag<Distance> words;
  const hn::RebindToSigned<decltype(words)> ints;
  const hn::Rebind<Cost, decltype(words)> shorts;
  const hn::Rebind<Direction, decltype(words)> bytes;
  const int pitch = field.costs.pitch;
  const auto none = hn::Set(words, kNoDistance);

  for (int y = area.corner.y; y < area.corner.y + area.size.height; ++y) {
    const Cost* costs = field.costs.row(y);
    const Distance* distances = field.distances.row(y);
    Direction* out = field.directions.row(y);
    for (int x = area.corner.x; x < area.corner.x + area.size.width; x += static_cast<int>(hn::Lanes(words))) {
      const auto cost_at = [&](int offset)
                               HWY_ATTR { return hn::PromoteTo(words, hn::LoadU(shorts, costs + x + offset)); };
      const auto here = hn::LoadU(words, distances + x);
      const auto unreached = hn::Eq(here, none);
      auto least = none;
      if (!hn::AllTrue(words, unreached)) {
        WARFIELD_UNROLL for (Direction direction = 0; direction < kernels::kDirections; ++direction) {
          const Cell step = step_of(direction);
          const bool diagonal = kernels::is_diagonal(direction);
          const auto neighbour = hn::LoadU(words, distances + x + step.y * pitch + step.x);
          const auto step_cost = hn::Mul(hn::Add(cost_at(0), cost_at(step.y * pitch + step.x)),
                                         hn::Set(words, diagonal ? kernels::kDiagonal : kernels::kStraight));
          const auto excess = hn::Add(hn::Sub(neighbour, here), step_cost);
          auto descends = hn::Lt(neighbour, here);
          if (diagonal)
            descends = hn::AndNot(hn::Eq(hn::Min(cost_at(step.x), cost_at(step.y * pitch)), hn::Zero(words)), descends);
          const auto key = hn::Or(hn::ShiftLeft<3>(excess), hn::Set(words, direction));
          least = hn::IfThenElse(descends, hn::Min(least, key), least);
        }
      }
      auto best = hn::IfThenElse(hn::Eq(least, none), hn::Set(words, kArrived), hn::And(least, hn::Set(words, 7)));
      best = hn::IfThenElse(unreached, hn::Set(words, kNoDirection), best);
      hn::StoreU(hn::DemoteTo(bytes, hn::BitCast(ints, best)), bytes, out + x);
    }
  }
}

void direction_rows(const kernels::Field& field, Area area) {
  if (field.any_angle) return write_any_angle_area(field, area);
  for (int x = 0; x < area.size.width; x += NarrowDirections::kWidth) {
    NarrowDirections strip(
        field, {area.corner + Cell{x, 0}, {std::min(area.size.width - x, NarrowDirections::kWidth), area.size.height}});
    field.diagonals ? strip.write<true>() : strip.write<false>();
  }
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wf::cpu {

HWY_EXPORT(direction_rows);

void write_directions(const Simd& simd, const kernels::Field& field, Area area) {
  simd.pick(HWY_DISPATCH_TABLE(direction_rows))(field, area);
}

}  // namespace wf::cpu
#endif
