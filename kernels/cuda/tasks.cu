// A thread an index: steering, and every phase of a battle's tick.
#include "kernels/cuda/launchers.cuh"
#include "kernels/tasks.hpp"

namespace wf::cuda {
namespace {

constexpr unsigned kThreads = 128;

// Without the second bound, ptxas spills a few registers of the largest rule to fit one more block.
template <class Rule>
__global__ void __launch_bounds__(kThreads, 1) run_rule(const Rule rule, std::uint32_t count) {
  const std::uint32_t index = blockIdx.x * kThreads + threadIdx.x;
  if (index < count) rule(index);
}

}  // namespace

void for_each(Queue queue, std::size_t count, const kernels::Task& task) {
  if (count == 0) return;
  std::visit(
      [&]<class Rule>(const Rule& rule) {
        launch<run_rule<Rule>>(blocks_for(count, kThreads), kThreads, queue.stream, rule,
                               static_cast<std::uint32_t>(count));
      },
      task.rule);
}

void check_kernels_load() {
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, run_rule<kernels::Steer>), "loading the kernels onto the GPU");
}

}  // namespace wf::cuda
