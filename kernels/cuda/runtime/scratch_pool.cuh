#pragma once

#include <thrust/mr/disjoint_pool.h>
#include <thrust/mr/new.h>

#include <cstddef>

#include "kernels/cuda/runtime/check.cuh"

namespace wf::cuda {

/// Thrust's scratch memory, kept from call to call in one of Thrust's pools. A block is lent again while the work that
/// used it may still be queued, so all users of one pool must share its stream.
class ScratchPool {
 public:
  explicit ScratchPool(cudaStream_t stream) : device_memory_(stream) {}

  /// For an execution policy.
  auto* resource() { return &pool_; }

 private:
  class DeviceMemory final : public thrust::mr::memory_resource<> {
   public:
    explicit DeviceMemory(cudaStream_t stream) : stream_(stream) {}

    void* do_allocate(std::size_t bytes, std::size_t /*alignment*/) override {
      void* memory = nullptr;
      check(cudaMalloc(&memory, bytes), "allocating scratch memory on the GPU");
      return memory;
    }
    // Queued work may still use the memory, and cudaFree does not promise to wait for it.
    void do_deallocate(void* memory, std::size_t /*bytes*/, std::size_t /*alignment*/) override {
      static_cast<void>(cudaStreamSynchronize(stream_));
      static_cast<void>(cudaFree(memory));
    }

   private:
    cudaStream_t stream_;
  };
  using Pool = thrust::mr::disjoint_unsynchronized_pool_resource<DeviceMemory, thrust::mr::new_delete_resource>;

  /// Every request is rounded up to a power of two and gets a block of its own. By default the pool would keep each
  /// large size that it has ever served, and an army that grows asks for a new size at every sort.
  static thrust::mr::pool_options options() {
    thrust::mr::pool_options chosen = Pool::get_default_options();
    chosen.min_blocks_per_chunk = chosen.max_blocks_per_chunk = 1;
    chosen.min_bytes_per_chunk = chosen.smallest_block_size = 4096;
    chosen.max_bytes_per_chunk = chosen.largest_block_size = std::size_t{1} << 30;
    return chosen;
  }

  DeviceMemory device_memory_;
  thrust::mr::new_delete_resource host_memory_;
  Pool pool_{&device_memory_, &host_memory_, options()};
};

}  // namespace wf::cuda
