#include "tests/emulator/memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <vector>

#include "tests/emulator/device.hpp"

namespace wf::emulator {
namespace {

constexpr std::size_t space_bytes = std::size_t{64} << 30;
constexpr std::size_t guard_bytes = std::size_t{128} << 10;  // More than a row of the widest map.
constexpr std::byte pattern{0xA5};

std::size_t page_bytes() {
  static const auto bytes = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  return bytes;
}

/// Addresses without memory behind them: anywhere, or at `at` in place of what was there.
std::byte* reserve(std::byte* at, std::size_t bytes) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at != nullptr ? MAP_FIXED : 0);
  void* pages = mmap(at, bytes, PROT_NONE, flags, -1, 0);
  if (pages == MAP_FAILED) throw std::runtime_error("the CUDA emulator could not reserve its address space");
  return static_cast<std::byte*>(pages);
}

/// A protection key opens and closes all of device memory in one instruction, and for the calling thread alone.
int allocate_key() {
  return std::getenv("WARFIELD_EMULATOR_MPROTECT") != nullptr ? -1 : pkey_alloc(0, PKEY_DISABLE_ACCESS);
}

}  // namespace

Memory::Memory() : space_(reserve(nullptr, space_bytes)), next_(space_), key_(allocate_key()) {}

std::byte* Memory::find_room(std::size_t bytes) const {
  for (std::byte* at : {next_, space_}) {
    for (auto taken = allocations_.upper_bound(at);
         taken != allocations_.end() && taken->second.pages - guard_bytes < at + bytes; ++taken) {
      at = taken->second.end + guard_bytes;
    }
    if (bytes <= static_cast<std::size_t>(space_ + space_bytes - at)) return at;
  }
  return nullptr;
}

void* Memory::allocate(std::size_t bytes) {
  const std::size_t rounded = (bytes + page_bytes() - 1) / page_bytes() * page_bytes();
  std::byte* room = find_room(rounded + 2 * guard_bytes);
  if (room == nullptr) return nullptr;
  std::byte* pages = room + guard_bytes;
  if (pkey_mprotect(pages, rounded, PROT_READ | PROT_WRITE, key_) != 0) return nullptr;
  madvise(pages, rounded, MADV_HUGEPAGE);  // Only a hint: huge pages are quicker to fill and to protect.

  const Allocation allocation{pages, pages + rounded - bytes, pages + rounded};
  std::memset(pages, static_cast<int>(pattern), rounded - bytes);
  next_ = allocation.end + guard_bytes;
  allocations_.emplace(next_, allocation);
  return allocation.begin;
}

void Memory::release(void* pointer) {
  const Allocation allocation = *near(pointer);
  reserve(allocation.pages, allocation.end - allocation.pages);
  allocations_.erase(allocation.end + guard_bytes);
}

void Memory::set_access(bool allowed) const {
  if (key_ >= 0) {
    pkey_set(key_, allowed ? 0 : PKEY_DISABLE_ACCESS);
    return;
  }
  for (const auto& [limit, allocation] : allocations_) {
    mprotect(allocation.pages, allocation.end - allocation.pages, allowed ? PROT_READ | PROT_WRITE : PROT_NONE);
  }
}

void Memory::open() {
  if (depth_++ == 0) set_access(true);
}

void Memory::close() {
  if (--depth_ == 0) set_access(false);
}

bool Memory::owns(const void* address) const { return address >= space_ && address < space_ + space_bytes; }

const Memory::Allocation* Memory::near(const void* address) const {
  const auto found = allocations_.upper_bound(address);
  return found != allocations_.end() && address >= found->second.pages - guard_bytes ? &found->second : nullptr;
}

void Memory::require_allocated(const void* address, std::size_t bytes) const {
  const auto* first = static_cast<const std::byte*>(address);
  const Allocation* allocation = near(first);
  if (allocation == nullptr || first < allocation->begin || first >= allocation->end) fault(explain_fault(first));
  if (bytes > static_cast<std::size_t>(allocation->end - first)) fault(explain_fault(allocation->end));
}

void Memory::check_patterns() const {
  static const auto* const intact = new std::vector<std::byte>(page_bytes(), pattern);
  for (const auto& [limit, allocation] : allocations_) {
    if (std::memcmp(allocation.pages, intact->data(), allocation.begin - allocation.pages) != 0) {
      fault(fmt::format("out of bounds: a write before an allocation of {} bytes", allocation.end - allocation.begin));
    }
  }
}

std::string Memory::explain_fault(const void* address) const {
  const Allocation* allocation = near(address);
  if (allocation == nullptr) return fmt::format("{} was freed, or lies far outside every allocation", address);
  const std::ptrdiff_t offset = static_cast<const std::byte*>(address) - allocation->begin;
  const std::ptrdiff_t size = allocation->end - allocation->begin;
  return fmt::format("{}: byte {} of an allocation of {} bytes",
                     offset >= 0 && offset < size ? "host code touched device memory" : "out of bounds", offset, size);
}

bool is_mapped(const void* address) {
  const auto* page = static_cast<const std::byte*>(address) - reinterpret_cast<std::uintptr_t>(address) % page_bytes();
  unsigned char resident = 0;
  return mincore(const_cast<std::byte*>(page), 1, &resident) == 0;
}

}  // namespace wf::emulator
