#pragma once

#include <array>

#include "kernels/cpu/tile_queue.hpp"
#include "kernels/rules/field.hpp"

namespace wf::cpu {

inline bool is_on_rim(Cell cell) { return cell.x % Tiles::kStride == 0 || cell.y % Tiles::kStride == 0; }

/// Follows `downhill` over distances that are kept tile by tile. It calls `visit(cell, distance)` for each cell, until
/// that returns false or no step leads on. `Distances` has `distance_at(cell)`, and `cells_of(tile)` row by row.
template <class Distances, class Visit>
void walk_down(const kernels::Field& ground, Distances& distances, Cell at, const Visit& visit) {
  // Each step is found in views whose cell (0, 0) is the cell that it starts from.
  const auto step = [&](const Distance* here, int pitch) {
    if (!visit(at, *here)) return false;
    const Direction direction =
        kernels::downhill({&ground.costs[at], {}, ground.costs.pitch}, {here, {}, pitch}, {}, ground.diagonals);
    at = at + step_of(direction);
    return direction < kArrived;
  };
  while (true) {
    if (is_on_rim(at)) {
      std::array<Distance, 9> around{};
      WARFIELD_UNROLL for (int i = 0; i < 9; ++i) around[i] = distances.distance_at(at + Cell{i % 3 - 1, i / 3 - 1});
      if (!step(&around[4], 3)) return;
      continue;
    }
    const Cell tile = Tiles::home_of(at);
    const Distance* const cells = distances.cells_of(tile);
    constexpr Size kInside{Tiles::kSide - 2, Tiles::kSide - 2};
    while (kInside.contains(at - Tiles::corner(tile) - Cell{1, 1})) {
      if (!step(cells + place_in(tile, at), Tiles::kSide)) return;
    }
  }
}

}  // namespace wf::cpu
