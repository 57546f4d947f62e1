// A battle's state as the rules see it. Every pointer is to device memory.
#pragma once

#include "kernels/rules/battle/chance.hpp"
#include "kernels/rules/blend.hpp"

namespace wf::kernels {

/// Time on the march is counted in 16ths of a tick, so that a diagonal step takes its true share.
inline constexpr int kMarchPerTick = 16;

struct Kind {
  int damage;
  int armour;
  int range;
  int move_ticks;
  int reload_ticks;
  Source influence;  ///< But for the cell.
};

/// A unit, in a slot of the roster. Slots change when the roster is sorted, so no rule's outcome may depend on one.
/// Sixteen bytes are one load on a GPU.
struct alignas(16) Soldier {
  std::uint32_t id;
  std::int16_t x;
  std::int16_t y;
  std::int16_t health;  ///< 0 once it has fallen.
  std::uint8_t kind;
  std::uint8_t faction;
  std::uint16_t march;   ///< What is left of its last step.
  std::uint16_t reload;  ///< It can strike again this many ticks after the last one, so at 0 or 1 in the next.

  WARFIELD_RULE Cell cell() const { return {x, y}; }
  WARFIELD_RULE bool alive() const { return health > 0; }
};

inline constexpr std::uint32_t kNoSlot = 0xFFFFFFFF;

/// What a unit means to do in this tick.
struct Intent {
  Direction step = kNoDirection;
  bool strikes = false;
};

/// What a faction's units steer by.
struct Guide {
  View<const Cost> costs;
  View<const Distance> distances;  ///< To the nearest enemy, as of the last solve.
  View<const Influence> influence;
  Blend potential;
};

/// Where each faction stands, a bit a cell in blocks of 8 x 8, so that a search for enemies skips empty ground.
struct Presence {
  static constexpr int kBlock = 8;

  std::uint64_t* words;
  int blocks_across;
  int factions;

  WARFIELD_RULE std::uint64_t& word(Cell block, int faction) const {
    return words[(block.y * blocks_across + block.x) * factions + faction];
  }
  WARFIELD_RULE void flip(Cell at, int faction) const {
    flip_atomically(word({at.x / kBlock, at.y / kBlock}, faction),
                    std::uint64_t{1} << (at.y % kBlock * kBlock + at.x % kBlock));
  }

  /// Calls `visit(cell)` for each unit in a window that is not of `faction`.
  template <class Visit>
  WARFIELD_RULE void for_each_enemy(int faction, Window window, Visit visit) const {
    for (int y = window.first.y / kBlock; y <= window.last.y / kBlock; ++y) {
      for (int x = window.first.x / kBlock; x <= window.last.x / kBlock; ++x) {
        std::uint64_t bits = 0;
        for (int other = 0; other < factions; ++other) bits |= other == faction ? 0 : word({x, y}, other);
        if (bits == 0) continue;
        const Cell corner{x * kBlock, y * kBlock};
        for (bits &= within(window.first - corner, window.last - corner); bits != 0; bits &= bits - 1) {
          const int bit = lowest_bit(bits);
          visit(corner + Cell{bit % kBlock, bit / kBlock});
        }
      }
    }
  }

 private:
  /// The bits of a block from `first` to `last`, which may lie outside it.
  WARFIELD_RULE static std::uint64_t within(Cell first, Cell last) {
    const std::uint64_t all = ~std::uint64_t{0};
    const std::uint64_t columns = (0xFFU << greatest(first.x, 0)) & (0xFFU >> greatest(7 - last.x, 0));
    const std::uint64_t rows = (all << kBlock * greatest(first.y, 0)) & (all >> kBlock * greatest(7 - last.y, 0));
    return columns * 0x0101010101010101ULL & rows;
  }
};

struct Board {
  View<const Cost> terrain;
  View<std::uint32_t> occupants;  ///< The slot of the unit on each cell, or `kNoSlot`.
  View<std::uint8_t> territory;   ///< A faction, or 255.
  Presence presence;
  const Kind* kinds;
  const Guide* guides;   ///< By faction.
  std::int32_t* fallen;  ///< By faction.

  // By slot.
  Soldier* soldiers;
  Source* sources;
  Intent* intents;
  bool* granted;  ///< Whether it won the cell that it claimed.
  std::int32_t* wounds;

  Chance chance;
};

}  // namespace wf::kernels
