#include "resident.hpp"

#include "warfield/error.hpp"

#ifdef WARFIELD_HAS_CUDA
#include <cuda_runtime.h>
#endif

std::shared_ptr<const void> wf::bench::copy_to_gpu([[maybe_unused]] std::span<const std::byte> bytes) {
#ifdef WARFIELD_HAS_CUDA
  void* memory = nullptr;
  const bool allocated = cudaMalloc(&memory, bytes.size()) == cudaSuccess;
  std::shared_ptr<void> owner(memory, cudaFree);
  if (allocated &&
      cudaMemcpyAsync(memory, bytes.data(), bytes.size(), cudaMemcpyHostToDevice, nullptr) == cudaSuccess &&
      cudaStreamSynchronize(nullptr) == cudaSuccess) {
    return owner;
  }
#endif
  throw Error("the sources could not be copied to the GPU", Error::Cause::device);
}
