#pragma once

#include <cstddef>
#include <functional>

namespace wf::emulator {

/// Calls `work(0)` to `work(count - 1)` side by side, the first on this thread, and returns when all have.
/// The caller holds the device, with its memory open.
void run_on_host_threads(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace wf::emulator
