// Distance fields and A*, tile by tile. The search pops the most promising tile, solves it, and wakes (queues) each
// neighbour whose shared rim cells improved, until no tile can affect the result. A tile may be visited any number of
// times, so the result is exact on any map.
#include "kernels/cpu/solver.hpp"

#include <cstring>

#include "kernels/cpu/arc_order.hpp"
#include "kernels/cpu/open_bound.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/solver.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/any_angle_tile-inl.hpp"
#include "kernels/cpu/corridors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {
namespace {

using kernels::View;
using U16 = std::uint16_t;

/// A tile is solved in 16-bit lanes if its costs, and its distances above the base, are low enough that one more step
/// cannot overflow.
constexpr Cost kMaxCost16 = 80;
constexpr U16 kMaxDistance16 = 0xFFFE - 2 * kernels::kDiagonal * kMaxCost16;

/// The sides of a tile, in the order of `Direction`: east, south, west, north.
template <class T>
struct Rim {
  Row<T> side[4];

  /// The side whose distances are the lowest on the whole.
  [[nodiscard]] HWY_INLINE int lowest_side() const {
    std::uint64_t least = UINT64_MAX;
    for (int which = 0; which < 4; ++which) {
      std::uint64_t sum = 0;
      for (int i = 0; i < kRow; ++i) sum += lanes(side[which])[i];
      least = std::min(least, 4 * sum + which);
    }
    return static_cast<int>(least % 4);
  }
};

class TileSearch {
 public:
  TileSearch(const Search& search, TileQueue& queue)
      : search_(search), costs_(search.field.costs), distances_(search.field.distances), queue_(queue) {}

  bool run() {
    limit_ = search_.limit;
    if (search_.target) open_bound_ = OpenBound(search_.field, search_.target->cell, search_.target->least_cost);
    if (!search_.resumes) seed();
    for (std::size_t visits = 0; visits < search_.max_visits;) {
      const auto visit = queue_.pop();
      if (!visit) return true;
      if (search_.target) limit_ = kernels::min(limit_, distances_[search_.target->cell]);
      if (settled_ < search_.field.until.size()) note_settled(visit->low);
      // A tie is still visited: it may hold the path that the order of directions prefers.
      if (visit->bound > limit_) continue;
      queue_.mark_written(visit->tile);
      ++visits;
      solve_tile(*visit);
      if (!search_.field.links.by_end.empty()) offer(arcs_into(search_.field.links.by_end, visit->tile));
    }
    return false;
  }

 private:
  HWY_INLINE void solve_tile(const TileQueue::Visit& visit) {
    if (visit.rim_only && visit_corridors(visit.tile, visit.low)) return;
    // A* usually continues with a tile that this visit wakes, so the queue's top would be a poor guess.
    search_.target ? prefetch_landmarks(visit.tile) : prefetch(queue_.likely_next());
    // A wedge whose straight side has improved also reads its diagonal side, which may be lower by the greatest slant.
    const Distance slant = search_.field.any_angle ? 2 * kernels::kMaxSlant * kMaxCost16 : 0;
    if (!visit_16_bit(visit.tile, visit.low - kernels::min(visit.low, slant))) visit_32_bit(visit.tile);
  }

  void seed() {
    queue_.reset(costs_.size);
    if (search_.field.seeded) wake_uneven_tiles();
    if (search_.unsettled) wake_unsettled_tiles(*search_.unsettled);
    for (const Goal& goal : search_.field.goals) {
      if (kernels::seeds(search_.field, goal)) lower(goal.cell, goal.start);
    }
    if (search_.field.seeded || search_.unsettled) offer(search_.field.links.by_end);
  }

  void lower(Cell at, Distance distance) {
    if (distance >= distances_[at]) return;
    queue_.tiles().for_each_holder(at, [&](Cell tile) { queue_.wake_inside(tile, distance); });
    distances_[at] = distance;
  }

  HWY_NOINLINE void offer(std::span<const kernels::Arc> arcs) {
    for (const kernels::Arc& arc : arcs) lower(arc.from, kernels::offer_of(search_.field, arc, distances_[arc.to]));
  }

