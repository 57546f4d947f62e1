// Union-find on an array of parents. Each element's parent is itself or an earlier one, so a set's root is its first.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace wf::detail {

inline std::vector<std::uint32_t> single_sets(std::size_t count) {
  std::vector<std::uint32_t> parents(count);
  std::iota(parents.begin(), parents.end(), 0);
  return parents;
}

inline std::uint32_t root_of(std::vector<std::uint32_t>& parents, std::uint32_t element) {
  while (parents[element] != element) element = parents[element] = parents[parents[element]];
  return element;
}

/// Returns the root of the joined set.
inline std::uint32_t join(std::vector<std::uint32_t>& parents, std::uint32_t a, std::uint32_t b) {
  const std::uint32_t root_a = root_of(parents, a);
  const std::uint32_t root_b = root_of(parents, b);
  return parents[std::max(root_a, root_b)] = std::min(root_a, root_b);
}

inline void point_at_roots(std::vector<std::uint32_t>& parents) {
  for (std::uint32_t& parent : parents) parent = parents[parent];
}

}  // namespace wf::detail
