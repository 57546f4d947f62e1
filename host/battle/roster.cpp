#include "host/battle/roster.hpp"

#include "warfield/battle.hpp"

namespace wf::detail {
namespace {

kernels::Kind kind_of(const UnitKind& kind) {
  return {kind.damage,     kind.armour,       kind.range,
          kind.move_ticks, kind.reload_ticks, {{}, kind.influence.strength, kind.influence.reach, kind.influence.hold}};
}

int blocks_along(int cells) { return kernels::divide_up(cells, kernels::Presence::kBlock); }

}  // namespace

Roster::Roster(const TerrainState& terrain, const Scenario& scenario)
    : terrain_(terrain),
      backend_(terrain.backend()),
      factions_(static_cast<int>(scenario.factions.size())),
      occupants_(backend_, scenario.map.size(), 0xFF),
      territory_(backend_, scenario.map.size(), kNobody) {
  std::vector<kernels::Kind> kinds;
  kinds.reserve(scenario.kinds.size());
  for (const UnitKind& kind : scenario.kinds) kinds.push_back(kind_of(kind));
  kinds_.assign(kinds);

  std::vector<kernels::Soldier> soldiers;
  for (int faction = 0; faction < factions_; ++faction) {
    for (const auto [cell, kind] : scenario.factions[faction].units) {
      soldiers.push_back({static_cast<std::uint32_t>(soldiers.size()), static_cast<std::int16_t>(cell.x),
                          static_cast<std::int16_t>(cell.y), static_cast<std::int16_t>(scenario.kinds[kind].health),
                          static_cast<std::uint8_t>(kind), static_cast<std::uint8_t>(faction), 0, 0});
      summaries_[faction] =
          kernels::SurveySources::merge(summaries_[faction], kernels::SourceSummary::of(kinds[kind].influence));
    }
    enlisted_[faction] = scenario.factions[faction].units.size();
    first_slots_[faction + 1] = soldiers.size();
  }
  soldiers_.assign(soldiers);
  const auto make_room = [&](auto&... buffers) { (buffers.resize(slots()), ...); };
  make_room(sources_, intents_, granted_, wounds_, old_soldiers_, keys_, old_slots_);
  presence_.resize(Size{blocks_along(scenario.map.width()), blocks_along(scenario.map.height())}.cells() * factions_);
  presence_.fill_bytes(0);
  wounds_.fill_bytes(0);
  fallen_on_device_.fill_bytes(0);

  backend_.for_each(slots(), kernels::Enlist{board()});
  sort();
}

kernels::Board Roster::board() const {
  return {.terrain = terrain_.costs.view(),
          .occupants = occupants_.view(),
          .territory = territory_.view(),
          .presence = {presence_.data(), blocks_along(occupants_.size().width), factions_},
          .kinds = kinds_.data(),
          .guides = nullptr,
          .fallen = fallen_on_device_.data(),
          .soldiers = soldiers_.data(),
          .sources = sources_.data(),
          .intents = intents_.data(),
          .granted = granted_.data(),
          .wounds = wounds_.data(),
          .chance = {}};
}

std::span<const Source> Roster::sources(int faction) const {
  return sources_.span().subspan(first_slots_[faction], first_slots_[faction + 1] - first_slots_[faction]);
}

void Roster::sort() {
  backend_.for_each(slots(), kernels::RankSoldiers{soldiers_.data(), keys_.data(), old_slots_.data()});
  backend_.sort_by_key(keys_.data(), old_slots_.data(), slots());
  for (int faction = 0; faction < factions_; ++faction)
    first_slots_[faction + 1] = first_slots_[faction] + alive(faction);
  std::swap(soldiers_, old_soldiers_);
  backend_.for_each(slots(), kernels::Reseat{board(), old_soldiers_.data(), old_slots_.data()});
}

std::vector<kernels::Soldier> Roster::read() const {
  std::vector<kernels::Soldier> soldiers(slots());
  soldiers_.read(soldiers);
  return soldiers;
}

}  // namespace wf::detail
