#pragma once

#include "host/battle/unit_table.hpp"

namespace wf::detail {

/// With `Rules::stagger_fields`, the tick within `solve_ticks` at which the `index`th of `count` things is done. The
/// seed decides who goes first.
bool has_turn(const Scenario& scenario, std::int64_t tick, int index, int count);

/// With fog, what each team knows of each cell. Without it, this holds nothing.
class Scouting {
 public:
  /// The referenced objects must outlive it.
  Scouting(const Battlefield& battlefield, const UnitTable& units);

  /// Cell (0, 0) of what a faction's team knows, on the device; null without fog.
  [[nodiscard]] const std::uint8_t* knowledge(int faction) const;
  /// The same on the host; empty without fog. Blocks until the device is done.
  [[nodiscard]] Grid<std::uint8_t> read(int faction) const;
  /// One for each team.
  [[nodiscard]] const std::vector<Plane<std::uint8_t>>& planes() const { return planes_; }
  void restore(std::span<const Grid<std::uint8_t>> planes);
  /// From the scouting of the same scenario and device.
  void copy_from(const Scouting& other);

  /// Called when that many ticks have run. Each team looks round at the start, and then every `solve_ticks`.
  void look(std::int64_t tick);

 private:
  [[nodiscard]] const Plane<std::uint8_t>& plane_of(int faction) const;

  const Battlefield& battlefield_;
  const UnitTable& units_;
  std::vector<int> leaders_;
  std::vector<Plane<std::uint8_t>> planes_;
  std::optional<InfluenceMap> seen_;
  Buffer<Source> lookouts_{battlefield_.device().backend()};
};

}  // namespace wf::detail
