// The landmark (ALT) heuristic for A*, from the distances to a few far-apart cells. By the triangle inequality, no path
// between two cells is shorter than the difference of their distances from a landmark. The bounds stay valid as long as
// no cost falls and no wall opens.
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
  [[nodiscard]] Edge* of(Cell tile, int side) const {
    return from(tile + Cell{side == 0 ? 1 : 0, side == 1 ? 1 : 0}, side % 2 == 0);
  }
};

/// The few landmarks that one search uses. Reading all of them would take more time than it saves.
struct ActiveLandmarks {
  static constexpr int kMaxCount = 4;

  EdgeTable table;
  int count = 0;
  std::array<int, kMaxCount> landmark{};
  std::array<std::int32_t, kMaxCount> at_target{};
};

class Landmarks {
 public:
  /// Places `count` landmarks in the connected region of the open cell `inside`, and solves a distance field for each.
  /// `costs` must outlive this object.
  Landmarks(const Simd& simd, kernels::Backend& host, kernels::View<const Cost> costs, Cell inside, int count);

  /// Picks the landmarks that give the best bounds for a search that expands from `goal` to `target`.
  [[nodiscard]] ActiveLandmarks select(Cell goal, Cell target) const;

 private:
  using Distances = std::array<std::int32_t, kMaxLandmarks>;

  [[nodiscard]] Distances distances_at(Cell at) const;

  void (*measure_)(const EdgeTable&, kernels::View<const Cost>, Cell, Cell, std::int32_t*);
  kernels::View<const Cost> costs_;
  Tiles tiles_;
  kernels::Buffer<Edge> edges_;
  EdgeTable table_;
};

}  // namespace wf::cpu
