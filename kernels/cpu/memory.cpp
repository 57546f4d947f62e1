#include "kernels/cpu/memory.hpp"

#include <fmt/core.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <atomic>
#include <new>

#include "kernels/cpu/container.hpp"
#include "warfield/error.hpp"

namespace wf::cpu {
namespace {

constexpr std::size_t kHugePage = 2 << 20;

std::atomic<std::size_t> allocated{0};

std::align_val_t alignment_for(std::size_t bytes) { return std::align_val_t{bytes >= kHugePage ? kHugePage : 64}; }

/// The machine's memory, or the limit of the container or on the process's address space if that is lower.
std::size_t ask_for_limit() {
#ifdef _WIN32
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  return GlobalMemoryStatusEx(&status) ? status.ullTotalPhys : SIZE_MAX;
#else
  rlimit addresses{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &addresses);
  return std::min<std::size_t>({static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)),
                                addresses.rlim_cur, container_limits().bytes});
#endif
}

}  // namespace

std::size_t room_on_host() {
  static const std::size_t limit = ask_for_limit();
  return limit - std::min<std::size_t>(limit, allocated);
}

void* allocate_on_host(std::size_t bytes) {
  void* memory = bytes <= room_on_host() ? operator new(bytes, alignment_for(bytes), std::nothrow) : nullptr;
  if (memory == nullptr)
    throw Error(fmt::format("the host has no room for {} more bytes", bytes), Error::Cause::memory);
  allocated += bytes;
#ifdef MADV_HUGEPAGE
  // The 16 rows of a tile lie on 16 small pages, so layers ask for huge ones. Being refused only costs speed.
  if (bytes >= kHugePage) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

void release_on_host(void* memory, std::size_t bytes) noexcept {
  allocated -= bytes;
  operator delete(memory, alignment_for(bytes));
}

}  // namespace wf::cpu
