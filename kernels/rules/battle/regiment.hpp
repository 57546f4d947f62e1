// A regiment as the rules see it. The host moves its frame, and each unit seeks its own station in that frame.
#pragma once

#include "kernels/rules/falloff.hpp"
#include "kernels/rules/fixed_point.hpp"
#include "kernels/rules/links.hpp"

namespace wf::kernels {

/// What a unit has besides its `UnitState`, in a battle with regiments. There, every unit is in one.
struct alignas(8) Station {
  static constexpr int kMostStuck = 64;
  static constexpr int kChargeRun = 4;

  std::uint16_t regiment = 0;
  /// In a formation, its offset from the middle: x is forwards and y to the right. Otherwise its post, on the map.
  std::int16_t x = 0;
  std::int16_t y = 0;
  std::uint8_t run = 0;    ///< Steps since it last stood, up to `kChargeRun`.
  std::uint8_t stuck = 0;  ///< Rises with each tick in which it fights or cannot move on, and halves with each step.

  WARFIELD_RULE Cell place() const { return {x, y}; }
  WARFIELD_RULE void set_place(Cell place) {
    x = static_cast<std::int16_t>(place.x);
    y = static_cast<std::int16_t>(place.y);
  }
};

/// A cell of the map in one word.
WARFIELD_RULE std::uint32_t pack_cell(Cell at) { return static_cast<std::uint32_t>(at.y << 16 | at.x); }
WARFIELD_RULE Cell unpack_cell(std::uint32_t word) {
  return {static_cast<int>(word & 0xFFFF), static_cast<int>(word >> 16)};
}

/// How far an offset goes along a unit vector, in 1 / `kUnitLength` of a cell.
WARFIELD_RULE int along(Cell offset, Fixed2 unit) { return offset.x * unit.x + offset.y * unit.y; }

/// Where a formation stands and faces. It turns offsets by three shears, so no two stations ever share a cell.
struct Frame {
  Cell middle;
  Fixed2 facing{kUnitLength, 0};
  Cell axis{1, 0};  ///< The straight step that is nearest to `facing`.
  int sine = 0;     ///< Of the rest of the angle.
  int half_tangent = 0;

  static Frame of(Cell middle, Fixed2 facing) {
    const Cell axis = abs(facing.x) >= abs(facing.y) ? Cell{facing.x < 0 ? -1 : 1, 0} : Cell{0, facing.y < 0 ? -1 : 1};
    const int sine = along({-axis.y, axis.x}, facing);
    return {middle, facing, axis, sine, sine * kUnitLength / (kUnitLength + along(axis, facing))};
  }

  WARFIELD_RULE Cell cell_of(Cell offset) const {
    offset.x -= sheared(offset.y, half_tangent);
    offset.y += sheared(offset.x, sine);
    offset.x -= sheared(offset.y, half_tangent);
    return middle + Cell{offset.x * axis.x - offset.y * axis.y, offset.x * axis.y + offset.y * axis.x};
  }

  WARFIELD_RULE Cell offset_of(Cell at) const {
    const Cell away = at - middle;
    Cell offset{away.x * axis.x + away.y * axis.y, away.y * axis.x - away.x * axis.y};
    offset.x += sheared(offset.y, half_tangent);
    offset.y -= sheared(offset.x, sine);
    offset.x += sheared(offset.y, half_tangent);
    return offset;
  }

 private:
  /// Halves are rounded away from 0, so that mirrored formations stay mirrored.
  WARFIELD_RULE static int sheared(int length, int slope) {
    const int product = length * slope;
    return (product + (product < 0 ? -kUnitLength : kUnitLength) / 2) / kUnitLength;
  }
};

/// The walking distances to a cell just ahead of a regiment, within a window round it. Units follow them where walls
/// keep them from their stations.
struct Guide {
  View<Distance> distances{};  ///< Without data if no wall is near. Its cell (0, 0) is `corner` on the map.
  Cell corner{};
  Cell goal{};
  Distance front = 0;  ///< The distance of the front rank, which nobody passes.
  Distance rear = 0;   ///< A little more than that of the rear rank. Whoever is within it has kept up.
  Links links{};       ///< In the window's cells.

  WARFIELD_RULE explicit operator bool() const { return distances.data != nullptr; }
  WARFIELD_RULE Distance at(Cell cell) const {
    return distances.size.contains(cell - corner) ? distances[cell - corner] : kNoDistance;
  }
  /// Whether the way from a cell to the goal is nearly straight. A station for which it is not lies behind a wall.
  WARFIELD_RULE bool is_direct(Cell cell) const {
    const auto straight = static_cast<Distance>(2 * walk_length(cell - goal));
    return at(cell) <= straight + straight / 8 + 4 * kCellDistance;
  }
};

enum class Conduct : std::uint8_t { scattered, formed, routing };

struct RegimentView {
  Frame frame{};  ///< While it routs, `facing` is the way to run.
  Guide guide{};
  Cell shooter{};        ///< Where an enemy stands whose fire is to be answered,
  int answer_range = 0;  ///< by the units within this many cells of it, unless that is 0.
  int leash = 0;         ///< How far a unit may go from its station to get at an enemy.
  Conduct conduct = Conduct::scattered;
  bool fights = true;         ///< Whether its units stop for enemies in range.
  bool gives_ground = false;  ///< Whether they strike as they step, since it is giving ground.
  bool all_round = false;     ///< It has no flank or rear.
  bool in_order = false;      ///< It is formed, and most of its units are on their stations. Otherwise it is a crowd.
  bool strays_march = false;  ///< Units that have no way back to it follow their faction's flow field.
};

/// What has happened to a regiment in a tick.
struct RegimentTally {
  std::int32_t fallen = 0;
  std::int32_t kills = 0;
  std::int32_t blows = 0;        ///< Dealt or taken hand to hand.
  std::int32_t flank_blows = 0;  ///< Taken. One from the rear counts twice.
  /// Of the enemies that shot at a unit from beyond its range, the nearest: see `shot_from`. It is 0 if none did.
  std::uint64_t shooter = 0;

  static constexpr int kLongestShot = 64;
  WARFIELD_RULE static std::uint64_t shot_from(Cell cell, int distance, std::uint64_t tie_break) {
    return static_cast<std::uint64_t>(kLongestShot + 1 - distance) << 56 | tie_break >> 40 << 32 | pack_cell(cell);
  }
  [[nodiscard]] Cell shooter_cell() const { return unpack_cell(static_cast<std::uint32_t>(shooter)); }
  [[nodiscard]] int shooter_distance() const { return kLongestShot + 1 - static_cast<int>(shooter >> 56); }
};

}  // namespace wf::kernels
