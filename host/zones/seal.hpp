#pragma once

#include "host/zones/partition.hpp"
#include "kernels/rules/links.hpp"

namespace wf::detail {

/// `Zones::seal`. The cells are on the map, and the arcs are sorted by their starts.
std::optional<std::vector<Cell>> find_seal(const Partition& partition, std::span<const kernels::Arc> arcs,
                                           std::span<const Cell> from, std::span<const Cell> to);

}  // namespace wf::detail
