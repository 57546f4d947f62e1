#pragma once

#include <utility>

#include "warfield/battle.hpp"
#include "warfield/fog.hpp"
#include "warfield/maps.hpp"

namespace wf::drawing {

/// The heights of a battle's map and what blocks sight on it, which the battle itself knows nothing of.
struct SightGround {
  Grid<Elevation> elevation{};
  Grid<Opacity> opacity{};
  SightOptions options{};
  bool generated = false;  ///< A grid that is empty is then that of the map that the battle's seed generates.
};

/// What one faction sees, and has seen while it was watched. It starts again for another faction, after a seek, and on
/// another device.
class FactionSight {
 public:
  static constexpr int kReach = 12;

  explicit FactionSight(SightGround ground) : ground_(std::move(ground)) {}

  /// Empty if the map has no heights.
  const Grid<Elevation>& elevation(const Battle& battle) {
    if (ground_.elevation.values().empty()) ground_.elevation = battle.scenario().elevation;
    if (ground_.opacity.values().empty()) ground_.opacity = battle.scenario().opacity;
    if (std::exchange(ground_.generated, false)) {
      Landscape land = generate_landscape(battle.scenario().map.size(), battle.scenario().seed);
      if (ground_.elevation.values().empty()) ground_.elevation = std::move(land.elevation);
      if (ground_.opacity.values().empty()) ground_.opacity = std::move(land.opacity);
    }
    return ground_.elevation;
  }

  /// Call this every few ticks for as long as the memory is wanted, and before `seen` and `fog`.
  void observe(const Battle& battle, int faction) {
    if (!watch_ || watch_->battlefield != battle.terrain() || watch_->faction != faction) {
      const Terrain own(battle.device(), Landscape{battle.scenario().map, elevation(battle), ground_.opacity});
      watch_ = Watch{battle.terrain(), faction, battle.tick() - 1, own, InfluenceMap(own, {.sight = ground_.options}),
                     FogOfWar(own)};
    }
    watch_->own.edit({}, battle.scenario().map);
    battle.spread_sight(faction, kReach, watch_->seen);
    const std::int64_t ticks = battle.tick() - std::exchange(watch_->tick, battle.tick());
    if (ticks > 0) watch_->fog.update(watch_->seen, static_cast<int>(std::min<std::int64_t>(ticks, kNeverSeen - 1)));
  }

  [[nodiscard]] const Layer& seen() const { return watch_->seen; }
  [[nodiscard]] const Layer& fog() const { return watch_->fog; }

 private:
  struct Watch {
    Terrain battlefield;
    int faction;
    std::int64_t tick;
    Terrain own;
    InfluenceMap seen;
    FogOfWar fog;
  };

  SightGround ground_;
  std::optional<Watch> watch_;
};

}  // namespace wf::drawing
