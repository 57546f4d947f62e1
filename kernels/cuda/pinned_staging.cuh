#pragma once

#include <cstring>
#include <memory>

#include "kernels/cuda/runtime/check.cuh"

namespace wf::cuda {

/// Pinned host memory that holds small uploads until the stream gets to them, so that the host need not wait.
class PinnedStaging {
 public:
  PinnedStaging() {
    void* memory = nullptr;
    check(cudaMallocHost(&memory, kBytes), "allocating pinned memory");
    memory_.reset(static_cast<std::byte*>(memory));
  }

  /// A copy that lasts until `clear`, or null if there is no room.
  const void* keep(const void* from, std::size_t bytes) {
    if (bytes > kBytes - used_) return nullptr;
    used_ += bytes;
    return std::memcpy(memory_.get() + used_ - bytes, from, bytes);
  }
  /// Call this only after the stream has been synchronized.
  void clear() { used_ = 0; }

 private:
  static constexpr std::size_t kBytes = 256 << 10;

  struct Release {
    void operator()(std::byte* memory) const { static_cast<void>(cudaFreeHost(memory)); }
  };

  std::unique_ptr<std::byte, Release> memory_;
  std::size_t used_ = 0;
};

}  // namespace wf::cuda
