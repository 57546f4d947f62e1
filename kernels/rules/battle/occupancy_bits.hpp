// What stands where, one bit per cell in blocks of 8 x 8, so that a unit reads its surroundings with a few loads.
#pragma once

#include "kernels/rules/battle/cell_mask.hpp"
#include "kernels/rules/falloff.hpp"

namespace wf::kernels {

/// A block has a word for each plane. Planes 0 and up are the factions' units; the other two lie before them.
struct OccupancyBits {
  static constexpr int kBlock = 8;
  static constexpr int kOpen = -2;         ///< The cells that are not walls.
  static constexpr int kUnderAttack = -1;  ///< The units that are being attacked.

  std::uint64_t* words;
  int blocks_across;
  int faction_count;
  std::uint64_t teams = 0;  ///< A byte for each faction, with a bit for itself and for each of its allies.

  WARFIELD_RULE unsigned team_of(int faction) const { return teams >> 8 * faction & 0xFF; }
  WARFIELD_RULE bool friends(int faction, int other) const { return (team_of(faction) >> other & 1) != 0; }

  /// The size in blocks, with an empty border that any cell mask fits in: one block before the map, and two after.
  static constexpr Size blocks_for(Size map) {
    return {divide_up(map.width, kBlock) + 3, divide_up(map.height, kBlock) + 3};
  }
  static constexpr std::size_t words_for(Size map, int faction_count) {
    return blocks_for(map).cells() * (faction_count + 2);
  }

  /// Plane 0 of the block that holds a cell.
  WARFIELD_RULE std::uint64_t* block_at(Cell at) const {
    return words + (((at.y >> 3) + 1) * blocks_across + (at.x >> 3) + 1) * (faction_count + 2) + 2;
  }
  WARFIELD_RULE static std::uint64_t bit_of(Cell at) { return std::uint64_t{1} << ((at.y & 7) * kBlock + (at.x & 7)); }

  WARFIELD_RULE bool has(Cell at, int plane) const { return (block_at(at)[plane] & bit_of(at)) != 0; }
  WARFIELD_RULE void flip(Cell at, int plane) const { atomic_xor(block_at(at)[plane], bit_of(at)); }

  WARFIELD_RULE CellMask around(Cell centre, int plane) const {
    return gather(centre, [plane](const std::uint64_t* block) { return block[plane]; });
  }
  WARFIELD_RULE CellMask enemies_around(Cell centre, int faction) const {
    return gather(centre, [&](const std::uint64_t* block) { return enemies_in(block, faction); });
  }

  /// If not, `enemies_around` is empty. It takes a third of the time.
  WARFIELD_RULE bool may_have_enemies_around(Cell centre, int faction) const {
    const int along = faction_count + 2;
    const std::uint64_t* block = block_at(centre - Cell{CellMask::kCentre, CellMask::kCentre});
    std::uint64_t any = 0;
    WARFIELD_UNROLL for (int row = 0; row < 3; ++row, block += blocks_across * along) {
      any |= enemies_in(block, faction) | enemies_in(block + along, faction) | enemies_in(block + 2 * along, faction);
    }
    return any != 0;
  }

  WARFIELD_RULE CellMask units_around(Cell centre) const {
    return gather(centre, [this](const std::uint64_t* block) {
      return faction_count == 2 ? block[0] | block[1] : units_in(block, UINT8_MAX);
    });
  }
  WARFIELD_RULE bool has_friend(Cell at, int faction) const {
    return (units_in(block_at(at), team_of(faction)) & bit_of(at)) != 0;
  }

