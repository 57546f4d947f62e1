// Dressing the ranks: giving each unit of some regiments a station near to where it stands. A formation is cut into
// strips, which are its files if it is wide and its ranks if it is deep. One sort deals the units out to the strips,
// and a second orders each strip. So nobody has to pass another.
#pragma once

#include "kernels/rules/battle/battle_view.hpp"

namespace wf::kernels {

struct Strip {
  std::uint32_t first;  ///< The place of its first unit in the sorted batch.
  Cell start;           ///< That unit's station.
  Cell step;            ///< From one station to the next; (0, 0) for the strip of a regiment's fallen.
};

struct DressingJob {
  enum class Type : std::uint8_t { by_files, by_ranks, present_shape, posts };

  std::uint32_t first;  ///< The place of its first id in the batch.
  Frame frame;
  Type type;
};

/// The last of some records that starts at or before a place.
template <class Record>
WARFIELD_RULE std::uint32_t holder_of(std::span<const Record> records, std::uint32_t place) {
  std::uint32_t low = 0;
  for (auto high = static_cast<std::uint32_t>(records.size()); high - low > 1;) {
    const std::uint32_t middle = (low + high) / 2;
    (records[middle].first <= place ? low : high) = middle;
  }
  return low;
}

/// The memory of a batch. An index is a place in it.
struct DressingBatch {
  static constexpr std::size_t kMostJobs = 1 << 8;
  static constexpr std::size_t kMostStrips = 1 << 17;
  static constexpr int kBias = 1 << 14;

  std::span<const DressingJob> jobs;
  std::span<const Strip> strips;
  const std::uint32_t* ids;
  std::uint32_t* slots;  ///< Of `ids`; `kNoSlot` for the fallen.
  std::uint32_t* keys;
  std::uint32_t* first_order;   ///< Places in `ids`.
  std::uint32_t* second_order;  ///< Places in `first_order`.

  /// A unit's place across the strips and along them, each below 2 x `kBias` - 1.
  WARFIELD_RULE static Cell place_in(const DressingJob& job, const UnitState& unit) {
    const Cell offset = job.frame.offset_of(unit.cell());
    const int back = clamp(kBias - offset.x, 0, 2 * kBias - 2);
    const int right = clamp(kBias + offset.y, 0, 2 * kBias - 2);
    return job.type == DressingJob::Type::by_ranks ? Cell{back, right} : Cell{right, back};
  }
};

/// It also does all that a present shape or a post needs.
struct RankAcrossStrips {
  BattleView battle;
  IdIndex index;
  DressingBatch batch;

  WARFIELD_RULE void operator()(std::uint32_t place) const {
    const std::uint32_t number = holder_of(batch.jobs, place);
    const DressingJob& job = batch.jobs[number];
    const std::uint32_t slot = index.slot_of(batch.ids[place], battle.units);
    batch.slots[place] = kNoSlot;
    batch.keys[place] = number << 24 | 0xFFFFFF;
    batch.first_order[place] = place;
    if (slot == kNoSlot || !battle.units[slot].alive()) return;
    const UnitState& unit = battle.units[slot];
    if (job.type == DressingJob::Type::posts) return battle.stations[slot].set_place(unit.cell());
    if (job.type == DressingJob::Type::present_shape) {
      return battle.stations[slot].set_place(job.frame.offset_of(unit.cell()));
    }
    const Cell at = DressingBatch::place_in(job, unit);
    batch.slots[place] = slot;
    batch.keys[place] = number << 24 | at.x << 9 | clamp(at.y - DressingBatch::kBias + 256, 0, 511);
  }
};

struct RankAlongStrips {
  BattleView battle;
  DressingBatch batch;

  WARFIELD_RULE void operator()(std::uint32_t place) const {
    const std::uint32_t slot = batch.slots[batch.first_order[place]];
    const DressingJob& job = batch.jobs[holder_of(batch.jobs, place)];
    const int along = slot != kNoSlot ? DressingBatch::place_in(job, battle.units[slot]).y : 0;
    batch.keys[place] = holder_of(batch.strips, place) << 15 | along;
    batch.second_order[place] = place;
  }
};

struct AssignStations {
  BattleView battle;
  DressingBatch batch;

  WARFIELD_RULE void operator()(std::uint32_t place) const {
    const std::uint32_t slot = batch.slots[batch.first_order[batch.second_order[place]]];
    if (slot == kNoSlot) return;
    const Strip& strip = batch.strips[holder_of(batch.strips, place)];
    const auto steps = static_cast<int>(place - strip.first);
    battle.stations[slot].set_place(strip.start + Cell{strip.step.x * steps, strip.step.y * steps});
  }
};

}  // namespace wf::kernels
