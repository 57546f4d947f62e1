#include "host/battle/roster.hpp"

#include <numeric>

#include "kernels/tasks.hpp"
#include "warfield/battle.hpp"

namespace wf::detail {
namespace {

using kernels::Presence;
using kernels::Transfer;

static_assert(kNobody == kernels::kUnowned);

kernels::Kind kind_of(const UnitKind& kind) {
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
      presence_(backend_, Presence::words_for(setting.map.size(), factions_)) {
  std::vector<kernels::Kind> kinds;
  for (const UnitKind& kind : setting.kinds) {
    kinds.push_back(kind_of(kind));
    summary_by_kind_.push_back(kernels::SourceSummary::of(kinds.back().influence));
  }
  kinds_.assign(kinds);
  presence_.fill_bytes(0);
  tidings_.fill_bytes(0);
  note_walls({{}, setting.map.size()});
}

kernels::Board Roster::board() const {
  return {.terrain = terrain_.costs.view(),
          .occupants = occupants_.view(),
          .territory = territory_.view(),
          .presence = {presence_.data(), Presence::blocks_for(occupants_.size()).width, factions_},
          .kinds = kinds_.data(),
          .tidings = tidings_.data(),
          .soldiers = soldiers_.data(),
          .sources = sources_.data(),
          .intents = intents_.data(),
          .strides = strides_.data(),
          .blows = blows_.data()};
}

void Roster::enlist(std::span<const Soldier> recruits) {
  const std::size_t old = slots();
  const std::size_t count = old + recruits.size();
  const auto make_room = [&](auto&... buffers) { (buffers.resize(count), ...); };
  make_room(old_soldiers_);
  backend_.copy({Transfer::on_device, old_soldiers_.data(), soldiers_.data(), old * sizeof(Soldier)});
  backend_.copy({Transfer::to_device, old_soldiers_.data() + old, recruits.data(), recruits.size_bytes()});
  make_room(soldiers_, sources_, intents_, strides_, keys_, old_slots_);
  blows_.resize(count * (factions_ + 1));
  blows_.fill_bytes(0);

  for (const Soldier& recruit : recruits) {
    ++alive_[recruit.faction];
    auto& summary = summaries_[recruit.faction];
    summary = kernels::SurveySources::merge(summary, summary_by_kind_[recruit.kind]);
  }
  backend_.for_each(recruits.size(), kernels::Enlist{board(), old_soldiers_.data() + old});
  reseat(count);
}

void Roster::sort() {
  std::swap(soldiers_, old_soldiers_);
  reseat(slots());
}

void Roster::reseat(std::size_t count) {
  backend_.for_each(count, kernels::RankSoldiers{old_soldiers_.data(), keys_.data(), old_slots_.data()});
  backend_.sort_by_key(keys_.data(), old_slots_.data(), count);
  for (int faction = 0; faction < factions_; ++faction) {
    first_slots_[faction + 1] = first_slots_[faction] + alive(faction);
  }
  backend_.for_each(slots(), kernels::Reseat{board(), old_soldiers_.data(), old_slots_.data()});
}

kernels::Tidings Roster::take_tidings() {
  const kernels::Tidings tidings = fetch(backend_, tidings_.data());
  tidings_.fill_bytes(0);
  for (int faction = 0; faction < factions_; ++faction) alive_[faction] -= tidings.fallen[faction];
  return tidings;
}

void Roster::note_walls(Area area) {
  const Cell corner{area.corner.x & -Presence::kBlock, area.corner.y & -Presence::kBlock};
  const Size blocks{kernels::divide_up(area.corner.x + area.size.width - corner.x, Presence::kBlock),
                    kernels::divide_up(area.corner.y + area.size.height - corner.y, Presence::kBlock)};
  backend_.for_each(blocks.cells(), kernels::MarkOpenCells{board(), corner, blocks});
}

kernels::IdList Roster::upload(std::span<const UnitId> ids) {
  ids_.assign(ids);
  return {ids_.data(), static_cast<std::uint32_t>(ids.size())};
}

void Roster::assign(const kernels::Board& board, std::span<const UnitId> ids, kernels::Duty duty) {
  if (!ids.empty()) backend_.for_each(slots(), kernels::Assign{board, upload(ids), duty});
}

std::vector<Soldier> Roster::find(std::span<const UnitId> ids) {
  std::vector<Soldier> found(ids.size());
  found_.resize(ids.size());
  found_.fill_bytes(0);
  backend_.for_each(slots(), kernels::Locate{soldiers_.data(), upload(ids), found_.data()});
  found_.read(found);
  return found;
}

std::optional<Soldier> Roster::at(Cell cell) const {
  const std::uint32_t slot = fetch(backend_, &occupants_.view()[cell]);
  if (slot == kernels::kNoSlot) return std::nullopt;
  return fetch(backend_, soldiers_.data() + slot);
}

Grid<std::uint32_t> Roster::occupants(Area area) const {
  Grid<std::uint32_t> part(area.size);
  occupants_.read(part, area.corner);
  return part;
}

std::vector<Soldier> Roster::read() const {
  std::vector<Soldier> soldiers(slots());
  soldiers_.read(soldiers);
  return soldiers;
}

std::vector<Soldier> Roster::read_living() const {
  std::vector<Soldier> living(std::accumulate(alive_.begin(), alive_.end(), std::size_t{0}));
  backend_.for_each(slots(), kernels::RankById{soldiers_.data(), keys_.data(), old_slots_.data()});
  backend_.sort_by_key(keys_.data(), old_slots_.data(), slots());
  backend_.for_each(living.size(), kernels::CopySlots{soldiers_.data(), old_slots_.data(), old_soldiers_.data()});
  old_soldiers_.read(living);
  return living;
}

}  // namespace wf::detail
