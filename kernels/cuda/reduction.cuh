// Runs any reduction with Thrust.
#pragma once

#include "kernels/cuda/launchers.cuh"
#include "kernels/cuda/runtime/algorithms.cuh"
#include "kernels/tasks/task.hpp"

namespace wf::cuda {

template <class Rule>
struct Merge {
  using Result = typename Rule::Result;
  WARFIELD_RULE Result operator()(const Result& a, const Result& b) const { return Rule::merge(a, b); }
};

template <class Reduction>
void run_reduction(Algorithms& algorithms, std::size_t count, const Reduction& reduction) {
  std::visit(
      [&]<class Rule>(const kernels::ReductionJob<Rule>& job) {
        *job.result = algorithms.transform_reduce(count, job.rule, *job.result, Merge<Rule>{});
      },
      reduction.rule);
}

}  // namespace wf::cuda
