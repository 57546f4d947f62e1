// The host's memory for layers and arrays. Linux grants more than it has and then kills the process, so the bytes are
// counted here, and more than the machine has is refused.
#pragma once

#include <cstddef>

namespace wf::cpu {

void* allocate_on_host(std::size_t bytes);
void release_on_host(void* memory, std::size_t bytes) noexcept;
std::size_t room_on_host();

}  // namespace wf::cpu
