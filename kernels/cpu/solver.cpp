// Distance fields and A*: takes the most promising tile, solves it, and wakes the neighbours whose rims got nearer,
// until no tile can matter any more. Nothing caps the visits, so the result is exact on any map.
#include "kernels/cpu/solver.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/solver.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/tile-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {
namespace {

using kernels::View;
using Short = std::uint16_t;

/// A tile takes 16-bit lanes if its costs and its distances above the base leave room for any further step.
constexpr Cost kShortCost = 80;
constexpr Short kShortDistance = 0xFFFE - 2 * kernels::kDiagonal * kShortCost;

/// The sides of a tile, in the order of `Direction`: east, south, west, north.
template <class T>
struct Rim {
  Row<T> side[4];
};

class Wave {
 public:
  Wave(const Search& search, TileQueue& queue)
      : search_(search), costs_(search.field.costs), distances_(search.field.distances), queue_(queue) {}

  bool run() {
    limit_ = search_.limit;
    if (!search_.resumes) seed();
    for (std::size_t visits = 0; visits < search_.visits;) {
      const auto visit = queue_.pop();
      if (!visit) return true;
      if (search_.target) limit_ = kernels::least(limit_, distances_[search_.target->cell]);
      // A tie is still visited: it may hold the path that the order of directions prefers.
      if (visit->bound > limit_) continue;
      prefetch(queue_.likely_next());
      if (!visit_short(visit->tile, visit->low)) visit_long(visit->tile);
      ++visits;
    }
    return false;
  }

 private:
  void seed() {
    queue_.reset(costs_.size);
    if (search_.field.seeded) wake_uneven_tiles();
    for (const Goal& goal : search_.field.goals) {
      if (!kernels::seeds(search_.field, goal) || goal.start >= distances_[goal.cell]) continue;
      distances_[goal.cell] = goal.start;
      queue_.tiles().for_each_holder(goal.cell, [&](Cell tile) { queue_.wake(tile, goal.start, 0, goal.start); });
    }
  }

  /// A tile whose open cells all hold one distance has nothing to solve.
  void wake_uneven_tiles() {
    const auto walls = Row<Distance>::all(kWall);
    const auto all_bits = Row<Distance>::all(kNoDistance);
    for (int index = 0; index < queue_.tiles().count(); ++index) {
      const Cell tile = kernels::cell_at(queue_.tiles().tiles, index);
      auto lowest = all_bits;
      auto highest = all_bits;  // Complemented, so that the least is the highest and walls drop out.
      for (int y = 0; y < kRow; ++y) {
        const Cell first = Tiles::corner(tile) + Cell{0, y};
        const auto row = Row<Distance>::load(&distances_[first]);
        lowest = lesser(lowest, row);
        highest = lesser(highest, (all_bits - row) | equal(Row<Distance>::widen(&costs_[first]), walls));
      }
      const Distance low = least_lane(lowest);
      if (low < ~least_lane(highest)) queue_.wake(tile, low, 0, low);
    }
  }

  HWY_INLINE void prefetch(Cell tile) const {
    const int corner = costs_.index(Tiles::corner(tile));
    WARFIELD_UNROLL for (int y = 0; y < kRow; ++y) {
      const int first = corner + y * costs_.pitch;
      __builtin_prefetch(costs_.data + first);
      __builtin_prefetch(costs_.data + first + kRow - 1);
      __builtin_prefetch(distances_.data + first);
      __builtin_prefetch(distances_.data + first + kRow - 1);
    }
  }

  template <class T>
  static HWY_INLINE void read_rim(const Tile<T>& tile, Rim<T>& rim) {
    rim.side[1] = tile.rows[kRow - 1];
    rim.side[3] = tile.rows[0];
    WARFIELD_UNROLL for (int y = 0; y < kRow; ++y) {
      lanes(rim.side[0])[y] = lanes(tile.rows[y])[kRow - 1];
      lanes(rim.side[2])[y] = lanes(tile.rows[y])[0];
    }
  }

