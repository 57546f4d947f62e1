#include "kernels/cpu/task_loops.hpp"
#include "kernels/cpu/tick.hpp"
#include "kernels/tasks/battle.hpp"
#include "kernels/tasks/battle_counts.hpp"

namespace wf::cpu {

void for_each(const Workers& workers, std::size_t count, const kernels::BattleTask& task) {
  std::visit(
      [&](const auto& rule) {
        if constexpr (requires { run_phase(workers, count, rule); }) {
          run_phase(workers, count, rule);
        } else {
          run_rule<NoPrefetch>(workers, count, rule);
        }
      },
      task.rule);
}

void reduce(const Workers& workers, std::size_t count, const kernels::BattleReduction& reduction) {
  run_reduction(workers, count, reduction);
}

}  // namespace wf::cpu
