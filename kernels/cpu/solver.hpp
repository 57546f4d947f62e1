#pragma once

#include <optional>
#include <span>

#include "kernels/cpu/landmarks.hpp"
#include "kernels/cpu/simd.hpp"
#include "kernels/cpu/tile_queue.hpp"
#include "kernels/rules/field.hpp"

namespace wf::cpu {

/// The one cell that a search has to get right, which makes it A*.
struct Destination {
  Cell cell;
  Cost least_cost = kOpenGround;  ///< No open cell of the map costs less.
  ActiveLandmarks active_landmarks{};
};

struct Search {
  kernels::Field field;  ///< Unless seeded, the distances are all `kNoDistance`; the directions are not used.
  std::optional<Destination> target{};
  Distance limit = kMaxDistance;      ///< Distances above this may be left too high.
  std::size_t max_visits = SIZE_MAX;  ///< It stops after so many tiles.
  bool resumes = false;               ///< It goes on with the last search, which stopped so.
};

/// Exact distances by tiles, on one thread. With a target, only the cells on its shortest paths are sure to be exact,
/// and no cell is too low.
class Solver {
 public:
  explicit Solver(const Simd& simd);

  /// Returns whether it is done.
  bool solve(const Search& search) { return solve_(search, queue_); }

  /// The tiles in which the last search may have written.
  [[nodiscard]] std::span<const Cell> touched() const { return queue_.written(); }

  /// Sets the distances that the last search wrote back to `kNoDistance`.
  void erase(kernels::View<Distance> distances) const;

 private:
  bool (*solve_)(const Search&, TileQueue&);
  TileQueue queue_;
};

}  // namespace wf::cpu
