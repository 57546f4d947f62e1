// Every way in which a short walk can go, laid out once as a list of steps that needs no queue and no comparison.
//
// A walk of a straight and b diagonal steps is 70a + 99b long, and only 29 such lengths are below 8 cells. A node is a
// cell with a length that a walk could have there. It is reached if the cell is open, no shorter node of that cell is
// reached, and one of the eight nodes a step before it is.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "kernels/rules/sources.hpp"

namespace wf::cpu {

struct WalkGraph {
  static constexpr int kExtent = kernels::kNarrowExtent;
  static constexpr int kPitch = 16;
  static constexpr int kSlots = (2 * kExtent + 3) * kPitch;  ///< With a row above and below.
  static constexpr int kRankBits = 5;
  static constexpr int kRanks = 1 << kRankBits;
  static constexpr std::size_t kMaxNodes = 1066;

  static constexpr int slot(Cell offset) { return (offset.y + kExtent + 1) * kPitch + offset.x + kExtent; }

  struct Node {
    std::array<std::uint16_t, kernels::kDirections>
        predecessors{};  ///< By the direction in which they lie; 0 for none.
    std::uint16_t slot = 0;
    std::uint16_t rank = 0;
  };
  /// A node of some cell.
  struct RankedNode {
    std::uint16_t node;
    std::uint16_t rank;
  };

  /// For walks that are shorter than `end`, which is at most 70 x (`kExtent` + 1).
  static const WalkGraph& up_to(int end);

  std::vector<int> lengths;               ///< By rank, rising from rank 1. Rank 0 is for cells that are not reached.
  std::vector<Node> nodes;                ///< By rising length. Node 0 is never reached, and node 1 is the source.
  std::vector<RankedNode> nodes_by_slot;  ///< By place.
  std::array<std::uint16_t, kSlots + 1> first_of_slot{};  ///< By place.
};

}  // namespace wf::cpu
