#include "kernels/cpu/crowd_move.hpp"
#include "kernels/cpu/task_loops.hpp"
#include "kernels/tasks/crowd.hpp"

namespace wf::cpu {

void for_each(const Workers& workers, const Simd& simd, std::size_t count, const kernels::CrowdTask& task) {
  if (const auto* move = std::get_if<kernels::MoveAgents>(&task.rule)) return move_agents(workers, simd, count, *move);
  const auto* spread = std::get_if<kernels::SpreadCoincident>(&task.rule);
  if (spread == nullptr || *spread->crowd.any_coincide != 0) run_task<NoPrefetch>(workers, count, task);
}

}  // namespace wf::cpu
