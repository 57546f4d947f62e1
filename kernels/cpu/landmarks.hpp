// The landmark (ALT) heuristic for A*, from the distances to a few far-apart cells. By the triangle inequality, no path
// between two cells is shorter than the difference of their distances from a landmark. Every link counts as two-way,
// which can only lower the bounds. They stay valid while no cost falls, no wall opens and no link is added; `lower` and
// `set_links` mend them after that.
//
// The solver only asks about the rims of its tiles, so only those are kept: 0.57 bytes a cell for each landmark.
#pragma once

#include <array>

#include "kernels/buffer.hpp"
#include "kernels/cpu/simd.hpp"
#include "kernels/cpu/tile_queue.hpp"

namespace wf::cpu {

/// One landmark's distances along one side of a tile, from its top or left end. `kMaxDistance` means unreachable.
using Edge = std::array<std::int32_t, Tiles::kSide>;

/// Each corner of a tile has a side that runs east and one that runs south. Each side stores an `Edge` for each
/// landmark.
struct EdgeTable {
  Edge* edges = nullptr;
  int corners_across = 0;
  int landmarks = 0;

  [[nodiscard]] Edge* from(Cell corner, bool vertical) const {
    return edges +
           static_cast<std::size_t>(2 * (corner.y * corners_across + corner.x) + (vertical ? 1 : 0)) * landmarks;
  }
  /// Sides are in the order of `Direction`: east, south, west, north.
  [[nodiscard]] Edge* of(Cell tile, int side) const { return from(Tiles::start_of_side(tile, side), side % 2 == 0); }
};

/// The few landmarks that one search uses. Reading all of them would take more time than it saves.
struct ActiveLandmarks {
  static constexpr int kMaxCount = 4;
  static constexpr int kBehind = 1;  ///< The place of the best one that lies behind the goal.

  EdgeTable table;
  int count = 0;
  std::array<int, kMaxCount> landmark{};
  std::array<std::int32_t, kMaxCount> at_target{};
  std::int32_t bound_from_behind = 0;  ///< How much further that one is from the target than from the goal.
  // What they were measured on.
  kernels::View<const Cost> costs{};
  bool diagonals = true;
};

/// Subtracting 1 wraps a wall round to the highest value.
inline bool cheaper(Cost cost, Cost other) { return static_cast<Cost>(cost - 1) < static_cast<Cost>(other - 1); }

class Landmarks {
 public:
  /// Places `count` landmarks in the connected region of the open cell `inside`, and solves a distance field for each.
  /// They serve best if that cell is at an end of the region. Of `ground` it takes the costs, the links and whether
  /// there are diagonals.
  Landmarks(const Simd& simd, kernels::Backend& host, const kernels::Field& ground, Cell inside, int count);
  Landmarks(const Landmarks& other);
  Landmarks& operator=(const Landmarks&) = delete;
  ~Landmarks() = default;

  /// Picks the landmarks that give the best bounds for a search that expands from `goal` to `target`.
  [[nodiscard]] ActiveLandmarks select(Cell goal, Cell target) const;

  /// The least cost that each cell has had, which the distances are measured on.
  [[nodiscard]] kernels::View<const Cost> costs() const { return costs_.view(); }
  [[nodiscard]] bool diagonals() const { return diagonals_; }

  /// Takes the costs of some squares wherever they are lower, and then lowers the distances to suit.
  void lower(kernels::View<const Cost> costs, std::span<const Cell> squares);
  void set_links(std::span<const kernels::Arc> arcs);

  /// The distances within one tile, from those that it starts with.
  using TileDistances = std::array<Distance, Tiles::kSide * Tiles::kSide>;

 private:
  using Distances = std::array<std::int32_t, kMaxLandmarks>;

  [[nodiscard]] Distances distances_at(Cell at) const;
  /// Each landmark's distance to the end of one of `arcs_` by way of that arc.
  [[nodiscard]] std::size_t arrivals_of(const kernels::Arc& arc) const {
    return (&arc - arcs_.data()) * table_.landmarks;
  }
  void spread_gains(std::span<const Cell> tiles);
  void relax_tile(int landmark, Cell tile, TileQueue& queue);

  void (*solve_tile_)(kernels::View<const Cost>, Cell, bool, TileDistances&);
  void (*measure_)(const EdgeTable&, Cell, const TileDistances&, std::int32_t*);
  kernels::Plane<Cost> costs_;
  bool diagonals_;
  Tiles tiles_;
  kernels::Buffer<Edge> edges_;
  EdgeTable table_;
  std::vector<kernels::Arc> arcs_;  ///< Both ways of each link, in the order of `Links::by_end`.
  std::vector<Distance> arrivals_;
};

}  // namespace wf::cpu
