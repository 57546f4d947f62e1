// A unit's surroundings as 256 bits, so that a search for the cells that it can get to takes a few shifts a step.
#pragma once

#include "kernels/rules/step.hpp"

namespace wf::kernels {

/// A set of the cells from 7 before to 8 after a centre, each way. Cells are named by their offset from the centre.
/// Each quarter has one byte per row. They are not an array, since indexing one would move it out of a GPU's registers.
struct CellMask {
  static constexpr int kCentre = 7;
  static constexpr std::uint64_t kFirstColumn = 0x0101010101010101ULL;
  static constexpr std::uint64_t kLastColumn = kFirstColumn << 7;

  std::uint64_t north_west = 0;
  std::uint64_t north_east = 0;
  std::uint64_t south_west = 0;
  std::uint64_t south_east = 0;

  WARFIELD_RULE static CellMask only(Cell offset) {
    const Cell at = offset + Cell{kCentre, kCentre};
    const std::uint64_t bit = std::uint64_t{1} << ((at.y & 7) * 8 + (at.x & 7));
    const int quarter = (at.y >> 3) * 2 + (at.x >> 3);
    return {quarter == 0 ? bit : 0, quarter == 1 ? bit : 0, quarter == 2 ? bit : 0, quarter == 3 ? bit : 0};
  }

  /// The cells that are at most `kCentre` from the centre.
  WARFIELD_RULE static CellMask centred() {
    constexpr std::uint64_t kButLastRow = ~std::uint64_t{0} >> 8;
    return {~std::uint64_t{0}, ~kLastColumn, kButLastRow, kButLastRow & ~kLastColumn};
  }

  WARFIELD_RULE friend CellMask operator|(CellMask a, CellMask b) {
    return {a.north_west | b.north_west, a.north_east | b.north_east, a.south_west | b.south_west,
            a.south_east | b.south_east};
  }
  WARFIELD_RULE friend CellMask operator&(CellMask a, CellMask b) {
    return {a.north_west & b.north_west, a.north_east & b.north_east, a.south_west & b.south_west,
            a.south_east & b.south_east};
  }
  WARFIELD_RULE CellMask operator~() const { return {~north_west, ~north_east, ~south_west, ~south_east}; }

  WARFIELD_RULE bool any() const { return (north_west | north_east | south_west | south_east) != 0; }
  WARFIELD_RULE bool has(Cell offset) const { return (*this & only(offset)).any(); }

  /// Removes a cell from the mask, which must not be empty, and returns it.
  WARFIELD_RULE Cell take() {
    if (north_west != 0) return take_from(north_west, {0, 0});
    if (north_east != 0) return take_from(north_east, {8, 0});
    if (south_west != 0) return take_from(south_west, {0, 8});
    return take_from(south_east, {8, 8});
  }

  /// The cells one step from any of these, by the rule against cutting corners.
  WARFIELD_RULE CellMask neighbours(CellMask open) const {
    const CellMask e = east() & open;
    const CellMask w = west() & open;
    const CellMask s = south() & open;
    const CellMask n = north() & open;
    const CellMask diagonal =
        (e.south() & s.east()) | (e.north() & n.east()) | (w.south() & s.west()) | (w.north() & n.west());
    return e | w | s | n | (diagonal & open);
  }

 private:
  WARFIELD_RULE static Cell take_from(std::uint64_t& bits, Cell corner) {
    const int bit = countr_zero(bits);
    bits &= bits - 1;
    return corner + Cell{(bit & 7) - kCentre, (bit >> 3) - kCentre};
  }

  WARFIELD_RULE CellMask east() const {
    const auto moved = [](std::uint64_t bits, std::uint64_t before) {
      return (bits << 1 & ~kFirstColumn) | (before >> 7 & kFirstColumn);
    };
    return {moved(north_west, 0), moved(north_east, north_west), moved(south_west, 0), moved(south_east, south_west)};
  }
  WARFIELD_RULE CellMask west() const {
    const auto moved = [](std::uint64_t bits, std::uint64_t after) {
      return (bits >> 1 & ~kLastColumn) | (after << 7 & kLastColumn);
    };
    return {moved(north_west, north_east), moved(north_east, 0), moved(south_west, south_east), moved(south_east, 0)};
  }
  WARFIELD_RULE CellMask south() const {
    return {north_west << 8, north_east << 8, south_west << 8 | north_west >> 56, south_east << 8 | north_east >> 56};
  }
  WARFIELD_RULE CellMask north() const {
    return {north_west >> 8 | south_west << 56, north_east >> 8 | south_east << 56, south_west >> 8, south_east >> 8};
  }
};

}  // namespace wf::kernels
