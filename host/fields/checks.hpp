#pragma once

#include <cstddef>
#include <cstdint>

namespace wf::detail {

/// Throws unless `low <= value <= high`.
void check_range(const char* what, std::int64_t value, std::int64_t low, std::int64_t high);

/// Throws if there are more than `kMaxCount` of `what`.
void check_count(std::size_t count, const char* what);

}  // namespace wf::detail
