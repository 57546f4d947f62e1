// What the back end calls. Each algorithm lives in a file of its own, its launcher under it.
#pragma once

#include <memory>
#include <vector>

#include "kernels/buffer.hpp"
#include "kernels/cuda/runtime/launch.cuh"

namespace wf::cuda {

using kernels::Buffer;
using kernels::View;

inline constexpr unsigned kWholeWarp = 0xFFFFFFFF;
inline constexpr int kWarp = 32;

/// Where launches go.
struct Queue {
  cudaStream_t stream;
  int multiprocessors;
};

/// The blocks that give a thread to each of `count` things.
inline unsigned blocks_for(std::size_t count, unsigned threads) {
  return static_cast<unsigned>((count + threads - 1) / threads);
}

/// For `__launch_bounds__`: the blocks that must fit on a multiprocessor, which caps a thread's registers. The caps are
/// chosen for sm_90. Other architectures get none, since some would spill under them.
__host__ __device__ constexpr int blocks_on_sm90([[maybe_unused]] int blocks) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900
  return blocks;
#else
  return 1;
#endif
}

/// How many blocks of a kernel the GPU can run at once, given the registers and shared memory that the kernel needs.
template <auto Kernel>
unsigned resident_blocks(Queue queue, int threads) {
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, Kernel, threads, 0),
        "asking about a kernel's occupancy");
  return static_cast<unsigned>(kernels::max(blocks, 1) * queue.multiprocessors);
}

// One thread per cell, and one warp along each row.
inline constexpr int kCellRows = 8;
inline dim3 cell_block() { return {kWarp, kCellRows}; }
inline dim3 cell_grid(Size size) { return {blocks_for(size.width, kWarp), blocks_for(size.height, kCellRows)}; }
__device__ inline Cell thread_cell() {
  return {static_cast<int>(blockIdx.x * kWarp + threadIdx.x), static_cast<int>(blockIdx.y * kCellRows + threadIdx.y)};
}

/// Throws if this build holds no code that the current GPU can run.
void check_kernels_load();

void for_each(Queue queue, std::size_t count, const kernels::FieldTask& task);
void for_each(Queue queue, std::size_t count, const kernels::BattleTask& task);
void for_each(Queue queue, std::size_t count, const kernels::CommandTask& task);
void for_each(Queue queue, std::size_t count, const kernels::CrowdTask& task);
/// With no squares, these three work on the whole map.
void blend_potential(Queue queue, const kernels::Blend& blend, View<Influence> out, std::span<const Cell> squares);
void blend_costs(Queue queue, const kernels::Blend& blend, View<const Cost> terrain, View<Cost> out,
                 std::span<const Cell> squares);
void widen_costs(Queue queue, View<const Cost> costs, int unit_size, View<Cost> out, std::span<const Cell> squares);

class SourceBins;

/// Adds the sources with narrow and wide windows to `sums`. `Sum` is `Influence` or `std::int64_t`.
template <class Sum>
void add_near_sources(Queue queue, const kernels::SpreadJob& spreading, View<Sum> sums, SourceBins& bins);
/// Adds those with huge windows or footprints.
template <class Sum>
void add_far_sources(Queue queue, const kernels::SpreadJob& spreading, View<Sum> sums, Buffer<std::uint16_t>& windows);
/// Adds the `sight` sources, which the other two pass over.
template <class Sum>
void add_sight_sources(Queue queue, const kernels::SpreadJob& spreading, View<Sum> sums);

/// Brings scattered squares of a layer to the host in one copy, with its working memory.
class SquareDownloader {
 public:
  explicit SquareDownloader(kernels::Backend& backend) : packed_(backend) {}
  /// `squares` is the download's list, in device memory. Blocks until the device is done.
  void download(Queue queue, const kernels::SquareDownload& download, std::span<const Cell> squares);

 private:
  Buffer<std::byte> packed_;
  std::vector<std::byte> on_host_;
};

class Algorithms;

/// The sorts and reductions, which Thrust runs.
class Collectives {
 public:
  explicit Collectives(cudaStream_t stream);
  Collectives(const Collectives&) = delete;
  Collectives& operator=(const Collectives&) = delete;
  ~Collectives();

  void sort_by_key(std::uint32_t* keys, std::uint32_t* values, std::size_t count);
  void exclusive_scan(std::uint32_t* values, std::size_t count);
  void reduce(std::size_t count, const kernels::FieldReduction& reduction);
  void reduce(std::size_t count, const kernels::BattleReduction& reduction);

 private:
  std::unique_ptr<Algorithms> algorithms_;
};

}  // namespace wf::cuda
