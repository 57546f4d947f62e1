#pragma once

#include <vector>

#include "kernels/cpu/solver.hpp"
#include "kernels/rules/support.hpp"

namespace wf::cpu {

/// What a check of one tile has found.
struct TileCheck {
  bool unsettled = false;  ///< A step may lower one of its distances.
  /// For each of the 3 x 3 tiles round it, a bit if a cell that they share has lost its distance.
  unsigned sharers = 0;
  Distance least_lost = kNoDistance;
};

/// Repairs fields on one thread, with its working memory.
class Repairer {
 public:
  explicit Repairer(const Simd& simd);

  /// Brings the distances and the directions of steps up to date. It gives up and returns false, leaving the field
  /// spoilt, where a fresh solve would be faster.
  bool repair(const kernels::FieldRepair& repair, Solver& solver);

 private:
  bool withdraw(const kernels::FieldRepair& repair);

  Simd simd_;
  TileCheck (*check_tile_)(const kernels::Field&, Cell);
  TileQueue to_check_;
  std::vector<Cell> unsettled_;
};

}  // namespace wf::cpu
