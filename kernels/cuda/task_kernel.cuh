// The kernel that runs any rule, with one thread per index.
#pragma once

#include "kernels/cuda/launchers.cuh"
#include "kernels/tasks/task.hpp"

namespace wf::cuda {

inline constexpr unsigned kTaskThreads = 128;

// Without the second bound, ptxas spills a few registers of the largest rule to fit one more block.
template <class Rule>
static __global__ void __launch_bounds__(kTaskThreads, 1) run_rule(const Rule rule, std::uint32_t count) {
  const std::uint32_t index = blockIdx.x * kTaskThreads + threadIdx.x;
  if (index < count) rule(index);
}

template <class Task>
void launch_task(Queue queue, std::size_t count, const Task& task) {
  if (count == 0) return;
  std::visit(
      [&]<class Rule>(const Rule& rule) {
        launch<run_rule<Rule>>(blocks_for(count, kTaskThreads), kTaskThreads, queue.stream, rule,
                               static_cast<std::uint32_t>(count));
      },
      task.rule);
}

}  // namespace wf::cuda
