#include "host/battle/unit_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "host/battle/teams.hpp"
#include "kernels/tasks/battle.hpp"
#include "kernels/tasks/battle_counts.hpp"
#include "warfield/error.hpp"

namespace wf::detail {
namespace {

using kernels::OccupancyBits;
using kernels::Transfer;

/// Few landings then share an entry of `LandingClaims`.
constexpr std::size_t kClaimsPerLink = 16;
constexpr std::size_t kFewestClaims = 1024;

static_assert(kNobody == kernels::kUnowned);

kernels::KindStats stats_of(const UnitKind& kind) {
  // A walk would not leave the water under a boat.
  const bool stands_on_walls = kind.mover && (kind.mover->default_cost || !kind.mover->surface_costs.empty());
  const Source source{{},
                      kind.influence.strength,
                      kind.influence.reach,
                      kind.influence.hold,
                      stands_on_walls ? Spread::disc : Spread::walk};
  return {kind.health,     kind.damage,       kind.armour, kind.range,
          kind.move_ticks, kind.reload_ticks, source,      kernels::Falloff::of(source, nullptr),
          kind.charge,     kind.sight};
}

kernels::SourceSummary summary_of(const kernels::KindStats& kind) {
  const auto summary = kernels::SourceSummary::of(kind.influence);
  return kind.is_emplacement() ? kernels::SourceSummary{summary.total_strength} : summary;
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
  for (int faction = 0; faction < factions_; ++faction) {
    teams_ |= std::uint64_t{team_of(battlefield.scenario(), faction)} << 8 * faction;
  }
  for (int mover = 1; mover < battlefield.movers(); ++mover) {
    open_cells_.emplace_back(backend_, OccupancyBits::words_for(battlefield.map().size(), 0)).fill_bytes(0);
  }
  if (const std::size_t links = battlefield.scenario().links.size(); links > 0) {
    link_claims_.resize(std::max(kClaimsPerLink * links, kFewestClaims));
  }
  upload_kinds();
  occupancy_.fill_bytes(0);
  events_.fill_bytes(0);
  id_buckets_.fill_bytes(0xFF);
  copy_walls({{}, battlefield.map().size()});
}

void UnitTable::upload_kinds() {
  const std::vector<UnitKind>& kinds = battlefield_.scenario().kinds;
  std::vector<std::int16_t> bonuses;
  for (const UnitKind& kind : kinds) {
    if (kind.bonus.empty()) continue;
    for (const UnitKind& target : kinds) {
      bonuses.push_back(static_cast<std::int16_t>(kind.bonus.contains(target.name) ? kind.bonus.at(target.name) : 0));
    }
  }
  if (!bonuses.empty()) bonuses_.assign(bonuses);

  const std::int16_t* next_bonuses = bonuses_.data();
  for (int index = 0; index < std::ssize(kinds); ++index) {
    kernels::KindStats& stats = host_kinds_.emplace_back(stats_of(kinds[index]));
    if (!kinds[index].bonus.empty()) stats.bonus = std::exchange(next_bonuses, next_bonuses + kinds.size());
    stats.mover = battlefield_.mover_of(index);
    stats.costs = battlefield_.costs(stats.mover).data;
    stats.open_cells = stats.mover > 0 ? open_cells_[stats.mover - 1].data() : nullptr;
    stats.links = battlefield_.links_on_device(stats.mover);
  }
  kinds_.assign(host_kinds_);
}

kernels::BattleView UnitTable::view() const {
  return {.terrain = battlefield_.costs(),
          .occupants = occupants_.view(),
          .territory = territory_.view(),
          .occupancy = {occupancy_.data(), OccupancyBits::blocks_for(occupants_.size()).width, factions_, teams_},
          .kinds = kinds_.data(),
          .events = events_.data(),
          .blows = nullptr,
          .casualties = nullptr,
          .units = units_.data(),
          .sources = sources_.data(),
          .intents = intents_.data(),
          .granted_steps = granted_steps_.data(),
          .hits = hits_.data(),
          .rules = battlefield_.scenario().rules,
          .occluders = Access::state(battlefield_.terrain())->occluders(),
          .ends_by_collapse = battlefield_.scenario().victory.collapse > 0,
          .stations = data_.has_regiments ? stations_.data() : nullptr,
          .regiments = regiments_.data(),
          .tallies = tallies_.data()};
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

Grid<std::uint8_t> UnitTable::owners(Area area) const {
  Grid<std::uint8_t> part(area.size);
  territory_.read(part, area.corner);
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
  backend_.for_each(living.size(),
                    kernels::CopyInOrder<UnitState>{units_.data(), sorted_slots_.data(), unsorted_.data()});
  unsorted_.read(living);
  return living;
}

std::vector<kernels::Station> UnitTable::stations_of(std::span<const UnitState> units) const {
  if (!data_.has_regiments) return {};
  std::vector<UnitId> ids(units.size());
  std::ranges::transform(units, ids.begin(), &UnitState::id);
  DeviceState& device = battlefield_.device();
  std::vector<kernels::Station> found(ids.size());
  device.compute(std::span(found), [&](kernels::Station* out) {
    return kernels::FindStations{units_.data(), stations_.data(), id_index(), device.scratch.ids(ids).data(), out};
  });
  return found;
}

std::size_t UnitTable::cells_held(int faction) const {
  const std::size_t runs = kernels::RowRuns::grid(territory_.size()).cells();
  return reduce(backend_, runs, kernels::CountHeld{{}, territory_.view(), faction}).sum;
}

void UnitTable::add(std::span<const NewUnit> added) {
  std::vector<UnitState> units;
  units.reserve(added.size());
  std::vector<kernels::Station> stations;
  for (const auto& [faction, placement, regiment] : added) {
    if (data_.has_regiments) {
      stations.push_back({.regiment = static_cast<std::uint16_t>(regiment)});
      stations.back().set_place(placement.cell);
    }
    const int health = placement.health > 0 ? placement.health : battlefield_.scenario().kinds[placement.kind].health;
    units.push_back({.id = data_.next_id++,
                     .x = static_cast<std::int16_t>(placement.cell.x),
                     .y = static_cast<std::int16_t>(placement.cell.y),
                     .health = static_cast<std::int16_t>(health),
                     .kind = static_cast<std::uint8_t>(placement.kind),
                     .faction = static_cast<std::uint8_t>(faction)});
  }
  insert(units, stations);
}

void UnitTable::restore(std::span<const UnitState> units, std::span<const kernels::Station> stations,
                        const Grid<std::uint8_t>& territory) {
  territory_.assign(territory);
  insert(units, stations);
}

void UnitTable::set_regiments(std::span<const kernels::RegimentView> regiments) {
  regiments_.assign(regiments);
  if (tallies_.size() == regiments.size()) return;
  tallies_.resize(regiments.size());
  tallies_.fill_bytes(0);
}

std::vector<kernels::RegimentTally> UnitTable::take_tallies() {
  std::vector<kernels::RegimentTally> tallies(tallies_.size());
  tallies_.read(tallies);
  tallies_.fill_bytes(0);
  return tallies;
}

kernels::SourceSummary UnitTable::source_summary() const {
  kernels::SourceSummary all;
  for (int faction = 0; faction < factions_; ++faction)
    all = kernels::SummarizeSources::merge(all, summaries_[faction]);
  return all;
}

void UnitTable::make_room(std::size_t count) {
  const auto resize = [count](auto&... buffers) { (buffers.resize(count), ...); };
  resize(units_, unsorted_, sources_, intents_, granted_steps_, next_in_bucket_, sort_keys_, sorted_slots_);
  if (data_.has_regiments) resize(stations_, unsorted_stations_);
  id_buckets_.resize(std::bit_ceil(count));
  hits_.resize(count * kernels::BattleView::hit_words(factions_, data_.has_regiments));
  hits_.fill_bytes(0);
}

void UnitTable::copy_from(const UnitTable& other) {
  ++version_;
  alive_ = other.alive_;
  first_slots_ = other.first_slots_;
  summaries_ = other.summaries_;
  make_room(other.units_.size());
  occupants_.assign(other.occupants_, Transfer::on_device);
  territory_.assign(other.territory_, Transfer::on_device);
  const auto copy = [&]<class T>(Buffer<T> UnitTable::*array) {
    (this->*array).assign((other.*array).span(), Transfer::on_device);
  };
  copy(&UnitTable::occupancy_);
  copy(&UnitTable::units_);
  copy(&UnitTable::stations_);
  copy(&UnitTable::sources_);
  copy(&UnitTable::id_buckets_);
  copy(&UnitTable::next_in_bucket_);
  copy(&UnitTable::blows_);
  copy(&UnitTable::casualties_);
}

void UnitTable::insert(std::span<const UnitState> units, std::span<const kernels::Station> stations) {
  if (units.empty()) return;
  ++version_;
  const std::size_t old = slots();
  const std::size_t count = old + units.size();
  unsorted_.resize(count);
  backend_.copy({Transfer::on_device, unsorted_.data(), units_.data(), old * sizeof(UnitState)});
  backend_.copy({Transfer::to_device, unsorted_.data() + old, units.data(), units.size_bytes()});
  if (data_.has_regiments) {
    unsorted_stations_.resize(count);
    backend_.copy({Transfer::on_device, unsorted_stations_.data(), stations_.data(), old * sizeof(kernels::Station)});
    backend_.copy({Transfer::to_device, unsorted_stations_.data() + old, stations.data(), stations.size_bytes()});
  }
  make_room(count);

  for (const UnitState& unit : units) {
    ++alive_[unit.faction];
    auto& summary = summaries_[unit.faction];
    summary = kernels::SummarizeSources::merge(summary, summary_of(host_kinds_[unit.kind]));
  }
  backend_.for_each(units.size(), kernels::PlaceNewUnits{view(), unsorted_.data() + old});
  fill_slots(count);
}

void UnitTable::sort() {
  std::swap(units_, unsorted_);
  std::swap(stations_, unsorted_stations_);
  fill_slots(slots());
}

void UnitTable::fill_slots(std::size_t count) {
  backend_.for_each(count, kernels::RankByPlace{unsorted_.data(), unsorted_stations_.data(), sort_keys_.data(),
                                                sorted_slots_.data()});
  backend_.sort_by_key(sort_keys_.data(), sorted_slots_.data(), count);
  for (int faction = 0; faction < factions_; ++faction) {
    first_slots_[faction + 1] = first_slots_[faction] + alive(faction);
  }
  backend_.for_each(
      slots(), kernels::FillSortedSlots{view(), unsorted_.data(), unsorted_stations_.data(), sorted_slots_.data()});
  id_buckets_.fill_bytes(0xFF);
  backend_.for_each(slots(), kernels::IndexIds{units_.data(), id_index()});
}

void UnitTable::set_order_kind(std::span<const UnitId> ids, kernels::OrderKind kind, bool takes_post) {
  const UnitId* const on_device = battlefield_.device().scratch.ids(ids).data();
  backend_.for_each(ids.size(), kernels::SetOrderKind{view(), id_index(), on_device, kind, takes_post});
}

void UnitTable::clear_order_kind(kernels::OrderKind kind) {
  backend_.for_each(slots(), kernels::ClearOrderKind{units_.data(), kind});
}

void UnitTable::copy_walls(Area area) {
  constexpr int kBlock = OccupancyBits::kBlock;
  const Cell corner{area.corner.x & -kBlock, area.corner.y & -kBlock};
  const Size blocks{kernels::divide_up(area.corner.x + area.size.width - corner.x, kBlock),
                    kernels::divide_up(area.corner.y + area.size.height - corner.y, kBlock)};
  const OccupancyBits occupancy = view().occupancy;
  backend_.for_each(blocks.cells(), kernels::MarkOpenCells{battlefield_.costs(), occupancy, corner, blocks});
  // Another mover's walls can change beside the area too, since a slope counts only open neighbours.
  const Size map = battlefield_.map().size();
  const Size all{kernels::divide_up(map.width, kBlock), kernels::divide_up(map.height, kBlock)};
  for (int mover = 1; mover < battlefield_.movers(); ++mover) {
    const OccupancyBits bits{open_cells_[mover - 1].data(), occupancy.blocks_across, 0};
    backend_.for_each(all.cells(), kernels::MarkOpenCells{battlefield_.costs(mover), bits, {}, all});
  }
}

kernels::TickEvents UnitTable::run_tick(kernels::BattleView battle, StageClock& clock) {
  ++version_;
  blows_.resize(slots());
  casualties_.resize(slots());
  battle.blows = blows_.data();
  battle.casualties = casualties_.data();
  clock.time(&StageTimes::decisions, [&] { backend_.for_each(slots(), kernels::Decide{battle}); });
  clock.time(&StageTimes::moves, [&] {
    backend_.for_each(slots(), kernels::ResolveMoves{battle});
    backend_.for_each(slots(), kernels::ApplyOutcomes{battle});
    if (link_claims_.size() == 0) return;
    link_claims_.fill_bytes(0);
    const kernels::LandingClaims landings{{link_claims_.data(), link_claims_.size()}};
    backend_.for_each(slots(), kernels::ClaimLandings{battle, landings});
    backend_.for_each(slots(), kernels::CrossLinks{battle, landings});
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
  blows_.resize(events.blows);
  casualties_.resize(events.casualties);
  for (int faction = 0; faction < factions_; ++faction) {
    alive_[faction] -= events.fallen[faction];
    data_.casualties[faction] = {fallen(faction) + events.fallen[faction], events.badly_hurt[faction] != 0};
  }
  return events;
}

}  // namespace wf::detail
