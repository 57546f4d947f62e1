#pragma once

#include "warfield/battle.hpp"
#include "warfield/picture.hpp"
#include "warfield/tactics.hpp"

namespace wf::drawing {

/// Caches the layers that the overlays derive from a battle's influence and walls. They are rebuilt when the battle has
/// another `Terrain`, which happens after a seek or a change of device.
class DerivedLayers {
 public:
  static constexpr int kTicksAhead = 50;

  /// The front line between a faction and all the others.
  const Layer& front(const Battle& battle, int faction) {
    use_terrain_of(battle);
    if (!front_) {
      enemies_.emplace(*terrain_);
      front_.emplace(*terrain_);
    }
    std::vector<Term> others;
    for (int other = 0; other < std::ssize(battle.scenario().factions); ++other) {
      if (other != faction) others.push_back({battle.influence(other)});
    }
    enemies_->blend(others);
    front_->front(battle.influence(faction), *enemies_);
    return *front_;
  }

  /// Call this every few ticks for as long as the forecast is wanted.
  void observe(const Battle& battle, int faction) {
    use_terrain_of(battle);
    // After a long gap the armies cannot be matched with their earlier positions, so the forecast starts again.
    const bool continuous = forecast_ && faction == observed_faction_ && battle.tick() - observed_at_ <= kMaxGap;
    if (!continuous) forecast_.emplace(*terrain_);
    forecast_->observe(battle.influence(faction), battle.tick());
    observed_faction_ = faction;
    observed_at_ = battle.tick();
  }

  const Layer& forecast(const Battle& battle, int faction) {
    observe(battle, faction);
    forecast_->predict(kTicksAhead);
    return *forecast_;
  }

  struct ZoneView {
    Zones zones;
    std::uint64_t version = 0;  ///< That of the lists.
    std::vector<Choke> chokes{};
    std::vector<Colour> colours{};
  };
  const ZoneView& zones(const Battle& battle) {
    use_terrain_of(battle);
    if (!zones_) zones_ = ZoneView{Zones(CostMap(battle.terrain()))};
    ZoneView& view = *zones_;
    if (view.version != view.zones.version()) {
      view.chokes = view.zones.chokes();
      view.colours = zone_colours(view.zones.zones().size(), view.chokes);
      view.version = view.zones.version();
    }
    return view;
  }

 private:
  static constexpr int kMaxGap = 16;

  void use_terrain_of(const Battle& battle) {
    if (terrain_ == battle.terrain()) return;
    enemies_.reset();
    front_.reset();
    forecast_.reset();
    zones_.reset();
    terrain_ = battle.terrain();
  }

  std::optional<Terrain> terrain_;
  std::optional<PotentialField> enemies_;
  std::optional<PotentialField> front_;
  std::optional<Forecast> forecast_;
  std::optional<ZoneView> zones_;
  int observed_faction_ = 0;
  std::int64_t observed_at_ = 0;
};

}  // namespace wf::drawing
