// The numbers and plain records that every part of warfield shares. docs/numbers.md has the arithmetic.
#pragma once

#include <cstddef>
#include <cstdint>

#include "warfield/export.h"

namespace wf {

using Cost = std::uint16_t;       ///< The price of crossing a cell: 0 is a wall, 1 open ground, 65535 the highest.
using Distance = std::uint32_t;   ///< Summed step costs; one cell of open ground is `kCellDistance`.
using Direction = std::uint8_t;   ///< 0 to 7 clockwise from east, `kArrived`, `kTakeLink` or `kNoDirection`.
using Influence = std::int32_t;   ///< A cell of an influence or potential layer.
using Surface = std::uint8_t;     ///< A kind of ground, such as water or one team's gate. You choose the numbers.
using LinkId = std::uint32_t;     ///< Counts up from 1 with each link of a terrain.
using Elevation = std::uint16_t;  ///< The height of the ground, in a unit of your choice.

inline constexpr Cost kWall = 0;
inline constexpr Cost kOpenGround = 1;
inline constexpr Cost kMaxCost = 65535;
inline constexpr Elevation kMaxElevation = 65535;

inline constexpr Distance kCellDistance = 140;        ///< Divide a distance by this to get cells of open ground.
inline constexpr Distance kMaxDistance = 0x7FFFFFFF;  ///< A cell further away than this is "too far".
inline constexpr Distance kNoDistance = 0xFFFFFFFF;   ///< A wall, a cell out of reach, or one too far.

inline constexpr Direction kArrived = 8;        ///< On a goal, unless going to another goal is cheaper.
inline constexpr Direction kTakeLink = 9;       ///< The way on is a link that starts on this cell.
inline constexpr Direction kNoDirection = 255;  ///< Wherever the distance is `kNoDistance`.

inline constexpr int kMaxSide = 16384;                ///< Cells along either side of a map.
inline constexpr std::size_t kMaxCount = 16'000'000;  ///< Units in a battle; sources or goals in a call.
inline constexpr int kMaxFactions = 8;
inline constexpr int kMaxStrength = 16383;
inline constexpr int kMaxReach = 255;
inline constexpr int kMaxLandmarks = 64;
inline constexpr int kMaxUnitSize = 16;    ///< Cells along the side of a unit's square.
inline constexpr int kMaxFootprint = 255;  ///< Cells along either side of a building.
inline constexpr int kMaxWallRange = 8;
inline constexpr LinkId kNoLink = 0;

/// A place on the map, counted from the top left; x is the column.
struct Cell {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
};

/// A position, a velocity or a heading, in cells. Cell (x, y) covers the positions from (x, y) up to (x + 1, y + 1).
struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
};

/// The extent of a map, in cells.
struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] constexpr std::size_t cells() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }
  [[nodiscard]] constexpr bool contains(Cell at) const {
    return at.x >= 0 && at.y >= 0 && at.x < width && at.y < height;
  }
  friend constexpr bool operator==(Size, Size) = default;
};

/// A rectangle of cells.
struct Area {
  Cell corner;  ///< Its top left cell.
  Size size;

  [[nodiscard]] constexpr bool contains(Cell at) const { return size.contains(at - corner); }
  friend constexpr bool operator==(Area, Area) = default;
};

/// The step that a direction names: {1, 0} for east, {1, 1} for south-east, and {0, 0} from `kArrived` up.
constexpr Cell step_of(Direction direction) {
  if (direction >= kArrived) return {};
  // Each table holds the step plus one, one hexadecimal digit per direction, with east lowest.
  const int shift = 4 * direction;
  return {((0x21000122 >> shift) & 3) - 1, ((0x00012221 >> shift) & 3) - 1};
}

/// Whether a cell blocks sight.
enum class Opacity : std::uint8_t {
  clear,    ///< Never, even as a wall: water, a chasm, a fence.
  opaque,   ///< Always, even as open ground: a wood, smoke.
  if_wall,  ///< While its cost is `kWall`. Every cell starts so.
};

/// How the distance from a source is measured.
enum class Spread : std::uint8_t {
  walk,    ///< Walking distance around walls, ignoring costs. A source in a wall treats its cell as open.
  disc,    ///< Euclidean distance, through walls.
  square,  ///< Chebyshev distance, through walls.
  sight,   ///< Euclidean distance, to the cells that the source sees, walls included. See `Terrain::sees`.
};

/// Names a curve from `SourceLayer::add_falloff`.
enum class FalloffId : std::uint8_t {
  linear = 0,  ///< Full strength out to `hold`, then a straight line to 0 at `reach`.
};

/// Something that spreads influence: a unit, a turret, a prize.
struct Source {
  Cell cell;
  int strength = 0;                       ///< The influence on its own cell; -16383 to 16383.
  int reach = 0;                          ///< Where the influence ends, in cells; 0 to 255.
  int hold = 0;                           ///< How far it keeps its full strength, in cells; 0 to `reach`.
  Spread spread = Spread::walk;           ///< How those cells are counted.
  FalloffId falloff = FalloffId::linear;  ///< Any other curve takes the place of `hold`, and ends at `reach`.

  friend constexpr bool operator==(const Source&, const Source&) = default;
};

/// A source that covers a rectangle, such as a tower. Its distances count from the nearest cell of that footprint, and
/// a `walk` treats the footprint as open.
struct AreaSource {
  Source source;         ///< Its cell is the footprint's top left one.
  Size footprint{1, 1};  ///< 1 to 255 cells each way, and wholly on the map.

  friend constexpr bool operator==(const AreaSource&, const AreaSource&) = default;
};

/// A link as a unit takes it.
struct Crossing {
  LinkId link = kNoLink;
  Cell from{};
  Cell to{};

  friend constexpr bool operator==(const Crossing&, const Crossing&) = default;
};

/// Where a field leads.
struct Goal {
  Cell cell;
  Distance start = 0;  ///< The goal's initial distance, a handicap against the others; 0 to `kMaxDistance`.
};

}  // namespace wf
