#pragma once

#include <cstddef>
#include <map>
#include <mutex>

#include "tests/emulator/device.hpp"

namespace wf::emulator {

/// The shared variables of the blocks that one host thread runs. Those run one after another, so all use the same
/// bytes.
class SharedMemory {
 public:
  void begin_block() {
    ++block_;
    bytes_in_block_ = 0;
  }

  /// The variable's bytes, filled with garbage if the running block has not asked for them before.
  void* variable(const void* key, std::size_t bytes, Random& random) {
    Variable& variable = variables_[key];
    if (variable.memory == nullptr) {
      // The thread that launched the kernel holds the device's mutex for all that run it.
      static std::mutex mutex;
      const std::lock_guard lock(mutex);
      variable.memory = device().memory.allocate(bytes);
    }
    if (variable.last_block != block_) {
      variable.last_block = block_;
      bytes_in_block_ += bytes;
      check_limit("bytes of shared memory", bytes_in_block_, max_bytes);
      random.fill(variable.memory, bytes);
    }
    return variable.memory;
  }

 private:
  static constexpr std::size_t max_bytes = 48 << 10;

  struct Variable {
    void* memory = nullptr;
    std::uint64_t last_block = 0;
  };

  std::map<const void*, Variable> variables_;
  std::uint64_t block_ = 0;
  std::size_t bytes_in_block_ = 0;
};

}  // namespace wf::emulator
