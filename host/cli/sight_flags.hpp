// The heights of a map, and what blocks sight on it, as the commands and the viewer take them from flags.
#pragma once

#include "flags.hpp"
#include "warfield/terrain.hpp"

namespace wf::cli {

/// What the flags add to a map. A grid is empty if its flag was not given.
struct SightSetting {
  void apply_to(Terrain& terrain) const;

  Grid<Elevation> elevation{};
  Grid<Opacity> opacity{};
  SightOptions options{};
};

/// The flags --elevation, --elevation-scale, --opacity, --eye-height and --target-height.
class SightFlags {
 public:
  /// Returns them all, with --elevation first.
  std::vector<Flag> declare(Flags& flags);
  [[nodiscard]] SightSetting load(Size map) const;

 private:
  std::filesystem::path elevation_;
  std::optional<double> scale_;
  std::filesystem::path opacity_;
  SightOptions options_;
};

}  // namespace wf::cli
