// Every use of Thrust goes through this class. Thrust is slow to compile: include this header in few files, and declare
// `class Algorithms;` in the others.
#pragma once

#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/system_error.h>
#include <thrust/transform_reduce.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>

#include "kernels/cuda/runtime/check.cuh"
#include "kernels/cuda/runtime/scratch_pool.cuh"

namespace wf::cuda {

/// Thrust's algorithms on one stream. A call with no more input than an earlier one allocates nothing.
class Algorithms {
 public:
  explicit Algorithms(cudaStream_t stream) : stream_(stream), scratch_(stream) {}

  /// Folds `init` and `fn(0)` to `fn(count - 1)` with `op`, in any order. Both run on the device. Blocks until the
  /// device is done.
  template <class Fn, class T, class Op>
  T transform_reduce(std::size_t count, Fn fn, T init, Op op) {
    if (count == 0) return init;
#ifndef __CUDACC__
    const emulator::ThrustCall call(stream_, emulator::ThrustCall::waits, fn, op);
#endif
    const thrust::counting_iterator<std::uint32_t> first(0);
    return run("reducing on the GPU", [&](const auto& policy) {
      return thrust::transform_reduce(policy, first, first + count, fn, init, op);
    });
  }

  /// Sorts two arrays on the device by the first, keeping the order of equal keys. Does not wait.
  /// A template, so that only the files that sort compile Thrust's sorting kernels.
  template <class Key, class Value>
  void sort_by_key(Key* keys, Value* values, std::size_t count) {
    if (count == 0) return;
#ifndef __CUDACC__
    const emulator::ThrustCall call(stream_, emulator::ThrustCall::queues, keys, values);
#endif
    run("sorting on the GPU",
        [&](const auto& policy) { thrust::stable_sort_by_key(policy, keys, keys + count, values); });
  }

  /// Replaces each value on the device with the sum of those before it. Does not wait.
  template <class Value>
  void exclusive_scan(Value* values, std::size_t count) {
    if (count == 0) return;
#ifndef __CUDACC__
    const emulator::ThrustCall call(stream_, emulator::ThrustCall::queues, values);
#endif
    run("scanning on the GPU",
        [&](const auto& policy) { thrust::exclusive_scan(policy, values, values + count, values); });
  }

 private:
  template <class Algorithm>
  auto run(const char* what, const Algorithm& algorithm) {
    try {
#ifdef __CUDACC__
      return algorithm(thrust::cuda::par_nosync(scratch_.resource()).on(stream_));
#else
      if (cudaGetLastError() != cudaSuccess) throw thrust::system_error(EIO, thrust::generic_category());
      return algorithm(thrust::cpp::par(scratch_.resource()));
#endif
    } catch (const thrust::system_error& error) {
      fail(what, error.what());
    }
  }

  cudaStream_t stream_;
  ScratchPool scratch_;
};

}  // namespace wf::cuda
