#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

#include "kernels/cuda/runtime/check.cuh"

namespace wf::cuda {

/// Thrust's scratch memory, kept from call to call. A block is lent again while the work that used it may still be
/// queued, so all users of one allocator must share its stream.
class CachingAllocator {
 public:
  using value_type = char;

  explicit CachingAllocator(cudaStream_t stream) : stream_(stream) {}

  char* allocate(std::size_t bytes) {
    auto block =
        std::find_if(blocks_.begin(), blocks_.end(), [&](const Block& b) { return !b.lent && b.size >= bytes; });
    if (block == blocks_.end()) {
      // The idle blocks are all smaller than the new one, which can serve their callers too.
      if (!blocks_.empty()) check(cudaStreamSynchronize(stream_), "waiting for the GPU");
      std::erase_if(blocks_, [](const Block& b) { return !b.lent; });
      void* memory = nullptr;
      check(cudaMalloc(&memory, bytes), "allocating scratch memory on the GPU");
      block = blocks_.insert(blocks_.end(), Block{Memory(static_cast<char*>(memory)), bytes, false});
    }
    block->lent = true;
    return block->memory.get();
  }

  void deallocate(const char* memory, std::size_t /*bytes*/) noexcept {
    for (Block& block : blocks_) {
      if (block.memory.get() == memory) block.lent = false;
    }
  }

 private:
  struct Free {
    void operator()(char* memory) const { static_cast<void>(cudaFree(memory)); }
  };
  using Memory = std::unique_ptr<char, Free>;
  struct Block {
    Memory memory;
    std::size_t size;
    bool lent;
  };
  cudaStream_t stream_;
  std::vector<Block> blocks_;
};

}  // namespace wf::cuda
