#pragma once

#include <array>
#include <vector>

#include "tints.hpp"

namespace wf::drawing {

/// The colours of a scenario's factions, and the shades of them that tell its kinds apart. Kinds differ in lightness
/// and not in hue, so colour-blind people see the difference too.
class Palette {
 public:
  /// The default colours, as for the teams of a crowd.
  Palette() {
    for (int faction = 0; faction < kMaxFactions; ++faction) factions_[faction] = faction_colour(faction);
  }
  explicit Palette(const Scenario& scenario) : Palette() {
    // The first six are for infantry, archers, cavalry, gunners, tanks and turrets.
    constexpr std::array kShades{0, 42, -52, 21, -27, -75, 58, -39};
    for (std::size_t faction = 0; faction < scenario.factions.size(); ++faction)
      factions_[faction] = scenario.factions[faction].colour.value_or(factions_[faction]);
    for (const UnitKind& kind : scenario.kinds)
      shades_.push_back(kind.shade.value_or(kShades[shades_.size() % kShades.size()]));
  }

  [[nodiscard]] Colour faction(int index) const { return factions_[index]; }
  [[nodiscard]] Colour unit(int faction, int kind) const {
    const int shade = shades_[kind];
    return Tint::of(shade > 0 ? kWhite : Colour{}, static_cast<float>(std::abs(shade)) / 100).over(factions_[faction]);
  }
  /// A faction's colour, lightened to show on a dark panel.
  [[nodiscard]] Colour on_panel(int faction) const { return Tint::of(kWhite, 0.25F).over(factions_[faction]); }

 private:
  std::array<Colour, kMaxFactions> factions_;
  std::vector<int> shades_;
};

/// Black or white, whichever shows better on a colour.
inline Colour ink_on(Colour colour) { return 3 * colour.red + 6 * colour.green + colour.blue > 1450 ? kBlack : kWhite; }

}  // namespace wf::drawing
