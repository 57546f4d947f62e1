// How much a unit wants each cell, and which one it picks.
#pragma once

#include "kernels/rules/battle/local_search.hpp"

namespace wf::kernels {

/// The terms of a cell's potential, in 256ths.
struct PotentialTerms {
  std::int32_t support = 0;
  std::int32_t friends = 0;
  std::int32_t enemies = 0;
  std::int32_t ground = 0;
  std::int32_t near = 0;

  WARFIELD_RULE std::int32_t total() const { return support + friends + enemies + ground + near; }
};

/// The cells round `centre` that are beside an enemy whom a friend is attacking.
WARFIELD_RULE CellMask supporting_cells(const BattleView& battle, const UnitState& self, Cell centre, CellMask enemies,
                                        CellMask open) {
  CellMask fought;
  for (CellMask engaged = enemies & battle.occupancy.around(centre, OccupancyBits::kUnderAttack); engaged.any();) {
    const Cell offset = engaged.take();
    if (battle.units[battle.occupants[centre + offset]].attackers_besides(self) > 0) {
      fought = fought | CellMask::only(offset);
    }
  }
  return fought.any() ? fought.neighbours(open) : fought;
}

/// The influence of a unit's friends on a cell, up to the cap: the faction's influence minus the unit's own, which is
/// computed as if there were no walls.
WARFIELD_RULE int friends_at(const BattleView& battle, const UnitState& self, Cell at) {
  const FactionView& faction_view = battle.faction_views[self.faction];
  const KindStats& kind = battle.kinds[self.kind];
  const int own = weighted(kind.influence.strength, kind.falloff.weight(walk_length(at - self.cell())));
  return clamp(faction_view.influence[battle.terrain.index(at)] - own, 0, faction_view.weights.friend_cap);
}

/// The potential of an open cell.
WARFIELD_RULE PotentialTerms potential_at(const BattleView& battle, const UnitState& self, Cell at, bool supports) {
  const FixedWeights& weights = battle.faction_views[self.faction].weights;
  const std::int64_t threat = battle.threat(self.faction, battle.terrain.index(at));
  const int owner = battle.territory[at];
  const int ground = owner == kUnowned ? weights.free_ground : weights.enemy_ground;
  return {.support = supports ? weights.support : 0,
          .friends = weights.friends * friends_at(battle, self, at),
          .enemies = weights.enemies * static_cast<int>(min<std::int64_t>(threat, weights.enemy_cap)),
          .ground = threat == 0 && (owner == kUnowned || !battle.occupancy.friends(self.faction, owner)) ? ground : 0,
          // The unit's own cell counts as a step away, or it would never leave it.
          .near = weights.near * max(kHorizon + 1 - max(chebyshev(at - self.cell()), 1), 0)};
}

/// The offset of the reachable cell with the highest potential, or (0, 0) unless that beats the unit's own cell. The
/// unit moves against its flow field only to support a friend, or to take ground if that is its stance: otherwise the
/// field would bring it back, and it would oscillate.
WARFIELD_RULE Cell choose_cell(const BattleView& battle, const UnitState& self, const LocalSearch& local_search,
                               CellMask enemies, const Distance* field) {
  const FactionView& faction_view = battle.faction_views[self.faction];
  const CellMask support = faction_view.weights.support != 0 && enemies.any()
                               ? supporting_cells(battle, self, self.cell(), enemies, local_search.open())
                               : CellMask{};
  const auto distance_at = [&](Cell at) { return field != nullptr ? field[battle.terrain.index(at)] : kNoDistance; };
  const Distance here = distance_at(self.cell());
  const std::uint64_t tie_break = battle.rng.draw(self.id, Purpose::cell);

  Cell best;
  std::int32_t best_total = potential_at(battle, self, self.cell(), support.has({})).total();
  Distance best_distance = 0;  // These two make the unit's own cell win a tie.
  std::uint64_t best_rank = 0;
  for (CellMask cells = local_search.reachable(); cells.any();) {
    const Cell offset = cells.take();
    const Distance distance = distance_at(self.cell() + offset);
    const bool supports = support.has(offset);
    const bool allowed = here == kNoDistance || distance < here || supports;
    if (!allowed && !faction_view.takes_ground) continue;
    const PotentialTerms terms = potential_at(battle, self, self.cell() + offset, supports);
    const std::int32_t total = terms.total();
    if (total < best_total || (!allowed && terms.ground <= 0)) continue;
    if (total == best_total && distance > best_distance) continue;
    const std::uint64_t rank = rank_of(offset, walk_length(offset), tie_break);
    if (total == best_total && distance == best_distance && rank > best_rank) continue;
    best = offset;
    best_total = total;
    best_distance = distance;
    best_rank = rank;
  }
  return best;
}

}  // namespace wf::kernels
