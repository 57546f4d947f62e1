#include "host/battle/unit_table.hpp"

#include <fmt/core.h>

#include <bit>
#include <numeric>

#include "kernels/tasks/battle.hpp"
#include "kernels/tasks/battle_counts.hpp"
#include "warfield/error.hpp"

namespace wf::detail {
namespace {

using kernels::OccupancyBits;
using kernels::Transfer;

static_assert(kNobody == kernels::kUnowned);

kernels::KindStats stats_of(const UnitKind& kind) {
  const Source source{{}, kind.influence.strength, kind.influence.reach, kind.influence.hold};
  return {kind.health,     kind.damage,       kind.armour, kind.range,
          kind.move_ticks, kind.reload_ticks, source,      kernels::Falloff::of(source, nullptr)};
}

}  // namespace

UnitTable::UnitTable(const Battlefield& battlefield, Data data)
    : battlefield_(battlefield),
      backend_(battlefield.device().backend()),
      factions_(static_cast<int>(battlefield.scenario().factions.size())),
      data_(std::move(data)),
      occupants_(backend_, battlefield.map().size(), 0xFF),
      territory_(backend_, battlefield.map().size(), kNobody),
      occupancy_(backend_, OccupancyBits::words_for(battlefield.map().size(), factions_)) {
  std::vector<kernels::KindStats> kinds;
  for (const UnitKind& kind : battlefield.scenario().kinds) {
    kinds.push_back(stats_of(kind));
    summary_by_kind_.push_back(kernels::SourceSummary::of(kinds.back().influence));
  }
  kinds_.assign(kinds);
  occupancy_.fill_bytes(0);
  events_.fill_bytes(0);
  id_buckets_.fill_bytes(0xFF);
  copy_walls({{}, battlefield.map().size()});
}

kernels::BattleView UnitTable::view() const {
  return {.terrain = battlefield_.costs(),
          .occupants = occupants_.view(),
          .territory = territory_.view(),
          .occupancy = {occupancy_.data(), OccupancyBits::blocks_for(occupants_.size()).width, factions_},
          .kinds = kinds_.data(),
          .events = events_.data(),
          .units = units_.data(),
          .sources = sources_.data(),
          .intents = intents_.data(),
          .granted_steps = granted_steps_.data(),
          .hits = hits_.data(),
          .rules = battlefield_.scenario().rules};
}

kernels::IdIndex UnitTable::id_index() const {
  return {id_buckets_.data(), next_in_bucket_.data(), static_cast<std::uint32_t>(id_buckets_.size() - 1)};
}

std::size_t UnitTable::alive() const { return std::accumulate(alive_.begin(), alive_.end(), std::size_t{0}); }

std::vector<UnitState> UnitTable::find(std::span<const UnitId> ids) const {
  DeviceState& device = battlefield_.device();
  std::vector<UnitState> found(ids.size());
  device.compute(std::span(found), [&](UnitState* out) {
    return kernels::FindUnits{units_.data(), id_index(), device.scratch.ids(ids).data(), out};
  });
  return found;
}

void UnitTable::check_known(UnitId id) const {
  if (id >= data_.next_id) throw Error(fmt::format("there is no unit {}", id));
}

UnitState UnitTable::living(UnitId id) const {
  check_known(id);
  const UnitState unit = find({&id, 1}).front();
  if (!unit.alive()) throw Error(fmt::format("unit {} has fallen", id));
  return unit;
}

std::optional<UnitState> UnitTable::at(Cell cell) const {
  const std::uint32_t slot = fetch(backend_, &occupants_.view()[cell]);
  if (slot == kernels::kNoSlot) return std::nullopt;
  return fetch(backend_, units_.data() + slot);
}

Grid<std::uint32_t> UnitTable::occupants(Area area) const {
  Grid<std::uint32_t> part(area.size);
  occupants_.read(part, area.corner);
  return part;
}

std::vector<UnitState> UnitTable::read_slots() const {
  std::vector<UnitState> units(slots());
  units_.read(units);
  return units;
}

std::vector<UnitState> UnitTable::read_living() const {
  std::vector<UnitState> living(alive());
  backend_.for_each(slots(), kernels::RankById{units_.data(), sort_keys_.data(), sorted_slots_.data()});
  backend_.sort_by_key(sort_keys_.data(), sorted_slots_.data(), slots());
  backend_.for_each(living.size(), kernels::CopySlots{units_.data(), sorted_slots_.data(), unsorted_.data()});
  unsorted_.read(living);
  return living;
}

std::size_t UnitTable::cells_held(int faction) const {
  const std::size_t runs = kernels::RowRuns::grid(territory_.size()).cells();
  return reduce(backend_, runs, kernels::CountHeld{{}, territory_.view(), faction}).sum;
}

void UnitTable::add(std::span<const NewUnit> added) {
  std::vector<UnitState> units;
  units.reserve(added.size());
  for (const auto& [faction, placement] : added) {
    const int health = placement.health > 0 ? placement.health : battlefield_.scenario().kinds[placement.kind].health;
    units.push_back({.id = data_.next_id++,
                     .x = static_cast<std::int16_t>(placement.cell.x),
                     .y = static_cast<std::int16_t>(placement.cell.y),
                     .health = static_cast<std::int16_t>(health),
                     .kind = static_cast<std::uint8_t>(placement.kind),
                     .faction = static_cast<std::uint8_t>(faction)});
  }
  insert(units);
}

void UnitTable::restore(std::span<const UnitState> units, const Grid<std::uint8_t>& territory) {
  territory_.assign(territory);
  insert(units);
}

void UnitTable::insert(std::span<const UnitState> units) {
  if (units.empty()) return;
  ++version_;
  const std::size_t old = slots();
  const std::size_t count = old + units.size();
  const auto make_room = [&](auto&... buffers) { (buffers.resize(count), ...); };
  make_room(unsorted_);
  backend_.copy({Transfer::on_device, unsorted_.data(), units_.data(), old * sizeof(UnitState)});
  backend_.copy({Transfer::to_device, unsorted_.data() + old, units.data(), units.size_bytes()});
  make_room(units_, sources_, intents_, granted_steps_, next_in_bucket_, sort_keys_, sorted_slots_);
  id_buckets_.resize(std::bit_ceil(count));
  hits_.resize(count * (factions_ + 1));
  hits_.fill_bytes(0);

  for (const UnitState& unit : units) {
    ++alive_[unit.faction];
    auto& summary = summaries_[unit.faction];
    summary = kernels::SummarizeSources::merge(summary, summary_by_kind_[unit.kind]);
  }
  backend_.for_each(units.size(), kernels::PlaceNewUnits{view(), unsorted_.data() + old});
  fill_slots(count);
}

void UnitTable::sort() {
  std::swap(units_, unsorted_);
  fill_slots(slots());
}

void UnitTable::fill_slots(std::size_t count) {
  backend_.for_each(count, kernels::RankByPlace{unsorted_.data(), sort_keys_.data(), sorted_slots_.data()});
  backend_.sort_by_key(sort_keys_.data(), sorted_slots_.data(), count);
  for (int faction = 0; faction < factions_; ++faction) {
    first_slots_[faction + 1] = first_slots_[faction] + alive(faction);
  }
  backend_.for_each(slots(), kernels::FillSortedSlots{view(), unsorted_.data(), sorted_slots_.data()});
  id_buckets_.fill_bytes(0xFF);
  backend_.for_each(slots(), kernels::IndexIds{units_.data(), id_index()});
}

void UnitTable::set_order_kind(std::span<const UnitId> ids, kernels::OrderKind kind) {
  const UnitId* const on_device = battlefield_.device().scratch.ids(ids).data();
  backend_.for_each(ids.size(), kernels::SetOrderKind{view(), id_index(), on_device, kind});
}

void UnitTable::clear_order_kind(kernels::OrderKind kind) {
  backend_.for_each(slots(), kernels::ClearOrderKind{units_.data(), kind});
}

void UnitTable::copy_walls(Area area) {
  constexpr int kBlock = OccupancyBits::kBlock;
  const Cell corner{area.corner.x & -kBlock, area.corner.y & -kBlock};
  const Size blocks{kernels::divide_up(area.corner.x + area.size.width - corner.x, kBlock),
                    kernels::divide_up(area.corner.y + area.size.height - corner.y, kBlock)};
  backend_.for_each(blocks.cells(), kernels::MarkOpenCells{view(), corner, blocks});
}

kernels::TickEvents UnitTable::run_tick(const kernels::BattleView& battle, StageClock& clock) {
  ++version_;
  clock.time(&StageTimes::decisions, [&] { backend_.for_each(slots(), kernels::Decide{battle}); });
  clock.time(&StageTimes::moves, [&] {
    backend_.for_each(slots(), kernels::ResolveMoves{battle});
    backend_.for_each(slots(), kernels::ApplyOutcomes{battle});
  });
  return take_events();
}

kernels::TickEvents UnitTable::report_opening(const kernels::BattleView& battle) {
  backend_.for_each(slots(), kernels::ReportEvents{battle});
  return take_events();
}

kernels::TickEvents UnitTable::take_events() {
  const kernels::TickEvents events = fetch(backend_, events_.data());
  events_.fill_bytes(0);
  for (int faction = 0; faction < factions_; ++faction) {
    alive_[faction] -= events.fallen[faction];
    data_.casualties[faction] = {fallen(faction) + events.fallen[faction], events.badly_hurt[faction] != 0};
  }
  return events;
}

}  // namespace wf::detail