  /// No distance up to `lowest` can fall any more. Once that holds for all cells of `until`, they set the limit.
  HWY_NOINLINE void note_settled(Distance lowest) {
    const std::span<const Cell> until = search_.field.until;
    for (; settled_ < until.size() && distances_[until[settled_]] <= lowest; ++settled_) {
      furthest_settled_ = kernels::max(furthest_settled_, distances_[until[settled_]]);
    }
    if (settled_ == until.size()) limit_ = kernels::limit_after(search_.field, furthest_settled_);
  }

  void wake_unsettled_tiles(std::span<const Cell> tiles) {
    for (const Cell tile : tiles) {
      auto lowest = Row<Distance>::splat(kNoDistance);
      for (int y = 0; y < kRow; ++y)
        lowest = lane_min(lowest, Row<Distance>::load(&distances_[Tiles::corner(tile) + Cell{0, y}]));
      if (const Distance low = reduce_min(lowest); low != kNoDistance) queue_.wake_inside(tile, low);
    }
  }

  /// A tile whose open cells all hold one distance has nothing to solve.
  void wake_uneven_tiles() {
    const auto walls = Row<Distance>::splat(kWall);
    const auto all_bits = Row<Distance>::splat(kNoDistance);
    for (int index = 0; index < queue_.tiles().count(); ++index) {
      const Cell tile = kernels::cell_at(queue_.tiles().tiles, index);
      auto lowest = all_bits;
      auto highest = all_bits;  // Complemented, so that its minimum gives the highest distance, and walls are ignored.
      for (int y = 0; y < kRow; ++y) {
        const Cell first = Tiles::corner(tile) + Cell{0, y};
        const auto row = Row<Distance>::load(&distances_[first]);
        lowest = lane_min(lowest, row);
        highest = lane_min(highest, (all_bits - row) | equal(Row<Distance>::widen(&costs_[first]), walls));
      }
      const Distance low = reduce_min(lowest);
      if (low < ~reduce_min(highest)) queue_.wake_inside(tile, low);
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

  /// Returns whether any distance fell.
  template <class T>
  HWY_INLINE bool settle(Cell at, Tile<T>& tile, const Rim<T>& rim, const Row<U16>& max_cost) const {
    if (HWY_LIKELY(!search_.field.any_angle)) return tile.solve(search_.field.diagonals);
    return solve_any_angle(tile, Tiles::corner(at), rim.lowest_side(), roots_for(max_cost));
  }

  /// Returns whether it solved the tile.
  HWY_NOINLINE bool visit_corridors(Cell at, Distance low) {
    const Cost* costs = &costs_[Tiles::corner(at)];
    if (!only_corridors(costs, costs_.pitch)) return false;
    CorridorFill::Lists lists;
    CorridorFill fill(costs, &distances_[Tiles::corner(at)], costs_.pitch, lists);
    const bool solved = fill.run(low);
    for (unsigned sides = fill.collect_rim(); sides != 0; sides &= sides - 1) {
      const int side = kernels::countr_zero(sides);
      wake_across_side(at, side, lists.improved[side], 0);
    }
    return solved;
  }

  /// Returns false, having changed nothing, if the tile does not fit 16 bits. Distances below `base` are read as
  /// `base`. That is safe: they have not changed since the last visit, so their neighbours were already relaxed from
  /// them.
  HWY_NOINLINE bool visit_16_bit(Cell at, Distance base) {
    if (base > kMaxDistance - kInfinity<U16>) return false;
    const int pitch = costs_.pitch;
    const Cost* costs = &costs_[Tiles::corner(at)];
    Distance* distances = &distances_[Tiles::corner(at)];
    const auto bases = Row<Distance>::splat(base);
    const auto infinity = Row<Distance>::splat(kInfinity<U16>);

    Tile<U16> tile;
    auto max_cost = Row<U16>::splat(0);
    auto furthest = Row<std::int32_t>::splat(0);  // Read as signed, `kNoDistance` is -1.
    WARFIELD_ROLLED for (int y = 0; y < kRow; ++y) {
      tile.costs[y] = Row<U16>::load(costs + y * pitch);
      max_cost = lane_max(max_cost, tile.costs[y]);
      const auto row = Row<Distance>::load(distances + y * pitch);
      furthest = lane_max(furthest, bit_cast<std::int32_t>(row));
      tile.rows[y] = narrow(lane_min(lane_max(row, bases) - bases, infinity));
    }
    if (!all_at_most(max_cost, kMaxCost16) ||
        !all_at_most(furthest, static_cast<std::int32_t>(base + kMaxDistance16))) {
      return false;
    }

    Rim<U16> before;
    read_rim(tile, before);
    if (!settle(at, tile, before, max_cost)) return true;

    auto highest = Row<U16>::splat(0);  // Adding one wraps `kInfinity` to 0, so that it is ignored.
    WARFIELD_UNROLL for (const Row<U16>& row : tile.rows) highest = lane_max(highest, row + Row<U16>::splat(1));
    if (!all_at_most(highest, kMaxDistance16)) return false;

    WARFIELD_ROLLED for (int y = 0; y < kRow; ++y) {
      const auto row = Row<Distance>::widen(lanes(tile.rows[y]));
      lane_min(Row<Distance>::load(distances + y * pitch), (row + bases) | equal(row, infinity))
          .store(distances + y * pitch);
    }
    wake_neighbours(at, tile, before, base);
    return true;
  }

  HWY_NOINLINE void visit_32_bit(Cell at) {
    const Cell corner = Tiles::corner(at);
    Tile<Distance> tile;
    for (int y = 0; y < kRow; ++y) {
      tile.costs[y] = Row<Distance>::widen(&costs_[corner + Cell{0, y}]);
      tile.rows[y] = Row<Distance>::load(&distances_[corner + Cell{0, y}]);
    }
    Rim<Distance> before;
    read_rim(tile, before);
    if (!settle(at, tile, before, Row<U16>::splat(kMaxCost))) return;

    const auto forget_too_far = [](Row<Distance>& row) HWY_ATTR {
      const auto top_bit = Row<Distance>::splat(kMaxDistance + 1);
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
    WARFIELD_UNROLL for (int side = 0; side < 4; ++side) {
      if (all_equal(tile.side(side), before.side[side])) continue;
      wake_across_side(at, side, tile.side(side) | equal(tile.side(side), before.side[side]), base);
    }
  }

  /// Wakes the tiles that share cells with this side. `improved` holds the side's new distances above `base`, and all
  /// ones where a distance has not improved.
  template <class T>
  HWY_INLINE void wake_across_side(Cell at, int side, const Row<T>& improved, Distance base) {
    const Cell toward = step_of(static_cast<Direction>(2 * side));
    const Distance low = base + reduce_min(improved);
    Row<Distance> bounds;
    if (search_.target) {
      const auto wide = Row<Distance>::widen(lanes(improved));
      bounds =
          (wide + Row<Distance>::splat(base) + heuristic(at, side)) | equal(wide, Row<Distance>::splat(kInfinity<T>));
    }
    wake(at + toward, low, search_.target ? reduce_min(bounds) : low);
    if (toward.y == 0) return;
    WARFIELD_UNROLL for (const int x : {0, kRow - 1}) {
      if (lanes(improved)[x] == kInfinity<T>) continue;
      const Distance distance = base + lanes(improved)[x];
      wake(at + Cell{x == 0 ? -1 : 1, toward.y}, distance, search_.target ? lanes(bounds)[x] : distance);
    }
  }

  /// The open bound for cells that lie these many columns and rows away.
  [[nodiscard]] HWY_INLINE Row<std::int32_t> open_cost(const Row<std::int32_t>& along, int across) const {
    using Signed = Row<std::int32_t>;
    return lane_max(along, Signed::splat(across)) * Signed::splat(open_bound_.longer()) +
           lane_min(along, Signed::splat(across)) * Signed::splat(open_bound_.shorter());
  }

  /// The lesser of `bound` and the open bounds from the shortcuts' exits, for the side that starts at `first`.
  [[nodiscard]] HWY_NOINLINE Row<Distance> through_shortcuts(Row<Distance> bound, Cell first, bool vertical) const {
    using Signed = Row<std::int32_t>;
    const Signed places = Signed::iota(vertical ? first.y : first.x);
    for (const OpenBound::Origin& exit : open_bound_.exits()) {
      const Signed before = Signed::splat(vertical ? exit.cells.first.y : exit.cells.first.x) - places;
      const Signed after = places - Signed::splat(vertical ? exit.cells.last.y : exit.cells.last.x);
      const Cell gap = exit.cells.gap_to({first, first});
      const Signed onward = open_cost(lane_max(lane_max(before, after), Signed::splat(0)), vertical ? gap.x : gap.y);
      bound = lane_min(bound, bit_cast<Distance>(onward) + Row<Distance>::splat(exit.cost));
    }
    return bound;
  }

  /// For each cell along a side of a tile, a lower bound on the cost to the target: the larger of the open and the
  /// landmark bounds. None exceeds `kMaxDistance`.
  [[nodiscard]] HWY_INLINE Row<Distance> heuristic(Cell tile, int side) const {
    using Signed = Row<std::int32_t>;
    const Destination& target = *search_.target;
    const Cell first = Tiles::corner(tile + Cell{side == 0 ? 1 : 0, side == 1 ? 1 : 0});
    const Cell offset = first - target.cell;
    Signed best = open_cost(abs(Signed::iota(side % 2 == 0 ? offset.y : offset.x)),
                            kernels::abs(side % 2 == 0 ? offset.x : offset.y));
    if (HWY_UNLIKELY(!open_bound_.exits().empty())) {
      best = bit_cast<std::int32_t>(through_shortcuts(bit_cast<Distance>(best), first, side % 2 == 0));
    }
    const ActiveLandmarks& active = target.active_landmarks;
    for (int i = 0; i < active.count; ++i) {
      const Signed there = Signed::load(active.table.of(tile, side)[active.landmark[i]].data());
      best = lane_max(best, abs(there - Signed::splat(active.at_target[i])));
    }
    return bit_cast<Distance>(best);
  }

  HWY_INLINE void prefetch_landmarks(Cell tile) const {
    const ActiveLandmarks& active = search_.target->active_landmarks;
    for (int i = 0; i < active.count; ++i) {
      WARFIELD_UNROLL for (int side = 0; side < 4; ++side) {
        __builtin_prefetch(active.table.of(tile, side) + active.landmark[i]);
      }
    }
  }

  HWY_INLINE void wake(Cell tile, Distance low, Distance bound) {
    if (bound > limit_ || !queue_.tiles().tiles.contains(tile)) return;
    // Among tiles with the same bound, the one nearer the goal goes first, since it may still improve the others.
    queue_.wake(tile, low, bound, bound - ((bound - low) >> 10));
  }

  const Search& search_;
  View<const Cost> costs_;
  View<Distance> distances_;
  TileQueue& queue_;
  Distance limit_ = kMaxDistance;
  OpenBound open_bound_;
  std::size_t settled_ = 0;  ///< How many of the field's `until` are known to be exact.
  Distance furthest_settled_ = 0;
};

}  // namespace

bool solve_by_tiles(const Search& search, TileQueue& queue) { return TileSearch(search, queue).run(); }

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wf::cpu {

HWY_EXPORT(solve_by_tiles);

Solver::Solver(const Simd& simd) : solve_(simd.pick(HWY_DISPATCH_TABLE(solve_by_tiles))) {}

void Solver::erase(kernels::View<Distance> distances) const {
  for (const Cell tile : queue_.written()) {
    for (int y = 0; y < Tiles::kSide; ++y) {
      std::memset(&distances[Tiles::corner(tile) + Cell{0, y}], 0xFF, Tiles::kSide * sizeof(Distance));
    }
  }
}

void Solver::trim(const kernels::Field& field) const {
  Distance furthest = 0;
  for (const Cell cell : field.until) furthest = std::max(furthest, field.distances[cell]);
  const Distance limit = kernels::limit_after(field, furthest);
  for (const Cell tile : queue_.written()) {
    for (int y = 0; y < Tiles::kSide; ++y) {
      for (Distance& distance : std::span(&field.distances[Tiles::corner(tile) + Cell{0, y}], Tiles::kSide)) {
        distance = distance > limit ? kNoDistance : distance;
      }
    }
  }
}

}  // namespace wf::cpu
#endif
