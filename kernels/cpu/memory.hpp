// Host memory for layers and arrays. Linux overcommits memory and later kills the process, so allocations are counted
// here, and one that would exceed the machine's memory is refused.
#pragma once

#include <cstddef>
#include <vector>

namespace wf::cpu {

void* allocate_on_host(std::size_t bytes);
void release_on_host(void* memory, std::size_t bytes) noexcept;
std::size_t room_on_host();

template <class T>
struct HostAllocator {
  using value_type = T;

  HostAllocator() = default;
  template <class Other>
  explicit HostAllocator(const HostAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_on_host(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) noexcept { release_on_host(memory, count * sizeof(T)); }
  friend bool operator==(HostAllocator, HostAllocator) = default;
};

/// For an array that grows with a map. It is counted, and its huge pages are far quicker to touch for the first time.
template <class T>
using HostVector = std::vector<T, HostAllocator<T>>;

}  // namespace wf::cpu
