#include "host/battle/roster.hpp"

#include <numeric>

#include "kernels/tasks.hpp"
#include "warfield/battle.hpp"

namespace wf::detail {
namespace {

using kernels::OccupancyBits;
using kernels::Transfer;

static_assert(kNobody == kernels::kUnowned);

kernels::KindStats kind_of(const UnitKind& kind) {
  const Source source{{}, kind.influence.strength, kind.influence.reach, kind.influence.hold};
  return {kind.health,     kind.damage,       kind.armour, kind.range,
          kind.move_ticks, kind.reload_ticks, source,      kernels::Falloff::of(source, nullptr)};
}

}  // namespace

Roster::Roster(const TerrainState& terrain, const Scenario& setting)
    : terrain_(terrain),
      backend_(terrain.backend()),
      factions_(static_cast<int>(setting.factions.size())),
      occupants_(backend_, setting.map.size(), 0xFF),
      territory_(backend_, setting.map.size(), kNobody),
      occupancy_(backend_, OccupancyBits::words_for(setting.map.size(), factions_)) {
  std::vector<kernels::KindStats> kinds;
  for (const UnitKind& kind : setting.kinds) {
    kinds.push_back(kind_of(kind));
    summary_by_kind_.push_back(kernels::SourceSummary::of(kinds.back().influence));
  }
  kinds_.assign(kinds);
  occupancy_.fill_bytes(0);
  events_.fill_bytes(0);
  note_walls({{}, setting.map.size()});
}

kernels::BattleView Roster::view() const {
  return {.terrain = terrain_.costs.view(),
          .occupants = occupants_.view(),
          .territory = territory_.view(),
          .occupancy = {occupancy_.data(), OccupancyBits::blocks_for(occupants_.size()).width, factions_},
          .kinds = kinds_.data(),
          .events = events_.data(),
          .units = soldiers_.data(),
          .sources = sources_.data(),
          .intents = intents_.data(),
          .granted_steps = granted_steps_.data(),
          .hits = hits_.data()};
}

void Roster::enlist(std::span<const UnitState> recruits) {
  const std::size_t old = slots();
  const std::size_t count = old + recruits.size();
  const auto make_room = [&](auto&... buffers) { (buffers.resize(count), ...); };
  make_room(old_soldiers_);
  backend_.copy({Transfer::on_device, old_soldiers_.data(), soldiers_.data(), old * sizeof(UnitState)});
  backend_.copy({Transfer::to_device, old_soldiers_.data() + old, recruits.data(), recruits.size_bytes()});
  make_room(soldiers_, sources_, intents_, granted_steps_, keys_, old_slots_);
  hits_.resize(count * (factions_ + 1));
  hits_.fill_bytes(0);

  for (const UnitState& recruit : recruits) {
    ++alive_[recruit.faction];
    auto& summary = summaries_[recruit.faction];
    summary = kernels::SummarizeSources::merge(summary, summary_by_kind_[recruit.kind]);
  }
  backend_.for_each(recruits.size(), kernels::PlaceNewUnits{view(), old_soldiers_.data() + old});
  reseat(count);
}

void Roster::sort() {
  std::swap(soldiers_, old_soldiers_);
  reseat(slots());
}

void Roster::reseat(std::size_t count) {
  backend_.for_each(count, kernels::RankByPlace{old_soldiers_.data(), keys_.data(), old_slots_.data()});
  backend_.sort_by_key(keys_.data(), old_slots_.data(), count);
  for (int faction = 0; faction < factions_; ++faction) {
    first_slots_[faction + 1] = first_slots_[faction] + alive(faction);
  }
  backend_.for_each(slots(), kernels::FillSortedSlots{view(), old_soldiers_.data(), old_slots_.data()});
}

kernels::TickEvents Roster::take_events() {
  const kernels::TickEvents events = fetch(backend_, events_.data());
  events_.fill_bytes(0);
  for (int faction = 0; faction < factions_; ++faction) alive_[faction] -= events.fallen[faction];
  return events;
}

void Roster::note_walls(Area area) {
  const Cell corner{area.corner.x & -OccupancyBits::kBlock, area.corner.y & -OccupancyBits::kBlock};
  const Size blocks{kernels::divide_up(area.corner.x + area.size.width - corner.x, OccupancyBits::kBlock),
                    kernels::divide_up(area.corner.y + area.size.height - corner.y, OccupancyBits::kBlock)};
  backend_.for_each(blocks.cells(), kernels::MarkOpenCells{view(), corner, blocks});
}

kernels::IdList Roster::upload(std::span<const UnitId> ids) {
  ids_.assign(ids);
  return {ids_.data(), static_cast<std::uint32_t>(ids.size())};
}

void Roster::assign(const kernels::BattleView& battle, std::span<const UnitId> ids, kernels::OrderKind order_kind) {
  if (!ids.empty()) backend_.for_each(slots(), kernels::SetOrderKind{battle, upload(ids), order_kind});
}

std::vector<UnitState> Roster::find(std::span<const UnitId> ids) {
  std::vector<UnitState> found(ids.size());
  found_.resize(ids.size());
  found_.fill_bytes(0);
  backend_.for_each(slots(), kernels::FindUnits{soldiers_.data(), upload(ids), found_.data()});
  found_.read(found);
  return found;
}

std::optional<UnitState> Roster::at(Cell cell) const {
  const std::uint32_t slot = fetch(backend_, &occupants_.view()[cell]);
  if (slot == kernels::kNoSlot) return std::nullopt;
  return fetch(backend_, soldiers_.data() + slot);
}

Grid<std::uint32_t> Roster::occupants(Area area) const {
  Grid<std::uint32_t> part(area.size);
  occupants_.read(part, area.corner);
  return part;
}

std::vector<UnitState> Roster::read() const {
  std::vector<UnitState> soldiers(slots());
  soldiers_.read(soldiers);
  return soldiers;
}

std::vector<UnitState> Roster::read_living() const {
  std::vector<UnitState> living(std::accumulate(alive_.begin(), alive_.end(), std::size_t{0}));
  backend_.for_each(slots(), kernels::RankById{soldiers_.data(), keys_.data(), old_slots_.data()});
  backend_.sort_by_key(keys_.data(), old_slots_.data(), slots());
  backend_.for_each(living.size(), kernels::CopySlots{soldiers_.data(), old_slots_.data(), old_soldiers_.data()});
  old_soldiers_.read(living);
  return living;
}

}  // namespace wf::detail
