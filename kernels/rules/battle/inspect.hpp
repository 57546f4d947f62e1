// Looking into a battle. Nothing here writes to its state.
#pragma once

#include "kernels/rules/battle/decide.hpp"

namespace wf::kernels {

/// One unit's potential for each cell of a window, row by row.
struct Explain {
  struct Entry {
    Wishes wishes;
    bool reachable;
  };
  Board board;
  Soldier self;
  Window window;
  Entry* entries;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Cell at = window.first + cell_at(window.size(), index);
    if (board.terrain[at] == kWall) {
      entries[index] = {};
      return;
    }
    const Presence& presence = board.presence;
    const Patch beside = Patch::only({}).neighbours(presence.around(at, Presence::kOpen));
    const Patch enemies = presence.enemies_around(at, self.faction) & beside;
    const bool supports = enemies.any() && supporting_cells(board, self, at, enemies, ~Patch{}).any();
    const Cell offset = at - self.cell();
    const bool reachable =
        king_moves(offset) <= kHorizon &&
        (offset == Cell{} ||
         Surroundings(board, self, presence.enemies_around(self.cell(), self.faction)).reachable().has(offset));
    entries[index] = {wishes_at(board, self, at, supports), reachable};
  }
};

/// What one unit would decide if it were ready now.
struct Foresee {
  Board board;
  Soldier self;
  Decision* decision;

  WARFIELD_RULE void operator()(std::uint32_t /*index*/) const { *decision = Decider(board, self).decide(); }
};

}  // namespace wf::kernels
