#include "host/battle/emplacements.hpp"

#include <algorithm>
#include <numeric>

namespace wf::detail {

Emplacements::Emplacements(const Battlefield& battlefield, const UnitTable& units)
    : battlefield_(battlefield), units_(units), layers_(battlefield.scenario().factions.size()) {}

bool Emplacements::update() {
  if (std::ranges::none_of(units_.kinds(), &kernels::KindStats::is_emplacement)) return false;
  remove_fallen();
  add_newcomers();
  const bool new_walls = std::exchange(walls_, battlefield_.version()) != battlefield_.version();
  bool changed = false;
  for (std::optional<LiveInfluence>& layer : layers_) {
    if (!layer) continue;
    if (layer->pending() > 0) changed |= layer->apply() > 0;
    changed |= new_walls;
  }
  return changed;
}

void Emplacements::add_newcomers() {
  const UnitId first = std::exchange(next_id_, units_.data().next_id);
  if (first == next_id_) return;
  // A restored battle may have had far more ids than it has units.
  std::vector<UnitId> ids(first == 0 ? 0 : next_id_ - first);
  std::iota(ids.begin(), ids.end(), first);
  for (const UnitState& unit : first == 0 ? units_.read_slots() : units_.find(ids)) {
    if (!unit.alive() || !units_.kinds()[unit.kind].is_emplacement()) continue;
    std::optional<LiveInfluence>& layer = layers_[unit.faction];
    if (!layer) layer.emplace(battlefield_.terrain());
    layer->set(unit.id, units_.kinds()[unit.kind].influence_at(unit.cell()));
    standing_.push_back(unit.id);
  }
}

void Emplacements::remove_fallen() {
  std::uint64_t fallen = 0;
  for (int faction = 0; faction < std::ssize(layers_); ++faction) {
    if (layers_[faction]) fallen += units_.fallen(faction);
  }
  if (std::exchange(fallen_, fallen) == fallen || standing_.empty()) return;
  const std::vector<UnitState> found = units_.find(standing_);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (found[i].alive()) {
      standing_[kept++] = standing_[i];
      continue;
    }
    for (std::optional<LiveInfluence>& layer : layers_) {
      if (layer) layer->remove(standing_[i]);
    }
  }
  standing_.resize(kept);
}

}  // namespace wf::detail
