// A scalar solver for tiles whose corridors are all one cell wide, as in a maze. Such a tile is entered many times,
// each time for a few cells, and a vector sweep gets only one bend further. So unless the tile holds a goal, it is
// flood-filled cell by cell from its rim. No diagonal step is possible in it.
#if defined(WARFIELD_CORRIDORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_CORRIDORS_INL
#undef WARFIELD_CORRIDORS_INL
#else
#define WARFIELD_CORRIDORS_INL
#endif

#include <array>
#include <span>

#include "kernels/cpu/row-inl.hpp"
#include "kernels/rules/step.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

/// Whether the tile has no 2 x 2 block of open cells.
HWY_INLINE bool only_corridors(const Cost* costs, int pitch) {
  for (int y = 0; y < kRow - 1; ++y, costs += pitch) {
    const auto blocked =
        equal(lane_min(Row<Cost>::load(costs), Row<Cost>::load(costs + pitch)), Row<Cost>::splat(kWall));
    if (!all_equal(blocked | min_of_neighbours(blocked), Row<Cost>::splat(kMaxCost))) return false;
  }
  return true;
}

/// A cell of the tile is numbered 16y + x. A set of sides is a bit mask, in the order of `Tile::side`.
class CorridorFill {
  static constexpr int kLast = kRow - 1;
  static constexpr int kMaxSteps = 2 * kRow * kRow;

 public:
  /// The lists are a separate object, so that stores to them cannot alias the counters, which then stay in registers.
  struct Lists {
    Row<Distance> improved[4];  ///< By side: the improved distances, and all ones elsewhere.
    std::uint8_t forks[kMaxSteps + 5 * kRow];
    std::uint8_t on_rim[kMaxSteps + kRow];
  };

  CorridorFill(const Cost* costs, int cost_pitch, Distance* distances, int pitch, Lists& lists)
      : costs_(costs), distances_(distances), cost_pitch_(cost_pitch), pitch_(pitch), lists_(lists) {}

  /// Fills from the rim cells whose distance is at least `low`. Returns false if it gave up after `kMaxSteps`, which
  /// can happen in a tile with many loops.
  HWY_INLINE bool run(Distance low) {
    WARFIELD_UNROLL for (int i = 0; i < kLast; ++i) {
      start(i, 0, low);
      start(kLast, i, low);
      start(i + 1, kLast, low);
      start(0, i + 1, low);
    }
    for (int head = 0; head < forks_ && steps_ < kMaxSteps; ++head) follow(lists_.forks[head]);
    return steps_ < kMaxSteps;
  }

  /// Fills `Lists::improved`, and returns the sides on which any distance improved.
  HWY_INLINE unsigned collect_rim() {
    unsigned sides = 0;
    WARFIELD_UNROLL for (Row<Distance>& side : lists_.improved) side = Row<Distance>::splat(kNoDistance);
    for (const int cell : std::span(lists_.on_rim, rim_count_)) {
      sides |= kSidesOf[cell];
      WARFIELD_UNROLL for (int side = 0; side < 4; ++side) {
        const Distance elsewhere = (kSidesOf[cell] >> side & 1U) - 1;
        lanes(lists_.improved[side])[side % 2 == 0 ? cell / kRow : cell % kRow] &=
            distances_[index_of(cell)] | elsewhere;
      }
    }
    return sides;
  }

 private:
  static constexpr auto kSidesOf = [] {
    std::array<std::uint8_t, kRow * kRow> table{};
    for (int cell = 0; cell < kRow * kRow; ++cell) {
      const int x = cell % kRow;
      const int y = cell / kRow;
      table[cell] = (x == kLast ? 1 : 0) | (y == kLast ? 2 : 0) | (x == 0 ? 4 : 0) | (y == 0 ? 8 : 0);
    }
    return table;
  }();

  [[nodiscard]] int index_of(int cell) const { return cell / kRow * pitch_ + cell % kRow; }

  HWY_INLINE void start(int x, int y, Distance low) {
    lists_.forks[forks_] = static_cast<std::uint8_t>(y * kRow + x);
    forks_ += distances_[y * pitch_ + x] - low < kNoDistance - low ? 1 : 0;
  }

  /// Follows one corridor for as long as its distances improve, and queues the corridors that branch off it.
  HWY_INLINE void follow(int cell) {
    const int index_steps[4] = {1, pitch_, -1, -pitch_};
    const int cost_steps[4] = {1, cost_pitch_, -1, -cost_pitch_};
    static constexpr int kCellSteps[4] = {1, kRow, -1, -kRow};
    int from = index_of(cell);
    const Cost* cost = costs_ + cell / kRow * cost_pitch_ + cell % kRow;
    Distance here = distances_[from];
    for (unsigned back = 0; steps_ < kMaxSteps;) {
      unsigned exits = 0;
      WARFIELD_UNROLL for (int side = 0; side < 4; ++side) {
        exits |= static_cast<unsigned>(cost[cost_steps[side]] != kWall) << side;
      }
      for (exits &= ~(back | kSidesOf[cell]);; exits &= exits - 1) {
        if (exits == 0) return;
        const int side = kernels::countr_zero(exits);
        const int to = from + index_steps[side];
        const Distance there = here + (*cost + cost[cost_steps[side]]) * kernels::kStraight;
        if (there >= distances_[to] || there > kMaxDistance) continue;
        const int next = cell + kCellSteps[side];
        distances_[to] = there;
        ++steps_;
        lists_.on_rim[rim_count_] = lists_.forks[forks_] = static_cast<std::uint8_t>(next);
        rim_count_ += kSidesOf[next] != 0 ? 1 : 0;
        if ((exits & (exits - 1)) != 0) {
          ++forks_;
          continue;
        }
        cell = next;
        from = to;
        cost += cost_steps[side];
        here = there;
        back = 1U << (side ^ 2);
        break;
      }
    }
  }

  const Cost* costs_;
  Distance* distances_;
  int cost_pitch_;
  int pitch_;
  Lists& lists_;
  int steps_ = 0;
  int forks_ = 0;
  int rim_count_ = 0;
};

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
