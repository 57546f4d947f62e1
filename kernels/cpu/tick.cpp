// The phases of a tick, in an order that suits a processor. Whether a unit is ready, has a free step or moves is as
// good as random, and a branch that is mispredicted costs as much as the work. So a batch of slots is sorted into lists
// by each such question, and then the rule runs along one list at a time.
#include "kernels/cpu/tick.hpp"

#include <hwy/cache_control.h>

#include <utility>

#include "kernels/cpu/slot_list.hpp"

// Unless a function that only prefetches is inlined early, gcc finds that it has no effect, and drops it.
#ifdef __GNUC__
#define WARFIELD_PREFETCHES __attribute__((always_inline))
#else
#define WARFIELD_PREFETCHES
#endif

namespace wf::cpu {
namespace {

using kernels::all_of;
using kernels::BattleView;
using kernels::Intent;
using kernels::UnitState;

constexpr std::size_t kSlotsPerJob = 2048;

template <class T>
WARFIELD_PREFETCHES inline void prefetch_around(const T* layer, int index, int pitch) {
  for (const int row : {-pitch, 0, pitch}) hwy::Prefetch(layer + index + row);
}

/// Those to the north and beside it lie just before in the table, and are in the cache already.
WARFIELD_PREFETCHES inline void prefetch_units_south_of(const BattleView& battle, Cell at) {
  for (const int x : {-1, 0, 1})
    hwy::Prefetch(battle.units + static_cast<std::int32_t>(battle.occupants[at + Cell{x, 1}]));
}

/// Most of a large army is in the rear, and skips the list of behaviours.
class DecideBatch {
 public:
  explicit DecideBatch(const kernels::Decide& rule) : rule_(rule) {}

  [[gnu::flatten]] void run(std::uint32_t first, std::uint32_t end) const {
    const BattleView& battle = rule_.battle;
    SlotList ready;
    SlotList busy;
    for (std::uint32_t slot = first; slot < end; ++slot) {
      const UnitState& unit = battle.units[slot];
      hwy::Prefetch(&unit + kSlotsPerBatch);
      const bool decides = all_of(unit.alive(), unit.ready());
      ready.add_if(decides, slot);
      busy.add_if(all_of(!decides, unit.target != kNoUnit), slot);
      battle.granted_steps[slot] = {};
      battle.intents[slot] = kernels::Decide::without_target(unit);
    }

    SlotList<InRear> steppers;
    SlotList<InRear> pushers;
    ready.for_each([this](std::uint32_t slot) WARFIELD_PREFETCHES { prefetch(battle_unit(slot)); },
                   [&](std::uint32_t slot) {
                     const UnitState& unit = battle.units[slot];
                     if (!kernels::RearMarch::applies(battle, unit, slot)) return busy.add_if(true, slot);
                     const kernels::RearMarch march(battle, unit, slot);
                     const InRear entry{slot, march.ways()};
                     const bool may_step = march.may_step(entry.ways);
                     steppers.add_if(may_step, entry);
                     pushers.add_if(all_of(!may_step, march.may_push()), entry);
                     battle.intents[slot] = kernels::RearMarch::waiting();
                   });
    for (const InRear& entry : steppers) {
      const kernels::RearMarch march = march_of(entry.slot);
      const Intent intent = march.step(entry.ways);
      if (intent.steps()) {
        rule_.announce(battle.units[entry.slot], intent);
        battle.intents[entry.slot] = intent;
      } else {
        pushers.add_if(march.may_push(), entry);
      }
    }
    pushers.for_each([&](const InRear& entry)
                         WARFIELD_PREFETCHES { prefetch_units_south_of(battle, battle_unit(entry.slot).cell()); },
                     [&](const InRear& entry) { battle.intents[entry.slot] = march_of(entry.slot).push(entry.ways); });
    for (const std::uint32_t slot : busy) decide_in_full(slot);
  }

 private:
  struct InRear {
    std::uint32_t slot;
    kernels::Ways ways;
  };

  [[nodiscard]] const UnitState& battle_unit(std::uint32_t slot) const { return rule_.battle.units[slot]; }
  [[nodiscard]] kernels::RearMarch march_of(std::uint32_t slot) const {
    return {rule_.battle, battle_unit(slot), slot};
  }
  [[gnu::noinline]] void decide_in_full(std::uint32_t slot) const { rule_(slot); }

  WARFIELD_PREFETCHES void prefetch(const UnitState& unit) const {
    const BattleView& battle = rule_.battle;
    const int index = battle.terrain.index(unit.cell());
    prefetch_around(battle.occupants.data, index, battle.terrain.pitch);
    prefetch_around(battle.terrain.data, index, battle.terrain.pitch);
    if (const Distance* field = battle.faction_views[unit.faction].march.distances) {
      prefetch_around(field, index, battle.terrain.pitch);
    }
  }

  kernels::Decide rule_;
};

class ResolveBatch {
 public:
  explicit ResolveBatch(const kernels::ResolveMoves& rule) : rule_(rule) {}

