#include "kernels/cpu/ripple_plan.hpp"

#include <algorithm>
#include <map>

namespace wf::cpu {
namespace {

using kernels::kDiagonal;
using kernels::kStraight;

constexpr int kExtent = RipplePlan::kExtent;

std::vector<int> lengths_below(int end) {
  std::vector<int> lengths{-1};
  for (int diagonals = 0; diagonals < end; diagonals += kDiagonal) {
    for (int length = diagonals; length < end; length += kStraight) lengths.push_back(length);
  }
  std::sort(lengths.begin(), lengths.end());
  return lengths;
}

RipplePlan make_plan(int end) {
  RipplePlan plan{lengths_below(end), {{}, {{}, RipplePlan::place({}), 1}}, {}};
  std::map<std::pair<int, int>, std::uint16_t> node_at{{{RipplePlan::place({}), 0}, 1}};  // By place and length.
  for (std::size_t rank = 2; rank < plan.lengths.size(); ++rank) {
    const int length = plan.lengths[rank];
    for (std::uint32_t index = 0; index < (2 * kExtent + 1) * (2 * kExtent + 1); ++index) {
      const Cell cell = kernels::cell_at({2 * kExtent + 1, 2 * kExtent + 1}, index) - Cell{kExtent, kExtent};
      // Nothing can stand between the source and its straight neighbours.
      if (kernels::walk_length(cell) <= kStraight && kernels::walk_length(cell) != length) continue;
      RipplePlan::Node node{{}, static_cast<std::uint16_t>(RipplePlan::place(cell)), static_cast<std::uint16_t>(rank)};
      for (Direction direction = 0; direction < kernels::kDirections; ++direction) {
        const Cell step = step_of(direction);
        const auto found = node_at.find({RipplePlan::place(cell + step), length - kernels::walk_length(step)});
        if (found != node_at.end()) node.before[direction] = found->second;
      }
      if (node.before == RipplePlan::Node{}.before) continue;
      node_at[{node.place, length}] = static_cast<std::uint16_t>(plan.nodes.size());
      plan.nodes.push_back(node);
    }
  }
  for (const auto& [key, node] : node_at) {
    plan.arrivals.push_back({node, plan.nodes[node].rank});
    std::fill(plan.first_arrival.begin() + key.first + 1, plan.first_arrival.end(), plan.arrivals.size());
  }
  return plan;
}

}  // namespace

const RipplePlan& RipplePlan::up_to(int end) {
  static const auto plans = [] {
    std::array<RipplePlan, kExtent + 1> by_extent;
    for (int extent = 0; extent <= kExtent; ++extent) by_extent[extent] = make_plan((extent + 1) * kStraight);
    return by_extent;
  }();
  return plans[(end - 1) / kStraight];
}

}  // namespace wf::cpu
