#include "kernels/cpu/task_loops.hpp"
#include "kernels/tasks/battle.hpp"
#include "kernels/tasks/battle_counts.hpp"

namespace wf::cpu {
namespace {

// Unless they are inlined early, gcc finds that these functions have no effect, and drops them.
template <class T>
[[gnu::always_inline]] inline void fetch_around(const T* layer, int index, int pitch) {
  for (const int row : {-pitch, 0, pitch}) __builtin_prefetch(layer + index + row);
}

/// Fetches what a phase of the tick will soon read of the map. It would otherwise spend much of its time waiting for
/// memory.
struct TickPrefetch {
  template <class Rule>
  [[gnu::always_inline]] static void fetch(const Rule& /*rule*/, std::uint32_t /*index*/) {}

  [[gnu::always_inline]] static void fetch(const kernels::Decide& rule, std::uint32_t slot) {
    const kernels::BattleView& battle = rule.battle;
    const kernels::UnitState& unit = battle.units[slot];
    const int index = battle.terrain.index(unit.cell());
    fetch_around(battle.occupants.data, index, battle.terrain.pitch);
    __builtin_prefetch(battle.terrain.data + index);
    if (const Distance* field = battle.faction_views[unit.faction].march.distances) {
      fetch_around(field, index, battle.terrain.pitch);
    }
  }

  [[gnu::always_inline]] static void fetch(const kernels::ResolveMoves& rule, std::uint32_t slot) {
    const kernels::BattleView& battle = rule.battle;
    fetch_around(battle.occupants.data, battle.terrain.index(battle.units[slot].cell()), battle.terrain.pitch);
  }

  [[gnu::always_inline]] static void fetch(const kernels::ApplyOutcomes& rule, std::uint32_t slot) {
    const kernels::BattleView& battle = rule.battle;
    const int index = battle.terrain.index(battle.units[slot].cell());
    __builtin_prefetch(battle.terrain.data + index);
    __builtin_prefetch(battle.occupants.data + index);
    __builtin_prefetch(battle.territory.data + index);
  }
};

}  // namespace

void for_each(const Workers& workers, std::size_t count, const kernels::BattleTask& task) {
  run_task<TickPrefetch>(workers, count, task);
}

void reduce(const Workers& workers, std::size_t count, const kernels::BattleReduction& reduction) {
  run_reduction(workers, count, reduction);
}

}  // namespace wf::cpu
