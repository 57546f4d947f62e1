#include "kernels/cuda/task_kernel.cuh"
#include "kernels/tasks/fields.hpp"

namespace wf::cuda {

void for_each(Queue queue, std::size_t count, const kernels::FieldTask& task) { launch_task(queue, count, task); }

void check_kernels_load() {
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, run_rule<kernels::Steer>), "loading the kernels onto the GPU");
}

}  // namespace wf::cuda
