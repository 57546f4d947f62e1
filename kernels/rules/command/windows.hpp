// The windows round some units, and a faction's overview. A few windows are painted one by one. Those of an army
// overlap many times over, so the tiles under them are painted once, on a canvas, and each window is copied from there.
#pragma once

#include "kernels/rules/command/painter.hpp"
#include "warfield/sampling.hpp"

namespace wf::kernels {

/// The rows of a call for windows.
struct WindowRows {
  const UnitState* units;
  const std::uint32_t* slots;
  int radius;
  int channels;
  std::uint8_t* out;

  WARFIELD_RULE int side() const { return 2 * radius + 1; }
  WARFIELD_RULE std::uint32_t line_bytes() const { return side() * channels; }
  WARFIELD_RULE std::uint32_t bytes() const { return line_bytes() * side(); }
  WARFIELD_RULE std::uint8_t* out_of(std::uint32_t row) const { return out + std::size_t{row} * bytes(); }
  WARFIELD_RULE Window round(const UnitState& unit) const {
    return {unit.cell() - Cell{radius, radius}, unit.cell() + Cell{radius, radius}};
  }
};

struct PaintWindows {
  Scene scene;
  WindowRows rows;

  WARFIELD_RULE void operator()(std::uint32_t row) const {
    if (rows.slots[row] == kNoSlot) return void(std::memset(rows.out_of(row), 0, rows.bytes()));
    const UnitState& unit = rows.units[rows.slots[row]];
    Painter(scene, unit.faction, rows.round(unit), rows.out_of(row), rows.line_bytes()).paint();
  }
};

/// An area that may reach off the map, with a sheet for each of some factions, one below the other.
struct Canvas {
  static constexpr int kTile = 2 * OccupancyBits::kBlock;

  Cell corner;
  Size tiles;  ///< Of one sheet.
  int channels;
  int sheets = 0;
  std::uint32_t factions_by_sheet = 0;  ///< Four bits each, as is the next.
  std::uint32_t sheets_by_faction = 0;
  std::uint8_t* wanted = nullptr;  ///< By tile: 1 if it is to be painted. Null for all.
  std::uint8_t* bytes = nullptr;

  /// `factions` has a bit for each.
  static Canvas of(Area area, std::uint32_t factions, int channels) {
    Canvas canvas{area.corner, {divide_up(area.size.width, kTile), divide_up(area.size.height, kTile)}, channels};
    for (std::uint32_t faction = 0; faction < kMaxFactions; ++faction) {
      if ((factions >> faction & 1) == 0) continue;
      canvas.factions_by_sheet |= faction << 4 * canvas.sheets;
      canvas.sheets_by_faction |= static_cast<std::uint32_t>(canvas.sheets++) << 4 * faction;
    }
    return canvas;
  }
  [[nodiscard]] std::size_t all_tiles() const { return tiles.cells() * sheets; }
  [[nodiscard]] std::size_t all_bytes() const { return all_tiles() * kTile * kTile * channels; }

  WARFIELD_RULE std::size_t pitch() const { return static_cast<std::size_t>(tiles.width) * kTile * channels; }
  /// Where a cell of the map lies for a faction.
  WARFIELD_RULE Cell place_of(int faction, Cell at) const {
    return at - corner + Cell{0, static_cast<int>(sheets_by_faction >> 4 * faction & 15) * tiles.height * kTile};
  }
  WARFIELD_RULE std::uint8_t* bytes_at(Cell place) const {
    return bytes + place.y * pitch() + static_cast<std::size_t>(place.x) * channels;
  }
};

/// Marks the tiles under each window, and notes where on the canvas it starts.
struct PlaceWindows {
  WindowRows rows;
  Canvas canvas;
  const std::uint8_t** corners;  ///< Null for a unit that has fallen.

  WARFIELD_RULE void operator()(std::uint32_t row) const {
    corners[row] = nullptr;
    if (rows.slots[row] == kNoSlot) return;
    const UnitState& unit = rows.units[rows.slots[row]];
    const Cell first = canvas.place_of(unit.faction, rows.round(unit).first);
    corners[row] = canvas.bytes_at(first);
    const Cell last = first + Cell{rows.side() - 1, rows.side() - 1};
    // Steps of one tile from the first cell, and then the last cell, take the same branches for every window.
    for (int down = 0; down < rows.side() + Canvas::kTile; down += Canvas::kTile) {
      std::uint8_t* const marks = canvas.wanted + min(first.y + down, last.y) / Canvas::kTile * canvas.tiles.width;
      for (int across = 0; across < rows.side() + Canvas::kTile; across += Canvas::kTile) {
        atomic_store(marks[min(first.x + across, last.x) / Canvas::kTile], 1);
      }
    }
  }
};

struct PaintTiles {
  Scene scene;
  Canvas canvas;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    if (canvas.wanted != nullptr && canvas.wanted[index] == 0) return;
    const Cell tile = cell_at(canvas.tiles, index);
    const auto faction = static_cast<int>(canvas.factions_by_sheet >> 4 * (tile.y / canvas.tiles.height) & 15);
    const Cell place{tile.x * Canvas::kTile, tile.y * Canvas::kTile};
    const Area area{place - canvas.place_of(faction, {}), {Canvas::kTile, Canvas::kTile}};
    Painter(scene, faction, Window::of(area), canvas.bytes_at(place), canvas.pitch()).paint();
  }
};

/// An index is a byte of the windows, so that a warp's stores lie side by side. The CPU copies whole lines instead.
struct CopyWindows {
  const std::uint8_t* const* corners;
  std::size_t pitch;
  std::uint32_t line_bytes;
  std::uint32_t lines;
  std::uint8_t* out;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const std::uint32_t line = index / line_bytes;
    const std::uint8_t* const corner = corners[line / lines];
    out[index] = corner != nullptr ? corner[line % lines * pitch + index % line_bytes] : 0;
  }
};

/// An index is a channel of a block, from the row of blocks `first_row` on. The canvas holds those blocks.
struct SummarizeBlocks {
  Canvas canvas;
  SampleGrid grid;
  int first_row;
  int place_of_kind;
  int place_of_flow;
  std::uint8_t* out;  ///< For the first of them.

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const auto place = static_cast<int>(index % canvas.channels);
    const Cell block = cell_at(grid.blocks(), index / canvas.channels) + Cell{0, first_row};
    const auto byte_at = [&](Cell at) { return canvas.bytes_at(at - canvas.corner)[place]; };
    if (place == place_of_flow) {
      out[index] = byte_at(grid.cell_of(block));
      return;
    }
    const Area area{{block.x * grid.stride, block.y * grid.stride}, {grid.stride, grid.stride}};
    const Window cells = Window::of(area).grown(0, grid.area.size);
    int sum = 0;
    int greatest = 0;
    for (int y = cells.first.y; y <= cells.last.y; ++y) {
      for (int x = cells.first.x; x <= cells.last.x; ++x) {
        sum += byte_at({x, y});
        greatest = max<int>(greatest, byte_at({x, y}));
      }
    }
    const int mean = divide_up(sum, static_cast<int>(cells.size().cells()));
    out[index] = static_cast<std::uint8_t>(place == place_of_kind ? greatest : mean);
  }
};

}  // namespace wf::kernels
