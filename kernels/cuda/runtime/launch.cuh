// The two things that a kernel cannot spell the same way for nvcc and for the emulator: its launch and its shared
// memory. Write `launch(...)` for `<<<...>>>`, and `shared<T>()` for `__shared__`, which the emulator does not define:
//
//   struct Tile { uint32_t distance[18][18]; int changed; };
//   auto& tile = shared<Tile>();
//   auto& sums = shared<int[32]>();
#pragma once

#include <type_traits>
#include <utility>

#include "kernels/cuda/runtime/check.cuh"

namespace wf::cuda {

/// The block's one `T` in shared memory. It holds garbage when the block starts: no constructor runs.
/// The same `T` and `id` name the same memory, so give a second variable of one type another `id`.
template <class T, int id = 0>
__device__ __forceinline__ T& shared() {
  static_assert(std::is_trivially_copyable_v<T>);
#ifdef __CUDACC__
  __shared__ alignas(T) unsigned char bytes[sizeof(T)];
#else
  static emulator::SharedVariable variable(sizeof(T));
  void* bytes = variable.in_this_block();
#endif
  return *reinterpret_cast<T*>(bytes);
}

/// For the emulator's counters. All threads of a block call it; on a GPU it is nothing.
__device__ __forceinline__ void count_tile_visit() {
#ifndef __CUDACC__
  if (threadIdx.x == 0) emulator::count_tile_visit();
#endif
}

/// Queues `kernel(args...)` on `stream`. The grid must not be empty.
template <class... Params, class... Args>
void launch(void (*kernel)(Params...), dim3 grid, dim3 block, cudaStream_t stream, Args&&... args) {
  static_assert((std::is_trivially_copyable_v<Params> && ...), "a kernel's arguments reach the GPU as plain bytes");
#ifdef __CUDACC__
  kernel<<<grid, block, 0, stream>>>(std::forward<Args>(args)...);
#else
  emulator::launch(kernel, grid, block, stream, std::forward<Args>(args)...);
#endif
  check(cudaGetLastError(), "launching a CUDA kernel");
}

}  // namespace wf::cuda
