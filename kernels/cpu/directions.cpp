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
void write_area(const kernels::Field& field, Area area) {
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
  field.diagonals ? write_area<true>(field, area) : write_area<false>(field, area);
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
