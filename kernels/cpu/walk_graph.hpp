// A precomputed acyclic graph of every short walk from a source. Visiting its nodes in order finds the shortest walks
// with no queue and no comparison.
//
// A walk of a straight and b diagonal steps is 70a + 99b long, and only 29 such lengths are below 8 cells. A length's
// rank is its position among them. A node is a cell together with a length that a walk could have there. A node is
// reached if its cell is open, no shorter node of that cell is reached, and one of its eight predecessors is.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "kernels/rules/sources.hpp"

namespace wf::cpu {

struct WalkGraph {
  static constexpr int kExtent = kernels::kNarrowExtent;
  static constexpr int kPitch = 16;
  static constexpr int kSlots = (2 * kExtent + 3) * kPitch;  ///< Includes a spare row above and below.
  static constexpr int kRankBits = 5;
  static constexpr int kRanks = 1 << kRankBits;
  static constexpr std::size_t kMaxNodes = 1066;

  /// The index of a cell in an array that covers the window, from the cell's offset to the source.
  static constexpr int slot(Cell offset) { return (offset.y + kExtent + 1) * kPitch + offset.x + kExtent; }

  struct Node {
    std::array<std::uint16_t, kernels::kDirections> predecessors{};  ///< Node indices by direction; 0 for none.
    std::uint16_t slot = 0;
    std::uint16_t rank = 0;
  };
  /// The index of a node, with the rank of its length.
  struct RankedNode {
    std::uint16_t node;
    std::uint16_t rank;
  };

  /// The graph of the walks shorter than `end`, which must be at most 70 x (`kExtent` + 1).
  static const WalkGraph& up_to(int end);

  std::vector<int> lengths;               ///< By rank, rising from rank 1. Rank 0 is for cells that are not reached.
  std::vector<Node> nodes;                ///< By rising length. Node 0 is never reached, and node 1 is the source.
  std::vector<RankedNode> nodes_by_slot;  ///< Sorted by slot.
  std::array<std::uint16_t, kSlots + 1> first_of_slot{};  ///< Where each slot starts in `nodes_by_slot`.
};

}  // namespace wf::cpu
