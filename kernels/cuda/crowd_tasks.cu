#include "kernels/cuda/task_kernel.cuh"
#include "kernels/tasks/crowd.hpp"

namespace wf::cuda {

void for_each(Queue queue, std::size_t count, const kernels::CrowdTask& task) { launch_task(queue, count, task); }

}  // namespace wf::cuda
