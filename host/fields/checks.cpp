#include "host/fields/checks.hpp"

#include <fmt/core.h>

#include "warfield/error.hpp"
#include "warfield/types.hpp"

namespace wf::detail {

void check_range(const char* what, std::int64_t value, std::int64_t low, std::int64_t high) {
  if (value < low || value > high) throw Error(fmt::format("{} is {}, but must be {} to {}", what, value, low, high));
}

void check_count(std::size_t count, const char* what) {
  if (count > kMaxCount) throw Error(fmt::format("there are {} {}, but the limit is {}", count, what, kMaxCount));
}

void check_one_each(std::size_t count, const char* what, std::size_t ids) {
  if (count != ids) throw Error(fmt::format("there are {} {} for {} units", count, what, ids));
}

void check_room_for(const char* what, std::size_t room, std::size_t needed) {
  if (room != needed) throw Error(fmt::format("{} has {} elements, but must have {}", what, room, needed));
}

void check_same_size(const char* what, Size size, Size map) {
  if (size == map) return;
  throw Error(
      fmt::format("{} is {} x {} cells, but the map is {} x {}", what, size.width, size.height, map.width, map.height));
}

void check_room_for_map(Size map, std::size_t room) {
  if (room != map.cells())
    throw Error(fmt::format("the map has {} cells, but there is room for {}", map.cells(), room));
}

}  // namespace wf::detail
