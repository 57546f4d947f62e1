#pragma once

#include "warfield/layers.hpp"

namespace wf {

/// In a `FogOfWar`, a cell that has never been seen.
inline constexpr Influence kNeverSeen = (std::numeric_limits<Influence>::max)();

/// What one faction has seen. A cell holds the ticks since it was last seen: 0 if it is seen now, and `kNeverSeen`
/// until it first is. As a term with a cap, it scores the cells that are most worth scouting.
class WARFIELD_API FogOfWar final : public Layer {
 public:
  explicit FogOfWar(const Terrain& terrain);

  /// Sets the cells where `seen` is above 0 to 0, and adds `ticks`, at least 1, to all others that were ever seen. An
  /// age stops just below `kNeverSeen`. `seen` is another layer, on any terrain of the same size and device.
  void update(const Layer& seen, int ticks = 1);

  /// Goes back to what `read` gave, on any device. Throws if an age is below 0.
  void restore(const Grid<Influence>& ages);
};

}  // namespace wf
