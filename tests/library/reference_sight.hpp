// The rule of docs/sight.md in plain geometry. It shares no code with the kernels.
#pragma once

#include "warfield/terrain.hpp"

namespace wf::reference {

struct PlainSight {
  [[nodiscard]] bool sees(Cell from, Cell to) const;
  /// Of `sight` sources with the straight falloff.
  [[nodiscard]] Grid<Influence> influence(std::span<const AreaSource> areas) const;

  Landscape land;
  SightOptions options{};
};

}  // namespace wf::reference
