#pragma once

#include <cstddef>
#include <map>
#include <string>

namespace wf::emulator {

/// The device's address space. Each allocation ends on the last byte of a page, between wide stretches of pages that
/// nobody may touch, and its address is not used again until the whole space has been. So the processor itself catches
/// an access past the end or after a free. The start of the first page holds a pattern that gives away writes to it.
///
/// The price is alignment: an allocation is aligned like its size, which suits any array, but not always to 256 bytes.
class Memory {
 public:
  Memory();

  /// Null if the host has too little memory. The memory must be open.
  void* allocate(std::size_t bytes);
  void release(void* pointer);

  /// Allocations can be touched only between these two calls, which nest.
  void open();
  void close();

  [[nodiscard]] bool owns(const void* address) const;

  /// Faults unless the `bytes` from `address` on lie within one allocation.
  void require_allocated(const void* address, std::size_t bytes) const;

  /// Faults if something wrote just before an allocation.
  void check_patterns() const;

  /// What is wrong with touching `address`, which this memory owns.
  [[nodiscard]] std::string explain_fault(const void* address) const;

 private:
  struct Allocation {
    std::byte* pages;
    std::byte* begin;
    std::byte* end;
  };

  [[nodiscard]] const Allocation* near(const void* address) const;
  [[nodiscard]] std::byte* find_room(std::size_t bytes) const;
  void set_access(bool allowed) const;

  std::byte* space_;
  std::byte* next_;
  int key_;  ///< The protection key of all allocations, or -1 where each has to be opened with mprotect.
  int depth_ = 0;
  std::map<const void*, Allocation> allocations_;  ///< By the end of the guard that follows them.
};

/// Whether `address` lies in a mapped page of this process.
bool is_mapped(const void* address);

}  // namespace wf::emulator
