// The rules of kernels/rules/blend.hpp, vectorised. Sums are 64 bits wide, so the even and the odd lanes of a 32-bit
// vector are summed separately, then interleaved and clamped. The last vector of a row may run into the map's margin,
// where every input is 0, so the output there stays 0.
#include "kernels/cpu/bands.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/blend.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Ints = hn::ScalableTag<std::int32_t>;
using Longs = hn::Repartition<std::int64_t, Ints>;
using Bits = hn::RebindToUnsigned<Longs>;

/// Computes `blended_potential` for a vector of cells, starting at `index`.
HWY_INLINE hn::Vec<Ints> clamped_sum(const kernels::Blend& blend, int index) {
  auto even = hn::Zero(Longs());
  auto odd = even;
  for (int i = 0; i < blend.count; ++i) {
    const kernels::BlendTerm& term = blend.terms[i];
    const auto weight = hn::Set(Ints(), term.weight);
    const auto values =
        hn::Clamp(hn::LoadU(Ints(), term.layer + index), hn::Set(Ints(), term.low), hn::Set(Ints(), term.high));
    even = hn::Add(even, hn::MulEven(values, weight));
    odd = hn::Add(odd, hn::MulEven(hn::DupOdd(values), weight));
  }
  // Bits 8 to 39 of a sum are the result. If the bits from 39 up are not all equal, it has overflowed, and is clamped.
  const auto halves = [](auto low, auto high)
                          HWY_ATTR { return hn::OddEven(hn::BitCast(Ints(), high), hn::BitCast(Ints(), low)); };
  const auto evens = hn::BitCast(Bits(), even);
  const auto odds = hn::BitCast(Bits(), odd);
  const auto result =
      halves(hn::ShiftRight<kernels::kWeightBits>(evens), hn::ShiftLeft<32 - kernels::kWeightBits>(odds));
  const auto top = halves(hn::ShiftRight<32>(evens), odds);
  const auto sign = hn::BroadcastSignBit(top);
  const auto fits = hn::Eq(hn::ShiftRight<kernels::kWeightBits - 1>(top), sign);
  return hn::IfThenElse(fits, result, hn::Xor(sign, hn::Set(Ints(), INT32_MAX)));
}

}  // namespace

void potential_rows(const kernels::Blend& blend, kernels::View<Influence> out, Area area) {
  for (int y = area.corner.y; y < area.corner.y + area.size.height; ++y) {
    for (int x = area.corner.x; x < area.corner.x + area.size.width; x += static_cast<int>(hn::Lanes(Ints()))) {
      hn::StoreU(clamped_sum(blend, out.index({x, y})), Ints(), &out[{x, y}]);
    }
  }
}

void cost_rows(const kernels::Blend& blend, kernels::View<const Cost> terrain, kernels::View<Cost> out, Area area) {
  const hn::Rebind<Cost, Ints> costs;
  for (int y = area.corner.y; y < area.corner.y + area.size.height; ++y) {
    for (int x = area.corner.x; x < area.corner.x + area.size.width; x += static_cast<int>(hn::Lanes(Ints()))) {
      const auto terrain_cost = hn::PromoteTo(Ints(), hn::LoadU(costs, &terrain[{x, y}]));
      const auto sum = hn::Add(terrain_cost, hn::Min(clamped_sum(blend, out.index({x, y})), hn::Set(Ints(), kMaxCost)));
      // Narrowing to 16 bits saturates, which clamps the cost to `kMaxCost`.
      const auto cost =
          hn::IfThenZeroElse(hn::Eq(terrain_cost, hn::Zero(Ints())), hn::Max(sum, hn::Set(Ints(), kOpenGround)));
      hn::StoreU(hn::DemoteTo(costs, cost), costs, &out[{x, y}]);
    }
  }
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wf::cpu {

HWY_EXPORT(potential_rows);
HWY_EXPORT(cost_rows);

void blend_potential(const Simd& simd, const kernels::Blend& blend, kernels::View<Influence> out, Area area) {
  simd.pick(HWY_DISPATCH_TABLE(potential_rows))(blend, out, area);
}

void blend_costs(const Simd& simd, const kernels::Blend& blend, kernels::View<const Cost> terrain,
                 kernels::View<Cost> out, Area area) {
  simd.pick(HWY_DISPATCH_TABLE(cost_rows))(blend, terrain, out, area);
}

}  // namespace wf::cpu
#endif
