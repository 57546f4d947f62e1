#pragma once

#include <cstddef>
#include <cstdint>

#include "warfield/types.hpp"

namespace wf::detail {

/// Throws unless `low <= value <= high`.
void check_range(const char* what, std::int64_t value, std::int64_t low, std::int64_t high);

/// Throws if there are more than `kMaxCount` of `what`.
void check_count(std::size_t count, const char* what);

/// Throws unless there are as many of `what` as there are ids.
void check_one_each(std::size_t count, const char* what, std::size_t ids);

/// Throws unless the caller's array `what` has exactly the elements that a call writes.
void check_room_for(const char* what, std::size_t room, std::size_t needed);

/// Throws unless `what` has the map's size.
void check_same_size(const char* what, Size size, Size map);

/// Throws unless a buffer of `room` elements has exactly one for each cell.
void check_room_for_map(Size map, std::size_t room);

}  // namespace wf::detail
