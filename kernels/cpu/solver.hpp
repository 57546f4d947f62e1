#pragma once

#include <optional>
#include <span>

#include "kernels/cpu/landmarks.hpp"
#include "kernels/cpu/simd.hpp"
#include "kernels/cpu/tile_queue.hpp"
#include "kernels/rules/field.hpp"

namespace wf::cpu {

/// The only cell whose distance a search needs. With one, the search is A*.
struct Destination {
  Cell cell;
  Cost least_cost = kOpenGround;  ///< No open cell of the map costs less.
  ActiveLandmarks active_landmarks{};
};

struct Search {
  kernels::Field field;  ///< Unless it is seeded or repaired, its distances must all be `kNoDistance`.
  std::optional<Destination> target{};
  Distance limit = kMaxDistance;      ///< Distances above this may be left too high.
  std::size_t max_visits = SIZE_MAX;  ///< The search pauses after this many tile visits.
  bool resumes = false;               ///< Continues the last search, which paused at `max_visits`.
  /// For a repair, whose distances are upper bounds: the only tiles in which a step may lower one.
  std::optional<std::span<const Cell>> unsettled{};
};

/// Computes exact distances tile by tile, on one thread. With a target, only the cells on its shortest paths are sure
/// to be exact; other distances may be too high, but never too low.
class Solver {
 public:
  explicit Solver(const Simd& simd);

  /// Returns true if the search finished, and false if it paused at `max_visits`.
  bool solve(const Search& search) { return solve_(search, queue_); }

  /// The tiles in which the last search may have written.
  [[nodiscard]] std::span<const Cell> touched() const { return queue_.written(); }

  /// Sets the distances that the last search wrote back to `kNoDistance`.
  void erase(kernels::View<Distance> distances) const;
  /// The same for those beyond the limit of the field's `until`, which may not be exact.
  void trim(const kernels::Field& field) const;

 private:
  bool (*solve_)(const Search&, TileQueue&);
  TileQueue queue_;
};

}  // namespace wf::cpu