  /// Returns false, having changed nothing, if the tile does not fit 16 bits. Cells below the base are raised to it,
  /// which is safe: they were not changed since the last visit, so their neighbours already have better offers.
  HWY_NOINLINE bool visit_short(Cell at, Distance base) {
    if (base > kMaxDistance - kNever<Short>) return false;
    const int pitch = costs_.pitch;
    const Cost* costs = &costs_[Tiles::corner(at)];
    Distance* distances = &distances_[Tiles::corner(at)];
    const auto bases = Row<Distance>::all(base);
    const auto never = Row<Distance>::all(kNever<Short>);

    Tile<Short> tile;
    auto dearest = Row<Short>::all(0);
    auto furthest = Row<std::int32_t>::all(0);  // Read as signed, "none" is -1.
    WARFIELD_ROLLED for (int y = 0; y < kRow; ++y) {
      tile.costs[y] = Row<Short>::load(costs + y * pitch);
      dearest = greater(dearest, tile.costs[y]);
      const auto row = Row<Distance>::load(distances + y * pitch);
      furthest = greater(furthest, bit_cast<std::int32_t>(row));
      tile.rows[y] = narrow(lesser(greater(row, bases) - bases, never));
    }
    if (!at_most(dearest, kShortCost) || !at_most(furthest, static_cast<std::int32_t>(base + kShortDistance))) {
      return false;
    }

    Rim<Short> before;
    read_rim(tile, before);
    if (!tile.solve()) return true;

    auto highest = Row<Short>::all(0);  // Plus one, "never" is 0.
    WARFIELD_UNROLL for (const Row<Short>& row : tile.rows) highest = greater(highest, row + Row<Short>::all(1));
    if (!at_most(highest, kShortDistance)) return false;

    WARFIELD_ROLLED for (int y = 0; y < kRow; ++y) {
      const auto row = Row<Distance>::widen(lanes(tile.rows[y]));
      lesser(Row<Distance>::load(distances + y * pitch), (row + bases) | equal(row, never))
          .store(distances + y * pitch);
    }
    wake_neighbours(at, tile, before, base);
    return true;
  }

  HWY_NOINLINE void visit_long(Cell at) {
    const Cell corner = Tiles::corner(at);
    Tile<Distance> tile;
    for (int y = 0; y < kRow; ++y) {
      tile.costs[y] = Row<Distance>::widen(&costs_[corner + Cell{0, y}]);
      tile.rows[y] = Row<Distance>::load(&distances_[corner + Cell{0, y}]);
    }
    Rim<Distance> before;
    read_rim(tile, before);
    if (!tile.solve()) return;

    const auto forget_too_far = [](Row<Distance>& row) HWY_ATTR {
      const auto top_bit = Row<Distance>::all(kMaxDistance + 1);
      row = row | equal(row & top_bit, top_bit);
    };
    for (int y = 0; y < kRow; ++y) {
      forget_too_far(tile.rows[y]);
      forget_too_far(tile.columns[y]);
      tile.rows[y].store(&distances_[corner + Cell{0, y}]);
    }
    wake_neighbours(at, tile, before, 0);
  }

  template <class T>
  HWY_INLINE void wake_neighbours(Cell at, const Tile<T>& tile, const Rim<T>& before, Distance base) {
    const Row<T>* after[4] = {&tile.columns[kRow - 1], &tile.rows[kRow - 1], &tile.columns[0], &tile.rows[0]};
    const Cell corner = Tiles::corner(at);
    WARFIELD_UNROLL for (int side = 0; side < 4; ++side) {
      if (same(*after[side], before.side[side])) continue;
      const Cell toward = step_of(static_cast<Direction>(2 * side));
      const Cell first = corner + Cell{toward.x > 0 ? kRow - 1 : 0, toward.y > 0 ? kRow - 1 : 0};
      const Row<T> fallen = *after[side] | equal(*after[side], before.side[side]);
      const Distance low = base + least_lane(fallen);
      wake(at + toward, low, search_.target ? base + least_bound(fallen, first, toward.y == 0) : low);
      if (toward.y == 0) continue;
      WARFIELD_UNROLL for (const int x : {0, kRow - 1}) {
        if (lanes(*after[side])[x] == lanes(before.side[side])[x]) continue;
        const Distance distance = base + lanes(*after[side])[x];
        wake(at + Cell{x == 0 ? -1 : 1, toward.y}, distance, distance + estimate(first + Cell{x, 0}));
      }
    }
  }

