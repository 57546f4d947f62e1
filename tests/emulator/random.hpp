#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace wf::emulator {

/// SplitMix64: the source of every order and all garbage. The standard engines are too slow to fill device memory.
class Random {
 public:
  explicit Random(std::uint64_t seed) : seed_(seed), state_(seed) {}

  [[nodiscard]] std::uint64_t seed() const { return seed_; }

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

  std::uint32_t below(std::uint32_t limit) { return static_cast<std::uint32_t>(((next() >> 32) * limit) >> 32); }

  void fill(void* memory, std::size_t bytes) {
    auto* at = static_cast<std::byte*>(memory);
    std::uint64_t word = next();
    for (; bytes >= sizeof word; bytes -= sizeof word, at += sizeof word, word = next()) {
      std::memcpy(at, &word, sizeof word);
    }
    // Not by memcpy, which ThreadSanitizer would count as a write by the kernel's thread that happens to be running.
    for (volatile std::byte* rest = at; bytes > 0; --bytes, word >>= 8) *rest++ = static_cast<std::byte>(word);
  }

 private:
  std::uint64_t seed_;
  std::uint64_t state_;
};

}  // namespace wf::emulator
