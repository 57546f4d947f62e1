#include "host/battle/memory_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "host/battle/battle_fields.hpp"
#include "warfield/error.hpp"

namespace wf::detail {

void check_room(const Device& device, Size map, std::size_t units, int factions, int marchers) {
  const Turn turn = Access::state(device)->take_turn();
  constexpr std::size_t kGround = sizeof(Cost) + sizeof(std::uint32_t) + sizeof(kNobody);
  constexpr std::size_t kUnit = 2 * sizeof(UnitState) + sizeof(Source) + sizeof(kernels::Intent);
  const std::size_t cell = kGround + factions * sizeof(Influence) + marchers * (sizeof(Cost) + sizeof(Distance));
  const std::size_t needed = map.cells() * cell + units * kUnit;
  const std::size_t room = Access::state(device)->backend().room();
  if (needed <= room) return;
  throw Error(fmt::format("a battle of {} units on {} x {} cells needs over {} MiB of memory, but there are {} for {}",
                          units, map.width, map.height, needed >> 20, room >> 20, device.name()),
              Error::Cause::memory);
}

void check_room(const Device& device, const Scenario& scenario, std::size_t units) {
  check_room(device, scenario.map.size(), units, static_cast<int>(scenario.factions.size()),
             static_cast<int>(std::ranges::count_if(scenario.factions, marches)));
}

}  // namespace wf::detail
