// A map and the threat on it, as `influence`, `flow`, `path`, `safest`, `zones` and `scen` take them from flags.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "map_flags.hpp"
#include "mover_flags.hpp"
#include "warfield/costs.hpp"
#include "warfield/picture.hpp"

namespace wf::cli {

/// The flags --sources and --faction.
class SourceFlags {
 public:
  /// Returns --sources.
  Flag declare(Flags& flags, std::string_view columns = "x, y, strength and reach");
  /// None without --sources.
  [[nodiscard]] std::optional<std::vector<Source>> load(Size map) const;
  [[nodiscard]] std::optional<std::vector<Source>> load_as_viewers(Size map) const;

 private:
  std::filesystem::path file_;
  std::string faction_;
};

struct Threat {
  std::vector<Source> sources;
  double weight = 1;
};

/// Those flags and --weight.
class ThreatFlags {
 public:
  void declare(Flags& flags);
  [[nodiscard]] std::optional<Threat> load(Size map) const;

 private:
  SourceFlags sources_;
  double weight_ = 1;
};

/// A mover's costs on a map, under a threat, if there is one.
class Ground {
 public:
  Ground(const Device& device, const Grid<Cost>& map, const std::optional<Threat>& threat,
         const Movement& movement = {});

  [[nodiscard]] const Terrain& terrain() const { return terrain_; }
  [[nodiscard]] const CostMap& costs() const { return costs_; }
  /// Null if there is no threat.
  [[nodiscard]] const Layer* threat() const { return influence_ ? &*influence_ : nullptr; }

  /// The ground as the mover's surface costs and slopes make it, its heights, and the threat.
  [[nodiscard]] Picture picture() const;

 private:
  Terrain terrain_;
  Mover mover_;
  CostMap costs_;
  std::optional<InfluenceMap> influence_;
};

}  // namespace wf::cli
