// The rules behind the tactical questions. The battle asks them too.
#pragma once

#include "kernels/rules/blend.hpp"
#include "kernels/rules/sum.hpp"
#include "warfield/sampling.hpp"

namespace wf::kernels {

/// At most one layer per faction, each as a pointer to its cell (0, 0).
struct FactionLayers {
  int count = 0;
  const Influence* layers[kMaxFactions] = {};

  /// Indexing by `side` would move the whole rule out of a GPU's registers.
  WARFIELD_RULE const Influence* layer(int side) const {
    const auto pair = [&](const Influence* even, const Influence* odd) { return (side & 1) == 0 ? even : odd; };
    const Influence* low = (side & 2) == 0 ? pair(layers[0], layers[1]) : pair(layers[2], layers[3]);
    const Influence* high = (side & 2) == 0 ? pair(layers[4], layers[5]) : pair(layers[6], layers[7]);
    return side < 4 ? low : high;
  }

  /// Raises each value of a run to the greatest there of any layer but `left_out`.
  WARFIELD_RULE void raise(int first, Influence (&values)[RowRuns::kLength], int left_out) const {
    for (int side = 0; side < count; ++side) {
      if (side == left_out) continue;
      for (int i = 0; i < RowRuns::kLength; ++i) values[i] = max(values[i], layer(side)[first + i]);
    }
  }

  /// A bit for each cell of a run where one side's influence is above 0 and above each other side's.
  WARFIELD_RULE std::uint32_t leads(int side, int first) const {
    Influence strongest[RowRuns::kLength] = {};
    raise(first, strongest, side);
    std::uint32_t bits = 0;
    for (int i = 0; i < RowRuns::kLength; ++i) bits |= layer(side)[first + i] > strongest[i] ? 1U << i : 0;
    return bits;
  }
};

/// The cells where a side leads in `now` but not in `before`, which may have no layers. An index is a run of cells.
struct CountLead : SumReduction {
  View<const Cost> terrain;
  FactionLayers now;
  FactionLayers before;
  int side;

  WARFIELD_RULE Total operator()(std::uint32_t run) const {
    const int first = terrain.index(RowRuns::first_cell(terrain.size, run));
    const std::uint32_t earlier = before.count > 0 ? before.leads(side, first) : 0;
    return {static_cast<std::uint64_t>(popcount(now.leads(side, first) & ~earlier))};
  }
};

/// Seeds a field with all ground where no enemy's layer is above `bearable`. An index is a run of cells.
struct SeedSafeGround {
  /// Cells under threat are taken last: they count as this much further away.
  static constexpr Distance kThreatHandicap = 40 * kCellDistance;

  View<const Cost> terrain;
  View<Distance> distances;
  FactionLayers sides;
  int own = -1;  ///< The side that is no enemy.
  Influence bearable = 0;
  /// If given, `own`'s ground is left out, and that under threat is added with the handicap.
  const std::uint8_t* territory = nullptr;
  unsigned allies = 0;  ///< A bit for each other side whose ground is left out too.

  WARFIELD_RULE void operator()(std::uint32_t run) const {
    const int first = terrain.index(RowRuns::first_cell(terrain.size, run));
    Influence threat[RowRuns::kLength];
    for (Influence& value : threat) value = INT32_MIN;
    sides.raise(first, threat, own);
    const Distance under_threat = territory != nullptr ? kThreatHandicap : kNoDistance;
    Distance seeds[RowRuns::kLength];
    for (int i = 0; i < RowRuns::kLength; ++i) {
      seeds[i] = (threat[i] > bearable ? under_threat : 0) | (terrain.data[first + i] == kWall ? kNoDistance : 0);
    }
    if (territory != nullptr) {
      for (int i = 0; i < RowRuns::kLength; ++i) seeds[i] |= territory[first + i] == own ? kNoDistance : 0;
      for (int i = 0; allies != 0 && i < RowRuns::kLength; ++i) {
        if (territory[first + i] < kMaxFactions && (allies >> territory[first + i] & 1) != 0) seeds[i] = kNoDistance;
      }
    }
    for (int i = 0; i < RowRuns::kLength; ++i) distances.data[first + i] = seeds[i];
  }
};

/// A blend's values at some cells.
struct Gather {
  Blend blend;
  int pitch;
  const Cell* cells;
  Influence* values;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    values[index] = blended_potential(blend, cells[index].y * pitch + cells[index].x);
  }
};

struct SampleLayer {
  View<const Influence> layer;
  SampleGrid grid;
  Influence* values;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    values[index] = layer[grid.cell_of(cell_at(grid.blocks(), index))];
  }
};

