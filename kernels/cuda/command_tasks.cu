#include "kernels/cuda/task_kernel.cuh"
#include "kernels/tasks/command.hpp"

namespace wf::cuda {

void for_each(Queue queue, std::size_t count, const kernels::CommandTask& task) { launch_task(queue, count, task); }

}  // namespace wf::cuda
