// How much a unit wants each cell, and which one it picks.
#pragma once

#include "kernels/rules/battle/surroundings.hpp"

namespace wf::kernels {

/// The terms of a cell's potential, in 256ths.
struct Wishes {
  std::int32_t support = 0;
  std::int32_t friends = 0;
  std::int32_t enemies = 0;
  std::int32_t ground = 0;
  std::int32_t near = 0;

  WARFIELD_RULE std::int32_t total() const { return support + friends + enemies + ground + near; }
};

/// The cells round `centre` that are beside an enemy whom a friend is attacking.
WARFIELD_RULE Patch supporting_cells(const Board& board, const Soldier& self, Cell centre, Patch enemies, Patch open) {
  Patch fought;
  for (Patch engaged = enemies & board.presence.around(centre, Presence::kEngaged); engaged.any();) {
    const Cell offset = engaged.take();
    if (board.soldiers[board.occupants[centre + offset]].attackers_besides(self) > 0) {
      fought = fought | Patch::only(offset);
    }
  }
  return fought.any() ? fought.neighbours(open) : fought;
}

/// The influence of a unit's friends on a cell, up to the cap: its faction's, less its own as over open ground.
WARFIELD_RULE int friends_at(const Board& board, const Soldier& self, Cell at) {
  const Guide& guide = board.guides[self.faction];
  const Kind& kind = board.kinds[self.kind];
  const int own = weighted(kind.influence.strength, kind.falloff.weight(walk_length(at - self.cell())));
  return clamped(guide.influence[board.terrain.index(at)] - own, 0, guide.tastes.friend_cap);
}

/// The potential of an open cell.
WARFIELD_RULE Wishes wishes_at(const Board& board, const Soldier& self, Cell at, bool supports) {
  const Tastes& tastes = board.guides[self.faction].tastes;
  const std::int64_t threat = board.threat(self.faction, board.terrain.index(at));
  const int owner = board.territory[at];
  const int ground = owner == kUnowned ? tastes.free_ground : tastes.enemy_ground;
  return {.support = supports ? tastes.support : 0,
          .friends = tastes.friends * friends_at(board, self, at),
          .enemies = tastes.enemies * static_cast<int>(least<std::int64_t>(threat, tastes.enemy_cap)),
          .ground = threat == 0 && owner != self.faction ? ground : 0,
          // The unit's own cell counts as a step away, or it would never leave it.
          .near = tastes.near * greatest(kHorizon + 1 - greatest(king_moves(at - self.cell()), 1), 0)};
}

/// The offset of the reachable cell with the highest potential, or (0, 0) unless that beats the unit's own cell.
/// Against its course it goes only to support a friend, or for ground if that is its stance: otherwise the course
/// would bring it back, and it would dither.
WARFIELD_RULE Cell choose_cell(const Board& board, const Soldier& self, const Surroundings& surroundings, Patch enemies,
                               const Distance* course) {
  const Guide& guide = board.guides[self.faction];
  const Patch support = guide.tastes.support != 0 && enemies.any()
                            ? supporting_cells(board, self, self.cell(), enemies, surroundings.open())
                            : Patch{};
  const auto distance_at = [&](Cell at) { return course != nullptr ? course[board.terrain.index(at)] : kNoDistance; };
  const Distance here = distance_at(self.cell());
  const std::uint64_t lot = board.chance.draw(self.id, Purpose::cell);

  Cell best;
  std::int32_t best_total = wishes_at(board, self, self.cell(), support.has({})).total();
  Distance best_distance = 0;  // These two make the unit's own cell win a tie.
  std::uint64_t best_rank = 0;
  for (Patch cells = surroundings.reachable(); cells.any();) {
    const Cell offset = cells.take();
    const Distance distance = distance_at(self.cell() + offset);
    const bool supports = support.has(offset);
    const bool allowed = here == kNoDistance || distance < here || supports;
    if (!allowed && !guide.takes_ground) continue;
    const Wishes wishes = wishes_at(board, self, self.cell() + offset, supports);
    const std::int32_t total = wishes.total();
    if (total < best_total || (!allowed && wishes.ground <= 0)) continue;
    if (total == best_total && distance > best_distance) continue;
    const std::uint64_t rank = rank_of(offset, walk_length(offset), lot);
    if (total == best_total && distance == best_distance && rank > best_rank) continue;
    best = offset;
    best_total = total;
    best_distance = distance;
    best_rank = rank;
  }
  return best;
}

}  // namespace wf::kernels
