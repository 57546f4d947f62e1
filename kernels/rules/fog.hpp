#pragma once

#include "kernels/rules/view.hpp"

namespace wf::kernels {

/// Moves a run of the fog of war on by some ticks. With no `seen`, it forgets all.
struct AgeFog {
  static constexpr Influence kNever = INT32_MAX;

  const Influence* seen;
  int ticks;
  View<Influence> ages;

  WARFIELD_RULE void operator()(std::uint32_t run) const {
    const Cell first = RowRuns::first_cell(ages.size, run);
    for (int at = ages.index(first), end = at + min(RowRuns::kLength, ages.size.width - first.x); at < end; ++at) {
      const Influence age = ages.data[at];
      const Influence older = age == kNever ? kNever : min(age, kNever - 1 - ticks) + ticks;
      ages.data[at] = seen == nullptr ? kNever : seen[at] > 0 ? 0 : older;
    }
  }
};

}  // namespace wf::kernels
