#pragma once

#include <array>
#include <vector>

#include "host/fields/state.hpp"
#include "warfield/scenario.hpp"

namespace wf::detail {

/// A battle's units on the device, and the grids that say where they stand and have stood.
class Roster {
 public:
  /// The scenario has been checked.
  Roster(const TerrainState& terrain, const Scenario& scenario);

  /// All but the guides and the chance, which belong to a tick.
  [[nodiscard]] kernels::Board board() const;

  /// Slots in use. The fallen keep theirs until the next `sort`.
  [[nodiscard]] std::size_t slots() const { return first_slots_[factions_]; }
  [[nodiscard]] std::span<const Source> sources(int faction) const;
  /// Bounds for `sources(faction)`.
  [[nodiscard]] const kernels::SourceSummary& summary(int faction) const { return summaries_[faction]; }

  /// These two are as of the last `count_fallen`.
  [[nodiscard]] std::size_t fallen(int faction) const { return static_cast<std::size_t>(fallen_[faction]); }
  [[nodiscard]] std::size_t alive(int faction) const { return enlisted_[faction] - fallen(faction); }

  /// Waits.
  void count_fallen() { fallen_on_device_.read(fallen_); }

  /// Drops the fallen, and brings neighbours on the ground together in memory. The count must be up to date.
  void sort();

  /// Every slot. Waits.
  [[nodiscard]] std::vector<kernels::Soldier> read() const;
  [[nodiscard]] const Plane<std::uint8_t>& territory() const { return territory_; }

 private:
  const TerrainState& terrain_;
  kernels::Backend& backend_;
  int factions_;
  std::array<std::size_t, kMaxFactions> enlisted_{};
  std::array<std::int32_t, kMaxFactions> fallen_{};
  std::array<std::size_t, kMaxFactions + 1> first_slots_{};
  std::array<kernels::SourceSummary, kMaxFactions> summaries_{};

  Plane<std::uint32_t> occupants_;
  Plane<std::uint8_t> territory_;
  Buffer<std::uint64_t> presence_{backend_};
  Buffer<kernels::Kind> kinds_{backend_};
  Buffer<std::int32_t> fallen_on_device_{backend_, kMaxFactions};
  // By slot.
  Buffer<kernels::Soldier> soldiers_{backend_};
  Buffer<Source> sources_{backend_};
  Buffer<kernels::Intent> intents_{backend_};
  Buffer<bool> granted_{backend_};
  Buffer<std::int32_t> wounds_{backend_};
  // For sorting.
  Buffer<kernels::Soldier> old_soldiers_{backend_};
  Buffer<std::uint32_t> keys_{backend_};
  Buffer<std::uint32_t> old_slots_{backend_};
};

}  // namespace wf::detail
