// The order of `Links::by_end`: by the home tile of each arc's end, so that a visit finds the arcs that it may improve.
#pragma once

#include <algorithm>
#include <tuple>

#include "kernels/cpu/tile_queue.hpp"
#include "kernels/rules/links.hpp"

namespace wf::cpu {

inline int tile_order(Cell tile) { return tile.y << 16 | tile.x; }
inline int end_tile_order(const kernels::Arc& arc) { return tile_order(Tiles::home_of(arc.to)); }

inline auto by_end_order(const kernels::Arc& arc) {
  return std::tuple(end_tile_order(arc), arc.to.y, arc.to.x, arc.from.y, arc.from.x, arc.cost);
}

inline std::span<const kernels::Arc> arcs_into(std::span<const kernels::Arc> by_end, Cell tile) {
  return {std::ranges::lower_bound(by_end, tile_order(tile), {}, end_tile_order),
          std::ranges::upper_bound(by_end, tile_order(tile), {}, end_tile_order)};
}

}  // namespace wf::cpu
