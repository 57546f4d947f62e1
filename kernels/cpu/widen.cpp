// The `cost_under_square` rule, vectorised: the worst cost along each row of the square, and then the worst of those.
#include "kernels/cpu/bands.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/widen.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/row-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

void widen_rows(kernels::View<const Cost> costs, int side, kernels::View<Cost> out, Area area) {
  const auto one = Row<Cost>::splat(1);
  Row<Cost> worst_in_row[kernels::kSquare + kMaxUnitSize - 1];
  for (int top = 0; top < area.size.height; top += kernels::kSquare) {
    const int rows = kernels::min(kernels::kSquare, area.size.height - top);
    for (int x = 0; x < area.size.width; x += kRow) {
      const Cell first = area.corner + Cell{x, top};
      for (int y = 0; y < rows + side - 1; ++y) {
        const Cost* row = &costs[first + Cell{0, y}];
        auto worst = Row<Cost>::load(row) - one;
        for (int i = 1; i < side; ++i) worst = lane_max(worst, Row<Cost>::load(row + i) - one);
        worst_in_row[y] = worst;
      }
      for (int y = 0; y < rows; ++y) {
        auto worst = worst_in_row[y];
        for (int i = 1; i < side; ++i) worst = lane_max(worst, worst_in_row[y + i]);
        (worst + one).store(&out[first + Cell{0, y}]);
      }
    }
  }
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wf::cpu {

HWY_EXPORT(widen_rows);

void widen_costs(const Simd& simd, kernels::View<const Cost> costs, int unit_size, kernels::View<Cost> out, Area area) {
  simd.pick(HWY_DISPATCH_TABLE(widen_rows))(costs, unit_size, out, area);
}

}  // namespace wf::cpu
#endif
