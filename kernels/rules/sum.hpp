#pragma once

#include "kernels/rules/rule.hpp"

namespace wf::kernels {

struct Total {
  std::uint64_t sum = 0;
};

/// The base of a reduction that adds up one number.
struct SumReduction {
  using Result = Total;
  WARFIELD_RULE static Total merge(Total a, Total b) { return {a.sum + b.sum}; }
};

}  // namespace wf::kernels
