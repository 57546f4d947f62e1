// Sorting and surveys. This is the only file that pays for compiling Thrust.
#include "kernels/cuda/launchers.cuh"
#include "kernels/cuda/runtime/algorithms.cuh"
#include "kernels/tasks.hpp"

namespace wf::cuda {
namespace {

template <class Reduction>
struct Merge {
  using Result = typename Reduction::Result;
  WARFIELD_RULE Result operator()(const Result& a, const Result& b) const { return Reduction::merge(a, b); }
};

}  // namespace

Collectives::Collectives(cudaStream_t stream) : algorithms_(std::make_unique<Algorithms>(stream)) {}
Collectives::~Collectives() = default;

void Collectives::sort_by_key(std::uint32_t* keys, std::uint32_t* values, std::size_t count) {
  algorithms_->sort_by_key(keys, values, count);
}

kernels::ReductionResult Collectives::merge_over(std::size_t count, const kernels::Reduction& reduction) {
  return std::visit(
      [&]<class Rule>(const Rule& rule) -> kernels::ReductionResult {
        return {algorithms_->transform_reduce(count, rule, typename Rule::Result{}, Merge<Rule>{})};
      },
      reduction.rule);
}

}  // namespace wf::cuda
