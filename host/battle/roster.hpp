#pragma once

#include <array>
#include <vector>

#include "host/fields/state.hpp"
#include "kernels/rules/battle/unit_table.hpp"
#include "warfield/scenario.hpp"

namespace wf::detail {

using kernels::UnitState;

/// A battle's units on the device, and the grids that say where they stand and have stood. Calls that return what is
/// on the device wait.
class Roster {
 public:
  /// It starts empty. The setting has been checked.
  Roster(const TerrainState& terrain, const Scenario& setting);

  /// All but what belongs to a tick or to the guidance.
  [[nodiscard]] kernels::BattleView view() const;

  /// Slots in use. The fallen keep theirs until the next `sort`.
  [[nodiscard]] std::size_t slots() const { return first_slots_[factions_]; }
  /// A faction's slots, in device memory.
  [[nodiscard]] std::span<const UnitState> soldiers(int faction) const { return part(soldiers_, faction); }
  [[nodiscard]] std::span<const Source> sources(int faction) const { return part(sources_, faction); }
  /// Bounds for `sources(faction)`.
  [[nodiscard]] const kernels::SourceSummary& summary(int faction) const { return summaries_[faction]; }
  /// As of the last `take_events`.
  [[nodiscard]] std::size_t alive(int faction) const { return alive_[faction]; }

  /// The recruits are alive, on open cells that are free. Sorts.
  void enlist(std::span<const UnitState> recruits);
  /// Drops the fallen, and brings neighbours on the ground together in memory.
  void sort();
  /// What the rules have reported since the last call.
  kernels::TickEvents take_events();
  /// After a change to the terrain.
  void note_walls(Area area);

  /// The ids are in rising order, here and in `find`.
  void assign(const kernels::BattleView& battle, std::span<const UnitId> ids, kernels::OrderKind order_kind);
  /// A record for each id, which is not `alive()` if there is no such unit.
  std::vector<UnitState> find(std::span<const UnitId> ids);
  [[nodiscard]] std::optional<UnitState> at(Cell cell) const;
  /// The slot on each cell of an area, or `kNoSlot`.
  [[nodiscard]] Grid<std::uint32_t> occupants(Area area) const;
  /// Every slot.
  [[nodiscard]] std::vector<UnitState> read() const;
  /// By id.
  [[nodiscard]] std::vector<UnitState> read_living() const;

  [[nodiscard]] Plane<std::uint8_t>& territory() { return territory_; }

 private:
  template <class T>
  [[nodiscard]] std::span<const T> part(const Buffer<T>& buffer, int faction) const {
    return buffer.span().subspan(first_slots_[faction], first_slots_[faction + 1] - first_slots_[faction]);
  }
  kernels::IdList upload(std::span<const UnitId> ids);
  /// Fills the slots from the first `count` of `old_soldiers_`.
  void reseat(std::size_t count);

  const TerrainState& terrain_;
  kernels::Backend& backend_;
  int factions_;
  std::vector<kernels::SourceSummary> summary_by_kind_;
  std::array<std::size_t, kMaxFactions> alive_{};
  std::array<std::size_t, kMaxFactions + 1> first_slots_{};
  std::array<kernels::SourceSummary, kMaxFactions> summaries_{};

  Plane<std::uint32_t> occupants_;
  Plane<std::uint8_t> territory_;
  Buffer<std::uint64_t> occupancy_;
  Buffer<kernels::KindStats> kinds_{backend_};
  Buffer<kernels::TickEvents> events_{backend_, 1};
  // By slot.
  Buffer<UnitState> soldiers_{backend_};
  Buffer<Source> sources_{backend_};
  Buffer<kernels::Intent> intents_{backend_};
  Buffer<kernels::GrantedStep> granted_steps_{backend_};
  Buffer<std::int32_t> hits_{backend_};
  // For sorting.
  Buffer<UnitState> old_soldiers_{backend_};
  Buffer<std::uint32_t> keys_{backend_};
  Buffer<std::uint32_t> old_slots_{backend_};
  // For finding.
  Buffer<UnitId> ids_{backend_};
  Buffer<UnitState> found_{backend_};
};

}  // namespace wf::detail
