#include "kernels/cuda/task_kernel.cuh"
#include "kernels/tasks/battle.hpp"

namespace wf::cuda {

void for_each(Queue queue, std::size_t count, const kernels::BattleTask& task) { launch_task(queue, count, task); }

}  // namespace wf::cuda
