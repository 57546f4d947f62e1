// Who moves, and over which surfaces and links, as `flow`, `path`, `safest` and `zones` take it from flags.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "sight_flags.hpp"
#include "warfield/costs.hpp"

namespace wf::cli {

/// A mover, and what the flags add to its map.
struct Movement {
  /// Warns of each link that has an end where the mover cannot stand.
  [[nodiscard]] CostMap costs_on(const Terrain& terrain) const;
  [[nodiscard]] Terrain terrain_of(const Device& device, const Grid<Cost>& map) const;
  /// With surfaces, the mover may stand on the map's walls, so a threat must cover them.
  [[nodiscard]] InfluenceOptions influence_options() const {
    return {.over_walls = surface.has_value(), .sight = sight.options};
  }

  Mover mover;
  std::optional<Grid<Surface>> surface;
  std::vector<Link> links;
  SightSetting sight{};
};

/// The flags --unit-size, --neighbours, --wall-cost, --wall-range, --surface, --surface-cost, --slope-cost,
/// --max-slope, --link and --one-way-link, and those of `SightFlags`.
class MoverFlags {
 public:
  void declare(Flags& flags);
  [[nodiscard]] Movement load(Size map) const;

 private:
  Flag declare_link(Flags& flags, bool one_way);

  Mover mover_;
  std::filesystem::path surface_;
  std::vector<Link> links_;
  SightFlags sight_;
};

/// The flag --footprint.
void declare_footprint(Flags& flags, std::optional<Size>& footprint);

}  // namespace wf::cli
