#pragma once

#include <memory>
#include <span>

namespace wf::bench {

/// A copy in the GPU's memory.
std::shared_ptr<const void> copy_to_gpu(std::span<const std::byte> bytes);

}  // namespace wf::bench
