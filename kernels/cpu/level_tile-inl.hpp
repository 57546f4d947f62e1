// A level tile has no wall, and one cost. A shortest walk in it mixes one straight step with one diagonal step, so its
// distances need no iteration.
#if defined(WARFIELD_LEVEL_TILE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_LEVEL_TILE_INL
#undef WARFIELD_LEVEL_TILE_INL
#else
#define WARFIELD_LEVEL_TILE_INL
#endif

#include "kernels/cpu/tile-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

/// The costs of the steps in a level tile. Without diagonals, two straight steps stand for one.
struct LevelSteps {
  LevelSteps(Cost cost, bool diagonals)
      : straight(static_cast<std::uint16_t>(2 * cost * kernels::kStraight)),
        diagonal(static_cast<std::uint16_t>(diagonals ? 2 * cost * kernels::kDiagonal : 2 * straight)) {}

  std::uint16_t straight;
  std::uint16_t diagonal;
};

inline HWY_NOINLINE void level_pass(Row<std::uint16_t>* rows, LevelSteps steps) {
  using Line = Row<std::uint16_t>;
  const Line straight = Line::splat(steps.straight);
  const Line diagonal = Line::splat(steps.diagonal);
  const auto relax_level = [&](const Line& from, Line& line) HWY_ATTR {
    return line = lane_min(lane_min(line, add_step(from, straight)), add_step(min_of_neighbours(from), diagonal));
  };
  Line down = rows[0];
  Line up = rows[kRow - 1];
  WARFIELD_UNROLL for (int y = 1; y < kRow; ++y) {
    down = relax_level(down, rows[y]);
    up = relax_level(up, rows[kRow - 1 - y]);
  }
}

/// Like `Tile::solve`. One pass finds the steep walks, and one the shallow.
HWY_INLINE void solve_level_tile(Tile<std::uint16_t>& tile, LevelSteps steps) {
  level_pass(tile.rows, steps);
  transpose(tile.rows, tile.columns);
  level_pass(tile.columns, steps);
  transpose(tile.columns, tile.rows);
}

/// Finds the distances on the rim of a level tile from those on its sides, and none inside it.
///
/// From place i of a side, place k of the opposite side is 15 straight steps and |i - k| turns away, where a turn makes
/// a straight step diagonal. Place k of the side that meets it at place 0 is k straight steps and i turns away if
/// i <= k. A greater i is no better than i = k, since the side's own distances are relaxed along it. So each side is a
/// running minimum.
class LevelCrossing {
 public:
  /// Up to this cost, a distance that is too far above the least of the rim for 16 bits cannot matter.
  static constexpr Cost kMaxCost = 16;

  using Line = Row<std::uint16_t>;

  HWY_INLINE explicit LevelCrossing(LevelSteps steps)
      : straights_(Line::iota(0) * Line::splat(steps.straight)),
        turns_(Line::iota(0) * Line::splat(steps.diagonal - steps.straight)),
        turns_back_(reversed(turns_)),
        across_(Line::splat((kRow - 1) * steps.straight)) {
    WARFIELD_UNROLL for (Line& line : sides_) line = Line::splat(kInfinity<std::uint16_t>);
  }

  /// Sides are in the order of `Direction`, and run from the top or the left.
  HWY_INLINE void enter(int side, const Line& distances) {
    const Line backward = reversed(distances);
    lower(side ^ 2, add_step(lane_min(slanted(distances), reversed(slanted(backward))), across_));
    const auto beside = [&](const Line& from) HWY_ATTR {
      const Line away = add_step(running_min(add_step(from, turns_)), straights_);
      return side < 2 ? reversed(away) : away;
    };
    lower(3 - side % 2, beside(distances));
    lower(1 - side % 2, beside(backward));
  }

  [[nodiscard]] HWY_INLINE const Line& side(int which) const { return sides_[which]; }

 private:
  /// At each place k, the least over i <= k of the distance at i plus k - i turns.
  [[nodiscard]] HWY_INLINE Line slanted(const Line& from) const {
    return running_min(add_step(from, turns_back_)) - turns_back_;
  }
  HWY_INLINE void lower(int which, const Line& distances) { sides_[which] = lane_min(sides_[which], distances); }

  Line straights_;
  Line turns_;
  Line turns_back_;
  Line across_;
  Line sides_[4];
};

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
