// Fetches what a rule will soon read of the map. A tick would otherwise spend much of its time waiting for memory.
#pragma once

#include "kernels/rules/battle/tick.hpp"

namespace wf::cpu {

inline constexpr std::size_t kLookAhead = 12;

// Unless they are inlined early, gcc finds that these functions have no effect, and drops them.
template <class T>
[[gnu::always_inline]] inline void fetch_around(const T* layer, int index, int pitch) {
  for (const int row : {-pitch, 0, pitch}) __builtin_prefetch(layer + index + row);
}

template <class Rule>
[[gnu::always_inline]] inline void look_ahead(const Rule& /*rule*/, std::uint32_t /*index*/) {}

[[gnu::always_inline]] inline void look_ahead(const kernels::Decide& rule, std::uint32_t slot) {
  const kernels::Board& board = rule.board;
  const kernels::Soldier& soldier = board.soldiers[slot];
  const int index = board.terrain.index(soldier.cell());
  fetch_around(board.occupants.data, index, board.terrain.pitch);
  __builtin_prefetch(board.terrain.data + index);
  if (const Distance* course = board.guides[soldier.faction].march.distances) {
    fetch_around(course, index, board.terrain.pitch);
  }
}

[[gnu::always_inline]] inline void look_ahead(const kernels::Claim& rule, std::uint32_t slot) {
  const kernels::Board& board = rule.board;
  fetch_around(board.occupants.data, board.terrain.index(board.soldiers[slot].cell()), board.terrain.pitch);
}

[[gnu::always_inline]] inline void look_ahead(const kernels::Settle& rule, std::uint32_t slot) {
  const kernels::Board& board = rule.board;
  const int index = board.terrain.index(board.soldiers[slot].cell());
  __builtin_prefetch(board.terrain.data + index);
  __builtin_prefetch(board.occupants.data + index);
  __builtin_prefetch(board.territory.data + index);
}

}  // namespace wf::cpu
