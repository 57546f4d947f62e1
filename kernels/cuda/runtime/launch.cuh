// The two things that a kernel cannot spell the same way for nvcc and for the emulator: its launch and its shared
// memory. Write `launch<kernel>(...)` for `kernel<<<...>>>`, and `shared<T>()` for `__shared__`, which the emulator
// does not define:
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
  static const char variable = 0;
  void* bytes = emulator::shared_memory(&variable, sizeof(T));
#endif
  return *reinterpret_cast<T*>(bytes);
}

/// For the emulator's counters. All threads of a block call it; on a GPU it is nothing.
__device__ __forceinline__ void count_tile_visit() {
#ifndef __CUDACC__
  if (threadIdx.x == 0) emulator::count_tile_visit();
#endif
}

template <class... Params>
constexpr bool takes_plain_bytes(void (* /*kernel*/)(Params...)) {
  return (std::is_trivially_copyable_v<Params> && ...);
}

/// Queues `Kernel(args...)` on `stream`. The grid must not be empty.
template <auto Kernel, class... Args>
void launch(dim3 grid, dim3 block, cudaStream_t stream, Args&&... args) {
  static_assert(takes_plain_bytes(decltype(Kernel){}), "a kernel's arguments reach the GPU as plain bytes");
#ifdef __CUDACC__
  Kernel<<<grid, block, 0, stream>>>(std::forward<Args>(args)...);
#else
  emulator::launch(emulator::record_of<Kernel>, Kernel, grid, block, stream, std::forward<Args>(args)...);
#endif
  check(cudaGetLastError(), "launching a CUDA kernel");
}

}  // namespace wf::cuda
