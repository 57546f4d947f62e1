// Host memory for layers and arrays. Linux overcommits memory and later kills the process, so allocations are counted
// here, and one that would exceed the machine's memory is refused.
#pragma once

#include <cstddef>

namespace wf::cpu {

void* allocate_on_host(std::size_t bytes);
void release_on_host(void* memory, std::size_t bytes) noexcept;
std::size_t room_on_host();

}  // namespace wf::cpu
