#include "kernels/cuda/reduction.cuh"
#include "kernels/tasks/battle_counts.hpp"

namespace wf::cuda {

void Collectives::reduce(std::size_t count, const kernels::BattleReduction& reduction) {
  run_reduction(*algorithms_, count, reduction);
}

}  // namespace wf::cuda