/// The best open cell of each listed square that is not excluded. Of equals it is the first, row by row.
struct BestInSquares {
  struct Best {
    Cell cell{-1, -1};  ///< Off the map if there is none.
    Influence value = 0;
  };
  View<const Influence> layer;
  View<const Cost> terrain;
  bool lowest;
  const Cell* squares;
  const std::uint32_t* excluded;  ///< A word for each row of each square, with a bit for each cell; null for none.
  Best* bests;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Area area = area_of(squares[index], layer.size);
    Best best;
    for (int y = 0; y < area.size.height; ++y) {
      const std::uint32_t skipped = excluded != nullptr ? excluded[index * kSquare + y] : 0;
      for (int x = 0; x < area.size.width && skipped != UINT32_MAX; ++x) {
        const Cell at = area.corner + Cell{x, y};
        const Influence value = layer[at];
        const bool better = best.cell.x < 0 || (lowest ? value < best.value : value > best.value);
        if (better && terrain[at] != kWall && (skipped >> x & 1) == 0) best = {at, value};
      }
    }
    bests[index] = best;
  }
};

/// The tension on cells where the balance is 0 or changes sign at an orthogonal neighbour, and 0 elsewhere.
struct TraceFront {
  const Influence* own;
  const Influence* enemy;
  View<Influence> front;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const int at = front.index(cell_at(front.size, index));
    const std::int64_t tension = std::int64_t{own[at]} + enemy[at];
    const int side = side_at(at);
    const bool tips = tension > 0 && (side == 0 || side_at(at + 1) == -side || side_at(at - 1) == -side ||
                                      side_at(at + front.pitch) == -side || side_at(at - front.pitch) == -side);
    front.data[at] = tips ? to_influence(tension) : 0;
  }

 private:
  WARFIELD_RULE int side_at(int at) const { return (own[at] > enemy[at] ? 1 : 0) - (own[at] < enemy[at] ? 1 : 0); }
};

/// Lets a memory fade towards 0, and refreshes it wherever the present is at least as strong.
struct FadeMemory {
  const Influence* now;
  std::int32_t keep;  ///< In 256ths.
  View<const Cost> terrain;
  Influence* memory;
  bool over_walls;

  WARFIELD_RULE void operator()(std::uint32_t run) const {
    const int first = terrain.index(RowRuns::first_cell(terrain.size, run));
    for (int at = first; at < first + RowRuns::kLength; ++at) {
      const std::int64_t faded = std::int64_t{memory[at]} * keep / (1 << kWeightBits);
      const std::int64_t seen = now[at];
      memory[at] = terrain.data[at] == kWall && !over_walls
                       ? 0
                       : static_cast<Influence>(seen * seen >= faded * faded ? seen : faded);
    }
  }
};

/// A forecast tracks the mass of the influence in blocks with this side, in cells.
inline constexpr int kDriftBlock = 8;

struct WeighBlocks {
  struct Weight {
    std::int64_t mass = 0;
    std::int64_t x = 0;  ///< The sums of the values times their offsets in the block.
    std::int64_t y = 0;
  };
  View<const Influence> layer;
  Size blocks;
  Weight* weights;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Cell block = cell_at(blocks, index);
    Weight weight;
    for (int y = 0; y < kDriftBlock; ++y) {
      for (int x = 0; x < kDriftBlock; ++x) {
        const std::int64_t value = max(layer[{block.x * kDriftBlock + x, block.y * kDriftBlock + y}], 0);
        weight = {weight.mass + value, weight.x + value * x, weight.y + value * y};
      }
    }
    weights[index] = weight;
  }
};

/// Carries each cell of the listed blocks along its block's drift. One that would land on a wall or off the map falls
/// back to the last open cell of its way. Where two land together the stronger stays, so the order of threads does not
/// matter.
struct Drift {
  struct Block {
    Cell corner;
    Cell offset;
  };
  static constexpr std::uint32_t kCells = kDriftBlock * kDriftBlock;

  View<const Influence> from;
  View<const Cost> terrain;
  const Block* blocks;
  View<Influence> to;
  bool over_walls;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Block block = blocks[index / kCells];
    const Cell start = block.corner + cell_at({kDriftBlock, kDriftBlock}, index % kCells);
    if (from[start] <= 0) return;
    const int steps = max(chebyshev(block.offset), 1);
    for (int step = steps; step >= 0; --step) {
      const Cell at = start + Cell{block.offset.x * step / steps, block.offset.y * step / steps};
      if (!to.size.contains(at) || (terrain[at] == kWall && !over_walls)) continue;
      return atomic_max(to[at], from[start]);
    }
  }
};

}  // namespace wf::kernels