  /// These call `visit(cell)` for each of a faction's units in a window of the map, or each wall, friend or enemy.
  template <class Visit>
  WARFIELD_RULE void for_each_unit(int faction, Window window, Visit visit) const {
    for_each(
        window, [faction](const std::uint64_t* block) { return block[faction]; }, visit);
  }
  template <class Visit>
  WARFIELD_RULE void for_each_wall(Window window, Visit visit) const {
    for_each(
        window, [](const std::uint64_t* block) { return ~block[kOpen]; }, visit);
  }
  template <class Visit>
  WARFIELD_RULE void for_each_friend(int faction, Window window, Visit visit) const {
    for_each(
        window, [&](const std::uint64_t* block) { return units_in(block, team_of(faction)); }, visit);
  }
  template <class Visit>
  WARFIELD_RULE void for_each_enemy(int faction, Window window, Visit visit) const {
    for_each(
        window, [&](const std::uint64_t* block) { return enemies_in(block, faction); }, visit);
  }
  /// The cells of a window that are in a plane.
  WARFIELD_RULE int count(Window window, int plane) const {
    int total = 0;
    for (int y = window.first.y & -kBlock; y <= window.last.y; y += kBlock) {
      for (int x = window.first.x & -kBlock; x <= window.last.x; x += kBlock) {
        const Cell corner{x, y};
        const std::uint64_t bits = block_at(corner)[plane];
        if (bits != 0) total += popcount(bits & within(window.first - corner, window.last - corner));
      }
    }
    return total;
  }

 private:
  template <class Read, class Visit>
  WARFIELD_RULE void for_each(Window window, Read read, Visit visit) const {
    for (int y = window.first.y & -kBlock; y <= window.last.y; y += kBlock) {
      for (int x = window.first.x & -kBlock; x <= window.last.x; x += kBlock) {
        const Cell corner{x, y};
        std::uint64_t bits = read(block_at(corner));
        if (bits == 0) continue;
        for (bits &= within(window.first - corner, window.last - corner); bits != 0; bits &= bits - 1) {
          const int bit = countr_zero(bits);
          visit(corner + Cell{bit & 7, bit >> 3});
        }
      }
    }
  }

  /// `factions` has a bit for each that counts.
  WARFIELD_RULE std::uint64_t units_in(const std::uint64_t* block, unsigned factions) const {
    std::uint64_t bits = 0;
    for (int other = 0; other < faction_count; ++other) bits |= (factions >> other & 1) != 0 ? block[other] : 0;
    return bits;
  }
  WARFIELD_RULE std::uint64_t enemies_in(const std::uint64_t* block, int faction) const {
    return faction_count == 2 ? block[1 - faction] : units_in(block, ~team_of(faction));
  }

  /// The bits of a block from `first` to `last`, which may lie outside it.
  WARFIELD_RULE static std::uint64_t within(Cell first, Cell last) {
    const std::uint64_t all = ~std::uint64_t{0};
    const std::uint64_t columns = (0xFFU << max(first.x, 0)) & (0xFFU >> max(7 - last.x, 0));
    const std::uint64_t rows = (all << kBlock * max(first.y, 0)) & (all >> kBlock * max(7 - last.y, 0));
    return columns * CellMask::kFirstColumn & rows;
  }

  /// Extracts a cell mask from the 3 x 3 blocks under it.
  template <class Read>
  WARFIELD_RULE CellMask gather(Cell centre, Read read) const {
    const Cell first = centre - Cell{CellMask::kCentre, CellMask::kCentre};
    const int columns = first.x & 7;
    const int rows = (first.y & 7) * kBlock;
    const std::uint64_t kept = (0xFFU >> columns) * CellMask::kFirstColumn;
    const int along = faction_count + 2;
    struct Strip {
      std::uint64_t west;
      std::uint64_t east;
    };
    const auto strip = [&](int index) {
      const std::uint64_t* block = block_at(first) + index * blocks_across * along;
      const std::uint64_t middle = read(block + along);
      return Strip{(read(block) >> columns & kept) | (middle << (kBlock - columns) & ~kept),
                   (middle >> columns & kept) | (read(block + 2 * along) << (kBlock - columns) & ~kept)};
    };
    const auto join = [rows](std::uint64_t upper, std::uint64_t lower) {
      return upper >> rows | lower << (56 - rows) << kBlock;
    };
    const Strip top = strip(0);
    const Strip middle = strip(1);
    const Strip bottom = strip(2);
    return {join(top.west, middle.west), join(top.east, middle.east), join(middle.west, bottom.west),
            join(middle.east, bottom.east)};
  }
};

}  // namespace wf::kernels
