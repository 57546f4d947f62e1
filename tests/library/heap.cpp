#include "heap.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

using std::align_val_t;
using std::nothrow_t;
using std::size_t;
using wf::test::heap;

void* take(size_t bytes, align_val_t alignment = align_val_t{__STDCPP_DEFAULT_NEW_ALIGNMENT__}) {
  if (heap.to_failure > 0 && !(heap.spared != nullptr && heap.spared()) && --heap.to_failure == 0) return nullptr;
  void* memory = nullptr;
  if (posix_memalign(&memory, std::max(static_cast<size_t>(alignment), sizeof memory), bytes) != 0) return nullptr;
  ++heap.allocations;
  heap.peak = std::max<size_t>(heap.peak, heap.bytes += malloc_usable_size(memory));
  return memory;
}

void* or_throw(void* memory) { return memory != nullptr ? memory : throw std::bad_alloc(); }

[[gnu::noinline]] void give_back(void* memory) {
  if (memory == nullptr) return;
  ++heap.releases;
  heap.bytes -= malloc_usable_size(memory);
  std::free(memory);
}

}  // namespace

// AddressSanitizer has its own of each form, and those would not pass the work on to these.
void* operator new(size_t bytes) { return or_throw(take(bytes)); }
void* operator new(size_t bytes, align_val_t alignment) { return or_throw(take(bytes, alignment)); }
void* operator new(size_t bytes, const nothrow_t&) noexcept { return take(bytes); }
void* operator new(size_t bytes, align_val_t alignment, const nothrow_t&) noexcept { return take(bytes, alignment); }
void operator delete(void* memory) noexcept { give_back(memory); }
void operator delete(void* memory, size_t) noexcept { give_back(memory); }
void operator delete(void* memory, align_val_t) noexcept { give_back(memory); }
void operator delete(void* memory, size_t, align_val_t) noexcept { give_back(memory); }