  [[gnu::flatten]] void run(std::uint32_t first, std::uint32_t end) const {
    const BattleView& battle = rule_.battle;
    SlotList leaders;
    for (std::uint32_t slot = first; slot < end; ++slot) {
      hwy::Prefetch(battle.units + slot + kSlotsPerBatch);
      leaders.add_if(rule_.leads(slot), slot);
    }
    const auto prefetch = [&](std::uint32_t slot) WARFIELD_PREFETCHES {
      prefetch_around(battle.occupants.data, battle.terrain.index(rule_.wanted_by(slot)), battle.terrain.pitch);
    };
    SlotList<Claim> unopposed;
    SlotList<Claim> opposed;
    leaders.for_each(prefetch, [&](std::uint32_t slot) {
      const Claim claim{slot, rule_.rivals_of(slot)};
      unopposed.add_if(claim.rivals == 0, claim);
      opposed.add_if(claim.rivals != 0, claim);
    });
    for (const Claim& claim : unopposed) rule_.resolve(claim.slot, 0);
    opposed.for_each([&](const Claim& claim)
                         WARFIELD_PREFETCHES { prefetch_units_south_of(battle, rule_.wanted_by(claim.slot)); },
                     [&](const Claim& claim) { rule_.resolve(claim.slot, claim.rivals); });
  }

 private:
  struct Claim {
    std::uint32_t slot;
    unsigned rivals;
  };

  kernels::ResolveMoves rule_;
};

/// Gathers the changes to each word of the occupancy bits, since an atomic update waits for all stores before it.
class PendingFlips {
 public:
  PendingFlips() = default;
  PendingFlips(const PendingFlips&) = delete;
  PendingFlips& operator=(const PendingFlips&) = delete;
  ~PendingFlips() { flush(); }

  void add(std::uint64_t& word, std::uint64_t bits) {
    Flip& flip = flips_[reinterpret_cast<std::uintptr_t>(&word) * 0x9E3779B97F4A7C15U >> (64 - kBits)];
    const bool is_other = flip.word != &word;
    evicted_[evicted_count_] = flip;
    evicted_count_ += all_of(is_other, flip.bits != 0) ? 1 : 0;
    flip = {&word, (flip.bits & (static_cast<std::uint64_t>(is_other) - 1)) ^ bits};
    if (evicted_count_ == std::size(evicted_)) flush_evicted();
  }

 private:
  static constexpr int kBits = 5;
  struct Flip {
    std::uint64_t* word = nullptr;
    std::uint64_t bits = 0;
  };

  void flush_evicted() {
    for (const Flip& flip : std::span(evicted_, std::exchange(evicted_count_, 0)))
      kernels::atomic_xor(*flip.word, flip.bits);
  }
  void flush() {
    flush_evicted();
    for (const Flip& flip : flips_) {
      if (flip.bits != 0) kernels::atomic_xor(*flip.word, flip.bits);
    }
  }

  Flip flips_[1 << kBits];
  Flip evicted_[64];
  std::size_t evicted_count_ = 0;
};

class ApplyBatch {
 public:
  explicit ApplyBatch(const kernels::ApplyOutcomes& rule) : rule_(rule) {}

  [[gnu::flatten]] void run(std::uint32_t first, std::uint32_t end) {
    const BattleView& battle = rule_.battle;
    SlotList movers;
    SlotList others;
    for (std::uint32_t slot = first; slot < end; ++slot) {
      hwy::Prefetch(battle.units + slot + kSlotsPerBatch);
      const bool moves = battle.granted_steps[slot].step != kNoDirection;
      movers.add_if(moves, slot);
      others.add_if(!moves, slot);
    }
    const auto flip = [this](std::uint64_t& word, std::uint64_t bits) { flips_.add(word, bits); };
    // The others take next to nothing from the map, so the movers' part of it is fetched meanwhile.
    const std::uint32_t* next = movers.begin();
    for (const std::uint32_t slot : others) {
      if (next != movers.end()) prefetch(*next++);
      rule_.apply(slot, {}, flip);
    }
    for (const std::uint32_t slot : movers) {
      if (next != movers.end()) prefetch(*next++);
      rule_.apply(slot, battle.granted_steps[slot], flip);
    }
  }

 private:
  WARFIELD_PREFETCHES void prefetch(std::uint32_t slot) const {
    const BattleView& battle = rule_.battle;
    const int from = battle.terrain.index(battle.units[slot].cell());
    const int to = from + battle.terrain.index(step_of(battle.granted_steps[slot].step));
    for (const int index : {from, to}) {
      hwy::Prefetch(battle.terrain.data + index);
      hwy::Prefetch(battle.occupants.data + index);
    }
    hwy::Prefetch(battle.territory.data + to);
    hwy::Prefetch(battle.sources + slot);
  }

  const kernels::ApplyOutcomes rule_;
  PendingFlips flips_;
};

template <class Batch, class Rule>
void run_batches(const Workers& workers, std::size_t count, const Rule& rule) {
  workers.for_each_chunk(count, kSlotsPerJob, [&rule](std::size_t first, std::size_t end, int) {
    Batch batch(rule);
    for (; first < end; first += kSlotsPerBatch) {
      batch.run(static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(std::min(first + kSlotsPerBatch, end)));
    }
  });
}

}  // namespace

void run_phase(const Workers& workers, std::size_t count, const kernels::Decide& rule) {
  run_batches<DecideBatch>(workers, count, rule);
}
void run_phase(const Workers& workers, std::size_t count, const kernels::ResolveMoves& rule) {
  run_batches<ResolveBatch>(workers, count, rule);
}
void run_phase(const Workers& workers, std::size_t count, const kernels::ApplyOutcomes& rule) {
  run_batches<ApplyBatch>(workers, count, rule);
}

}  // namespace wf::cpu
