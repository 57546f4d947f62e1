#pragma once

#include "host/battle/regiments/guides.hpp"
#include "host/battle/regiments/regiment_state.hpp"
#include "host/battle/unit_table.hpp"
#include "kernels/rules/battle/dressing.hpp"

namespace wf::detail {

/// A battle's regiments: what the host keeps of each, which units it has, and the log of events.
class Regiments {
 public:
  struct Data {
    std::vector<RegimentState> all;
    std::vector<BattleEvent> events;
  };

  /// The referenced objects must outlive it.
  Regiments(const Battlefield& battlefield, UnitTable& units, const std::int64_t& tick, Data data);

  [[nodiscard]] const Data& data() const { return data_; }
  [[nodiscard]] int count() const { return static_cast<int>(data_.all.size()); }
  [[nodiscard]] const RegimentState& operator[](int index) const { return data_.all[index]; }
  [[nodiscard]] RegimentState& operator[](int index) { return data_.all[index]; }
  /// By rising id. Some may have fallen.
  [[nodiscard]] const std::vector<UnitId>& roster(int index) const { return rosters_[index]; }
  [[nodiscard]] RegimentStatus status(int index) const;
  /// The nearest enemy regiment that a regiment's faction knows of. It prefers those that rout or those that do not.
  [[nodiscard]] std::optional<int> nearest_enemy(int index, bool routing) const;

  /// Adds units to the battle and to the regiments that they name, which have counted them already.
  void add(std::span<const NewUnit> units);
  /// Adds summoned units to the battle, and finds each a regiment if the battle has any.
  void recruit(std::vector<NewUnit> units);
  /// After the units of a save have been restored.
  void restore(std::span<const UnitState> units, std::span<const kernels::Station> stations);
  /// The same, after those of another battle have been copied.
  void copy_rosters(const Regiments& other);
  void log(BattleEvent::Type type, int index);

  /// Gives new stations to the units of each regiment that needs them.
  void dress();
  /// Tells the rules what the regiments are doing now.
  void publish();
  /// After each tick.
  void take_tallies();
  /// The view has the influence. Blocks until the device is done.
  void survey(const kernels::BattleView& battle);

 private:
  [[nodiscard]] int regiment_for_recruit(int faction, int kind);
  [[nodiscard]] kernels::RegimentView view_of(int index) const;
  void note_sightings(RegimentState& regiment) const;
  void dress(std::span<const kernels::DressingJob> jobs, std::span<const kernels::Strip> strips,
             std::span<const UnitId> ids);

  const Battlefield& battlefield_;
  const Scenario& scenario_;
  UnitTable& units_;
  const std::int64_t& tick_;
  kernels::Backend& backend_;
  Data data_;
  std::vector<std::vector<UnitId>> rosters_;
  Guides guides_{battlefield_};

  // Working memory.
  std::vector<kernels::RegimentView> views_;
  Buffer<kernels::RegimentSurvey> surveys_{backend_};
  kernels::Upload<kernels::DressingJob> jobs_{backend_};
  kernels::Upload<kernels::Strip> strips_{backend_};
  Buffer<std::uint32_t> sorting_{backend_};
};

}  // namespace wf::detail
