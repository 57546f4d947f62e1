#include "kernels/cpu/task_loops.hpp"
#include "kernels/tasks/fields.hpp"

namespace wf::cpu {

void for_each(const Workers& workers, std::size_t count, const kernels::FieldTask& task) {
  run_task<NoPrefetch>(workers, count, task);
}

void reduce(const Workers& workers, std::size_t count, const kernels::FieldReduction& reduction) {
  run_reduction(workers, count, reduction);
}

}  // namespace wf::cpu
