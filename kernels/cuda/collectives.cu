// Sorting and surveys. This is the only file that pays for compiling Thrust.
#include "kernels/cuda/launchers.cuh"
#include "kernels/cuda/runtime/algorithms.cuh"
#include "kernels/tasks.hpp"

namespace wf::cuda {
namespace {

template <class Survey>
struct Merge {
  using Result = typename Survey::Result;
  WARFIELD_RULE Result operator()(const Result& a, const Result& b) const { return Survey::merge(a, b); }
};

}  // namespace

Collectives::Collectives(cudaStream_t stream) : algorithms_(std::make_unique<Algorithms>(stream)) {}
Collectives::~Collectives() = default;

void Collectives::sort_by_key(std::uint32_t* keys, std::uint32_t* values, std::size_t count) {
  algorithms_->sort_by_key(keys, values, count);
}

kernels::SurveyResult Collectives::merge_over(std::size_t count, const kernels::Survey& survey) {
  return std::visit(
      [&]<class Rule>(const Rule& rule) -> kernels::SurveyResult {
        return {algorithms_->transform_reduce(count, rule, typename Rule::Result{}, Merge<Rule>{})};
      },
      survey.rule);
}

}  // namespace wf::cuda
