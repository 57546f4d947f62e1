// The device's part of a battle's hash. Replays store these hashes, so no number here may ever change: a new member of
// the state may enter the hash only where it differs from its default. The parts are added up, so that neither the
// order of the slots nor that of the threads shows in them.
#pragma once

#include "kernels/rules/battle/regiment.hpp"
#include "kernels/rules/battle/rng.hpp"
#include "kernels/rules/battle/unit_state.hpp"
#include "kernels/rules/sum.hpp"

namespace wf::kernels {

struct HashUnits : SumReduction {
  const UnitState* units;

  WARFIELD_RULE Total operator()(std::uint32_t slot) const {
    const UnitState unit = units[slot];
    if (!unit.alive()) return {};
    std::uint64_t hash = scramble(join(unit.id, unit.x, unit.y));
    hash = hash_with(hash, join(unit.health, unit.kind << 8 | unit.faction, unit.step_time_left, unit.reload));
    hash = hash_with(hash, std::uint64_t{unit.attackers} << 32 | unit.target);
    return {
        hash_with(hash, join(unit.ticks_fleeing, unit.aim_x * 256 + unit.aim_y, unit.order_kind << 8 | unit.last_step,
                             (kNoAction - unit.action) << 8 | (unit.detours ? 1 : 0)))};
  }

 private:
  /// Shifts 16 bits of each of the other numbers into the first.
  template <class... Numbers>
  WARFIELD_RULE static std::uint64_t join(std::uint64_t bits, Numbers... others) {
    ((bits = bits << 16 | static_cast<std::uint16_t>(others)), ...);
    return bits;
  }
};

struct HashStations : SumReduction {
  const UnitState* units;
  const Station* stations;

  WARFIELD_RULE Total operator()(std::uint32_t slot) const {
    if (!units[slot].alive()) return {};
    const Station station = stations[slot];
    const std::uint64_t place =
        std::uint64_t{static_cast<std::uint16_t>(station.x)} << 16 | static_cast<std::uint16_t>(station.y);
    return {hash_with(units[slot].id, (place << 16 | station.regiment) << 16 | station.run << 8 | station.stuck)};
  }
};

/// An index is a piece of a row. The last piece of a row is padded.
struct HashTerritory : SumReduction {
  static constexpr int kCellsPerPiece = 16;
  static constexpr int kCellsPerWord = 8;
  static constexpr std::uint8_t kPadding = 255;

  View<const std::uint8_t> territory;

  WARFIELD_RULE static Size pieces(Size map) { return {divide_up(map.width, kCellsPerPiece), map.height}; }

  WARFIELD_RULE Total operator()(std::uint32_t index) const {
    const Cell piece = cell_at(pieces(territory.size), index);
    std::uint64_t hash = index;
    for (int x = piece.x * kCellsPerPiece; x < (piece.x + 1) * kCellsPerPiece; x += kCellsPerWord) {
      hash = hash_with(hash, word_at({x, piece.y}));
    }
    return {hash};
  }

 private:
  WARFIELD_RULE std::uint64_t word_at(Cell first) const {
    const std::uint8_t* owners = territory.row(first.y);
    const int on_map = territory.size.width - first.x;
    std::uint64_t word = 0;
    // The first loop is the common one, which a compiler makes one load.
    if (on_map >= kCellsPerWord) {
      for (int i = 0; i < kCellsPerWord; ++i) word |= std::uint64_t{(owners + first.x)[i]} << 8 * i;
    } else {
      for (int i = 0; i < kCellsPerWord; ++i)
        word |= std::uint64_t{i < on_map ? owners[first.x + i] : kPadding} << 8 * i;
    }
    return word;
  }
};

}  // namespace wf::kernels
