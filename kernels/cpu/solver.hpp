#pragma once

#include <optional>
#include <span>

#include "kernels/cpu/simd.hpp"
#include "kernels/cpu/tile_queue.hpp"
#include "kernels/rules/field.hpp"

namespace wf::cpu {

/// The one cell that a search has to get right, which makes it A*.
struct Target {
  Cell cell;
  Cost least_cost = kOpenGround;  ///< No open cell of the map costs less.
};

struct Search {
  kernels::Field field;  ///< Unless seeded, the distances are all `kNoDistance`; the directions are not used.
  std::optional<Target> target{};
  Distance limit = kMaxDistance;  ///< Distances above this may be left too high.
};

/// Exact distances by tiles, on one thread. With a target, only the cells on its shortest paths are sure to be exact,
/// and no cell is too low.
class Solver {
 public:
  explicit Solver(const Simd& simd);

  void solve(const Search& search) { solve_(search, queue_); }

  /// Sets the distances that the last search wrote back to `kNoDistance`.
  void erase(kernels::View<Distance> distances) const;

 private:
  void (*solve_)(const Search&, TileQueue&);
  TileQueue queue_;
};

}  // namespace wf::cpu
