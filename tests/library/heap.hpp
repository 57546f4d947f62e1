// What the program's `operator new`, which heap.cpp replaces, has been asked for.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace wf::test {

struct Heap {
  std::atomic<std::size_t> allocations{0};
  std::atomic<std::size_t> releases{0};
  std::atomic<std::size_t> bytes{0};  ///< That have not been given back.
  std::atomic<std::size_t> peak{0};   ///< Of `bytes`. A test may set it.
  /// That allocation from now fails, counted from 1; 0 for none.
  std::atomic<std::uint64_t> to_failure{0};
  bool (*spared)() = nullptr;  ///< While it is true, allocations do not count towards a failure.
};

inline constinit Heap heap;

/// The most bytes that `work` held at once.
template <class Work>
std::size_t peak_bytes_of(const Work& work) {
  const std::size_t before = heap.peak = heap.bytes.load();
  work();
  return heap.peak - before;
}

}  // namespace wf::test
