#pragma once

#include <cstdint>
#include <functional>

#include "tests/emulator/runtime.hpp"

namespace wf::emulator {

/// The position of the thread or block with the number `index`; x counts fastest.
inline uint3 position_in(dim3 size, std::uint64_t index) {
  return {static_cast<unsigned>(index % size.x), static_cast<unsigned>(index / size.x % size.y),
          static_cast<unsigned>(index / size.x / size.y)};
}

/// Calls `thread` for each of the `blockDim` threads of one block, and returns when all have returned. The seed
/// sets their order and the garbage in shared memory. Several host threads may each run a block.
void run_block(const std::function<void()>& thread, std::uint64_t seed);

}  // namespace wf::emulator
