#pragma once

#include <optional>

#include "command.hpp"
#include "warfield/battle.hpp"

namespace wf::cli {

/// The flags that say where a battle comes from: a scenario, a save, or two armies on a map.
class BattleOrigin {
 public:
  /// Returns the flag of the scenario, which every other way to start a battle excludes.
  Flag declare(Flags& flags);

  [[nodiscard]] Battle open(DeviceChoice& choice) const;

 private:
  [[nodiscard]] Scenario scenario() const;

  std::filesystem::path scenario_;
  std::filesystem::path resume_;
  std::filesystem::path map_;
  int side_ = 512;
  int units_ = 0;  ///< 0 to suit the map.
  std::optional<std::uint64_t> seed_;
};

}  // namespace wf::cli