  /// No way from a cell to the target costs less.
  [[nodiscard]] HWY_INLINE std::uint64_t estimate(Cell from) const {
    if (!search_.target) return 0;
    return std::uint64_t{2} * search_.target->least_cost * kernels::walk_length(from - search_.target->cell);
  }

  /// The least distance plus estimate along a side of a tile, which starts at `first`.
  template <class T>
  [[nodiscard]] HWY_INLINE std::uint64_t least_bound(const Row<T>& side, Cell first, bool vertical) const {
    const Cell offset = first - search_.target->cell;
    const int start = vertical ? offset.y : offset.x;
    const int across = kernels::magnitude(vertical ? offset.x : offset.y);
    const int nearest = kernels::magnitude(kernels::clamped(0, start, start + kRow - 1));

    // Each lane's walk to the target is longer than the nearest lane's by less than 16 steps, so wrapping is harmless.
    using Signed = std::make_signed_t<T>;
    const auto signed_along = Row<Signed>::iota(static_cast<Signed>(start));
    const auto along = bit_cast<T>(greater(signed_along, Row<Signed>::all(0) - signed_along));
    const auto side_on = Row<T>::all(static_cast<T>(across));
    const int shortest = kernels::walk_length({nearest, across});
    const Row<T> further = greater(along, side_on) * Row<T>::all(kernels::kStraight) +
                           lesser(along, side_on) * Row<T>::all(kernels::kDiagonal - kernels::kStraight) -
                           Row<T>::all(static_cast<T>(shortest));
    // A tile that fits 16 bits has no cost above `kShortCost`, but 16 times that many steps would not fit.
    const Cost least_cost = search_.target->least_cost;
    const auto rate = static_cast<T>(2 * (sizeof(T) == 2 ? kernels::least<Cost>(least_cost, 16) : least_cost));
    return std::uint64_t{2} * least_cost * shortest + least_lane(extend(side, further * Row<T>::all(rate)));
  }

  HWY_INLINE void wake(Cell tile, Distance low, std::uint64_t bound) {
    if (bound > limit_ || !queue_.tiles().tiles.contains(tile)) return;
    const auto total = static_cast<Distance>(bound);
    // Among tiles that promise the same, the one nearer the goal goes first, since it may still improve the others.
    queue_.wake(tile, low, total, total - ((total - low) >> 7));
  }

  const Search& search_;
  View<const Cost> costs_;
  View<Distance> distances_;
  TileQueue& queue_;
  Distance limit_ = kMaxDistance;
};

}  // namespace

bool solve_by_tiles(const Search& search, TileQueue& queue) { return Wave(search, queue).run(); }

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wf::cpu {

HWY_EXPORT(solve_by_tiles);

Solver::Solver(const Simd& simd) : solve_(simd.pick(HWY_DISPATCH_TABLE(solve_by_tiles))) {}

void Solver::erase(kernels::View<Distance> distances) const {
  for (const Cell tile : queue_.woken()) {
    for (int y = 0; y < Tiles::kSide; ++y) {
      std::memset(&distances[Tiles::corner(tile) + Cell{0, y}], 0xFF, Tiles::kSide * sizeof(Distance));
    }
  }
}

}  // namespace wf::cpu
#endif
