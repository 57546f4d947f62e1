#include "host/battle/battle_influence.hpp"

#include "host/fields/layer_state.hpp"
#include "kernels/tasks/battle.hpp"

namespace wf::detail {
namespace {

/// The idle units are marked again after this many ticks, in which each moves at most as many cells.
constexpr int kTicksPerMarking = 8;
/// Finding the front costs about as much as spreading this many sources.
constexpr std::size_t kFewestUnitsForFront = 256;
/// After a front of over half an army, this many updates do not look for one.
constexpr int kUpdatesWithoutFront = 16;

/// A unit reads the influence up to `kHorizon` cells away: the enemy's always, and its own if it is idle or notices an
/// enemy. A regiment's survey reads both where its units are attacked, after they and the attackers have stepped.
int tick_margin_of(const Scenario& scenario) {
  constexpr int kNoticed = kernels::CellMask::kCentre + 1;
  const int range = std::ranges::max(scenario.kinds, {}, &UnitKind::range).range;
  return std::max(kernels::kHorizon + std::max(kNoticed, kTicksPerMarking), range + 3);
}

}  // namespace

BattleInfluence::BattleInfluence(const Battlefield& battlefield, const UnitTable& units, StageClock& clock)
    : battlefield_(battlefield),
      units_(units),
      clock_(clock),
      backend_(battlefield.device().backend()),
      squares_(kernels::FrontSquares::of(battlefield.map().size())),
      tick_margin_(tick_margin_of(battlefield.scenario())) {
  const std::size_t factions = battlefield.scenario().factions.size();
  layers_.reserve(factions);
  while (layers_.size() < factions) layers_.emplace_back(battlefield.terrain());
}

void BattleInfluence::update_everywhere() {
  if (is_right_everywhere()) return;
  all_written_ = true;
  clock_.time(&StageTimes::influence, [this] {
    emplacements_.update();
    for (int faction = 0; faction < std::ssize(layers_); ++faction) {
      LayerState& layer = *Access::state<Layer>(layers_[faction]);
      layer.spread(units_.sources(faction), units_.source_summary(faction));
      if (const Layer* emplaced = emplacements_.layer(faction)) {
        // No strength is negative, so a sum that is clamped twice is the same as one that is clamped once.
        const Term both[] = {{layers_[faction]}, {*emplaced}};
        backend_.blend_potential(make_blend(both, *layer.terrain), layer.values.view(), {});
      }
    }
  });
  everywhere_from_ = basis();
}

bool BattleInfluence::front_may_pay() const {
  return updates_without_front_ == 0 && units_.slots() >= kFewestUnitsForFront;
}

void BattleInfluence::update_for_tick(const kernels::BattleView& battle, std::int64_t tick,
                                      std::uint64_t fields_version) {
  if (is_right_everywhere()) return;
  // A link takes a unit anywhere within a tick.
  if (!battlefield_.scenario().links.empty()) return update_everywhere();
  const IdleBasis now{fields_version, units_.data().next_id, tick / kTicksPerMarking};
  if (front_may_pay() && idle_from_ != now) {
    clock_.time(&StageTimes::influence, [&] {
      idle_.resize(squares_.count.cells());
      idle_.fill_bytes(0);
      backend_.for_each(units_.slots(), kernels::MarkIdleUnits{battle, squares_, idle_.data()});
    });
    idle_from_ = now;
  }
  update_front(tick_margin_, idle_.data());
}

void BattleInfluence::update_front(int margin, const std::uint32_t* idle) {
  if (is_right_everywhere()) return;
  const kernels::SourceSummary all = units_.source_summary();
  if (front_may_pay() && !all.may_overflow()) {
    bool spread = false;
    const int reach = kernels::divide_up(margin + all.max_extent, kernels::FrontSquares::kSide);
    clock_.time(&StageTimes::influence, [&] { spread = spread_front(reach, idle); });
    if (spread) return;
    updates_without_front_ = kUpdatesWithoutFront;
  }
  updates_without_front_ = std::max(updates_without_front_ - 1, 0);
  update_everywhere();
}

bool BattleInfluence::spread_front(int reach, const std::uint32_t* idle) {
  const std::size_t squares = squares_.count.cells();
  presence_.resize(2 * squares);
  written_.resize(squares);
  // A GPU would have to be waited for to tell how long the lists are. So there each has room for all its faction's
  // units, and ends in sources of no strength, which cost next to nothing.
  const bool lengths_known = backend_.shares_host_memory();
  const std::size_t units_per_place = lengths_known ? 2 : 1;
  lengths_.resize(kMaxFactions);
  lengths_.fill_bytes(0);
  if (emplacements_.update()) all_written_ = true;
  if (std::exchange(all_written_, true)) written_.fill_bytes(0xFF);

  const kernels::BattleView battle = units_.view();
  kernels::Presence* const along_rows = presence_.data() + squares;
  backend_.for_each(squares, kernels::FindPresence{battle.occupancy, squares_, idle, presence_.data()});
  backend_.for_each(squares, kernels::WidenPresence{squares_, reach, presence_.data(), along_rows});
  kernels::PrepareFront rule{battle, squares_, reach, along_rows, written_.data(), {}, {}, {}, lengths_.data()};
  Source* next = units_.room_for_sources();
  if (!lengths_known) backend_.fill(next, 0, units_.slots() * sizeof(Source));
  for (int faction = 0; faction < std::ssize(layers_); ++faction) {
    const auto room = static_cast<int>(units_.sources(faction).size() / units_per_place);
    rule.layers[faction] = Access::state<Layer>(layers_[faction])->values.view().data;
    if (const Layer* emplaced = emplacements_.layer(faction))
      rule.emplaced[faction] = Access::state(*emplaced)->values.view().data;
    rule.lists[faction] = {std::exchange(next, next + room), room};
  }
  backend_.for_each(squares, rule);

  for (int faction = 0; faction < std::ssize(layers_); ++faction) {
    LayerState& layer = *Access::state<Layer>(layers_[faction]);
    const auto [sources, room] = rule.lists[faction];
    const int length = lengths_known ? lengths_.data()[faction] : room;
    if (length > room) return false;
    layer.rewritten();
    const std::span<const Source> listed(sources, length);
    if (!listed.empty()) backend_.accumulate(layer.job_for(listed, units_.source_summary(faction), {}), {});
  }
  all_written_ = false;
  return true;
}

}  // namespace wf::detail
