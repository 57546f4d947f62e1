// The blows and the casualties of the last tick, put in the order of the units' ids.
#pragma once

#include "kernels/rules/battle/unit_state.hpp"
#include "kernels/rules/copy_in_order.hpp"

namespace wf::kernels {

/// Whether the victim of a blow of the last tick fell in it.
WARFIELD_RULE bool was_fatal(const Blow& blow, const UnitState* units, IdIndex index) {
  const std::uint32_t slot = index.slot_of(blow.victim, units);
  return slot == kNoSlot || !units[slot].alive();
}

/// The sort keys of records that start with an id.
struct RankRecords {
  const UnitId* words;
  std::uint32_t words_per_record;
  std::uint32_t* keys;
  std::uint32_t* places;

  WARFIELD_RULE void operator()(std::uint32_t place) const {
    keys[place] = words[std::size_t{place} * words_per_record];
    places[place] = place;
  }
};

struct ListBlows {
  const UnitState* units;
  IdIndex index;
  const Blow* blows;
  const std::uint32_t* places;
  Blow* sorted;

  WARFIELD_RULE void operator()(std::uint32_t row) const {
    Blow blow = blows[places[row]];
    blow.fatal = was_fatal(blow, units, index) ? 1 : 0;
    sorted[row] = blow;
  }
};

}  // namespace wf::kernels
