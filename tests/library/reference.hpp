// The arithmetic of docs/numbers.md by the plainest algorithms. It shares no code with the kernels.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "warfield/grid.hpp"

namespace wf::reference {

/// Dijkstra's algorithm in 64 bits.
Grid<Distance> distances(const Grid<Cost>& costs, std::span<const Goal> goals);

Grid<Direction> directions(const Grid<Cost>& costs, std::span<const Goal> goals);

/// The cells met by following the directions; none if there is no direction at `from`.
std::vector<Cell> follow(const Grid<Direction>& directions, Cell from);

/// The straight falloff at a distance in 70ths of a cell.
int weight(int distance, int hold, int reach);

using Curve = std::vector<std::int16_t>;

/// One search a source. `curves[0]` is the curve of `FalloffId{1}`.
Grid<Influence> influence(const Grid<Cost>& map, std::span<const Source> sources, std::span<const Curve> curves = {});

struct Term {
  Grid<Influence> layer;
  int weight_256ths = 256;
  std::int64_t cap = INT64_MAX;
};

Grid<Influence> potential(Size size, std::span<const Term> terms);
Grid<Cost> costs(const Grid<Cost>& map, std::span<const Term> terms);

/// Every cell of a map, row by row.
std::vector<Cell> cells_of(Size size);

}  // namespace wf::reference
