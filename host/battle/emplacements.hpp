#pragma once

#include <optional>

#include "host/battle/unit_table.hpp"
#include "warfield/live.hpp"

namespace wf::detail {

/// The influence of the emplacements: units that never move and reach far. Each is spread once when it comes, and taken
/// back when it falls. Among the unit table's sources they have no strength.
class Emplacements {
 public:
  /// The referenced objects must outlive it.
  Emplacements(const Battlefield& battlefield, const UnitTable& units);

  /// Follows the units and the walls. Returns whether a layer may have changed since the last call.
  bool update();
  /// Null if the faction has never had one.
  [[nodiscard]] const Layer* layer(int faction) const { return layers_[faction] ? &*layers_[faction] : nullptr; }

 private:
  void add_newcomers();
  void remove_fallen();

  const Battlefield& battlefield_;
  const UnitTable& units_;
  std::vector<std::optional<LiveInfluence>> layers_;
  std::vector<UnitId> standing_;
  // As of the last update.
  UnitId next_id_ = 0;
  std::uint64_t fallen_ = 0;
  std::uint64_t walls_ = 0;
};

}  // namespace wf::detail
