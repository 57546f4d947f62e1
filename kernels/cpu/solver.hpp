#pragma once

#include <optional>
#include <span>

#include "kernels/cpu/simd.hpp"
#include "kernels/cpu/tile_queue.hpp"
#include "kernels/rules/field.hpp"

namespace wf::cpu {

struct Search {
  kernels::Field field;           ///< Unless it is seeded or repaired, its distances must all be `kNoDistance`.
  Distance limit = kMaxDistance;  ///< Distances above this may be left too high.
  /// For a repair, whose distances are upper bounds: the only tiles in which a step may lower one.
  std::optional<std::span<const Cell>> unsettled{};
};

/// Computes exact distances tile by tile, on one thread.
class Solver {
 public:
  explicit Solver(const Simd& simd);

  void solve(const Search& search) { solve_(search, queue_); }

  /// The tiles in which the last search may have written.
  [[nodiscard]] std::span<const Cell> touched() const { return queue_.written(); }

  /// Sets the distances beyond the limit of the field's `until`, which may not be exact, back to `kNoDistance`.
  void trim(const kernels::Field& field) const;

 private:
  void (*solve_)(const Search&, TileQueue&);
  TileQueue queue_;
};

}  // namespace wf::cpu
