// What the emulator's own tests share.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <vector>

#include "kernels/cuda/runtime/launch.cuh"
#include "tests/emulator/emulator.hpp"

/// Expects the emulator to stop `statement` with a message that matches `pattern`.
#define EXPECT_FAULT(statement, pattern) EXPECT_DEATH(statement, "CUDA emulator: .*" pattern)

namespace wf::cuda {

inline constexpr unsigned all_lanes = ~0U;

/// An array in device memory, on the default stream.
template <class T>
class Array {
 public:
  explicit Array(std::size_t size) : size_(size) { check(cudaMalloc(&data_, bytes()), "allocating"); }
  explicit Array(const std::vector<T>& values) : Array(values.size()) {
    check(cudaMemcpyAsync(data_, values.data(), bytes(), cudaMemcpyHostToDevice), "uploading");
  }
  ~Array() { cudaFree(data_); }
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }

  [[nodiscard]] std::vector<T> read() const {
    std::vector<T> values(size_);
    check(cudaMemcpyAsync(values.data(), data_, bytes(), cudaMemcpyDeviceToHost), "downloading");
    check(cudaStreamSynchronize(nullptr), "waiting");
    return values;
  }

 private:
  T* data_ = nullptr;
  std::size_t size_;
};

template <class Fn>
__global__ void write_results(int* results, Fn fn) {
  results[blockIdx.x * blockDim.x + threadIdx.x] = static_cast<int>(fn(static_cast<int>(threadIdx.x)));
}

/// What `fn(threadIdx.x)` gives in each thread of a kernel.
template <class Fn>
std::vector<int> each_thread(unsigned threads, Fn fn, unsigned blocks = 1) {
  const Array<int> results(threads * blocks);
  launch<write_results<Fn>>(blocks, threads, nullptr, results.data(), fn);
  return results.read();
}

/// What `fn` gives on the host for 0 to `count` - 1.
template <class Fn>
std::vector<int> table(int count, Fn fn) {
  std::vector<int> values(count);
  for (int i = 0; i < count; ++i) values[i] = static_cast<int>(fn(i));
  return values;
}

}  // namespace wf::cuda
