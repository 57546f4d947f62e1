#include "kernels/cpu/walk_graph.hpp"

#include <algorithm>
#include <map>

namespace wf::cpu {
namespace {

using kernels::kDiagonal;
using kernels::kStraight;

constexpr int kExtent = WalkGraph::kExtent;

std::vector<int> lengths_below(int end) {
  std::vector<int> lengths{-1};
  for (int diagonals = 0; diagonals < end; diagonals += kDiagonal) {
    for (int length = diagonals; length < end; length += kStraight) lengths.push_back(length);
  }
  std::sort(lengths.begin(), lengths.end());
  return lengths;
}

WalkGraph make_graph(int end) {
  WalkGraph graph{lengths_below(end), {{}, {{}, WalkGraph::slot({}), 1}}, {}};
  std::map<std::pair<int, int>, std::uint16_t> node_at{{{WalkGraph::slot({}), 0}, 1}};  // By slot and length.
  for (std::size_t rank = 2; rank < graph.lengths.size(); ++rank) {
    const int length = graph.lengths[rank];
    for (std::uint32_t index = 0; index < (2 * kExtent + 1) * (2 * kExtent + 1); ++index) {
      const Cell cell = kernels::cell_at({2 * kExtent + 1, 2 * kExtent + 1}, index) - Cell{kExtent, kExtent};
      // No wall can lie between the source and its straight neighbours, so each of those needs only one node.
      if (kernels::walk_length(cell) <= kStraight && kernels::walk_length(cell) != length) continue;
      WalkGraph::Node node{{}, static_cast<std::uint16_t>(WalkGraph::slot(cell)), static_cast<std::uint16_t>(rank)};
      for (Direction direction = 0; direction < kernels::kDirections; ++direction) {
        const Cell step = step_of(direction);
        const auto found = node_at.find({WalkGraph::slot(cell + step), length - kernels::walk_length(step)});
        if (found != node_at.end()) node.predecessors[direction] = found->second;
      }
      if (node.predecessors == WalkGraph::Node{}.predecessors) continue;
      node_at[{node.slot, length}] = static_cast<std::uint16_t>(graph.nodes.size());
      graph.nodes.push_back(node);
    }
  }
  for (const auto& [key, node] : node_at) {
    graph.nodes_by_slot.push_back({node, graph.nodes[node].rank});
    std::fill(graph.first_of_slot.begin() + key.first + 1, graph.first_of_slot.end(), graph.nodes_by_slot.size());
  }
  return graph;
}

}  // namespace

const WalkGraph& WalkGraph::up_to(int end) {
  static const auto graphs = [] {
    std::array<WalkGraph, kExtent + 1> by_extent;
    for (int extent = 0; extent <= kExtent; ++extent) by_extent[extent] = make_graph((extent + 1) * kStraight);
    return by_extent;
  }();
  return graphs[(end - 1) / kStraight];
}

}  // namespace wf::cpu
