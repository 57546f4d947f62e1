// Sorts, scans, and the fields' reductions. Only this file and battle_counts.cu pay for compiling Thrust.
#include "kernels/cuda/reduction.cuh"
#include "kernels/tasks/fields.hpp"

namespace wf::cuda {

Collectives::Collectives(cudaStream_t stream) : algorithms_(std::make_unique<Algorithms>(stream)) {}
Collectives::~Collectives() = default;

void Collectives::sort_by_key(std::uint32_t* keys, std::uint32_t* values, std::size_t count) {
  algorithms_->sort_by_key(keys, values, count);
}

void Collectives::exclusive_scan(std::uint32_t* values, std::size_t count) {
  algorithms_->exclusive_scan(values, count);
}

void Collectives::reduce(std::size_t count, const kernels::FieldReduction& reduction) {
  run_reduction(*algorithms_, count, reduction);
}

}  // namespace wf::cuda
