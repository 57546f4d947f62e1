// A scenario's terrain, and the movers that its kinds are.
#pragma once

#include "warfield/scenario.hpp"

namespace wf::detail {

inline constexpr std::size_t kMaxMovers = 8;
inline constexpr std::size_t kMaxBattleLinks = 65536;

/// Whether heights or opacity would make any difference to its rules or kinds.
bool uses_heights(const Scenario& scenario);

/// With its heights, opacity, surfaces and links.
Terrain terrain_of(const Device& device, const Scenario& scenario);

/// The different movers of some kinds. The first is the default one, whether or not any kind has it.
struct Movers {
  explicit Movers(const std::vector<UnitKind>& kinds);

  std::vector<Mover> all{Mover{}};
  std::vector<int> of_kind;
};

/// Each kind's costs, for those who have no device. They are worked out when they are first asked for.
class KindMaps {
 public:
  /// The scenario must outlive it.
  explicit KindMaps(const Scenario& scenario) : scenario_(scenario), movers_(scenario.kinds) {}

  [[nodiscard]] int mover_of(int kind) const { return movers_.of_kind[kind]; }
  const Grid<Cost>& operator[](int kind);

 private:
  const Scenario& scenario_;
  Movers movers_;
  std::optional<Terrain> terrain_;
  std::map<int, Grid<Cost>> by_mover_;
};

}  // namespace wf::detail
