#pragma once

#include <array>
#include <vector>

#include "host/battle/battlefield.hpp"
#include "host/battle/stage_clock.hpp"
#include "kernels/rules/battle/battle_view.hpp"

namespace wf::detail {

using kernels::UnitState;

/// A unit that is to join the battle.
struct NewUnit {
  int faction;
  Placement placement;
  int regiment = 0;
};

/// A battle's units on the device, and the grids that say where they stand and have stood. Calls that return what is
/// on the device block until it is done.
class UnitTable {
 public:
  struct Casualties {
    std::uint64_t fallen = 0;
    bool badly_hurt = false;  ///< Whether any of the faction's units was badly hurt after the last tick.
  };
  /// What the host keeps.
  struct Data {
    UnitId next_id = 0;
    std::vector<Casualties> casualties;  ///< By faction.
    bool has_regiments = false;          ///< Then each unit has a `Station`.
  };

  /// It starts with no units. The battlefield must outlive it.
  UnitTable(const Battlefield& battlefield, Data data);

  [[nodiscard]] const Data& data() const { return data_; }
  /// Rises whenever units come, move or fall.
  [[nodiscard]] std::uint64_t version() const { return version_; }
  [[nodiscard]] const std::vector<kernels::KindStats>& kinds() const { return host_kinds_; }
  /// The battle view, without the parts that the fields and the orders add.
  [[nodiscard]] kernels::BattleView view() const;

  /// Slots in use. Dead units keep theirs until the next `sort`.
  [[nodiscard]] std::size_t slots() const { return first_slots_[factions_]; }
  /// For the number of factions, it is `slots()`.
  [[nodiscard]] std::size_t first_slot(int faction) const { return first_slots_[faction]; }
  /// In device memory.
  [[nodiscard]] UnitState* states() const { return units_.data(); }
  /// A faction's slots, in device memory.
  [[nodiscard]] std::span<const UnitState> states(int faction) const { return part(units_, faction); }
  /// An emplacement's has no strength.
  [[nodiscard]] std::span<const Source> sources(int faction) const { return part(sources_, faction); }
  /// Lends the memory that sorting works in, as room for a source a slot. Any other call may overwrite it.
  [[nodiscard]] Source* room_for_sources() const {
    static_assert(sizeof(Source) <= sizeof(UnitState));
    return reinterpret_cast<Source*>(unsorted_.data());
  }
  /// Bounds for `sources(faction)`. The total strength includes the emplacements.
  [[nodiscard]] const kernels::SourceSummary& source_summary(int faction) const { return summaries_[faction]; }
  /// The same for all factions together.
  [[nodiscard]] kernels::SourceSummary source_summary() const;

  [[nodiscard]] std::size_t alive() const;
  [[nodiscard]] std::size_t alive(int faction) const { return alive_[faction]; }
  [[nodiscard]] std::uint64_t fallen(int faction) const { return data_.casualties[faction].fallen; }
  [[nodiscard]] bool badly_hurt(int faction) const { return data_.casualties[faction].badly_hurt; }
  /// Whether it had units and has lost them all.
  [[nodiscard]] bool wiped_out(int faction) const { return alive(faction) == 0 && fallen(faction) > 0; }

  /// A record for each id, which is not `alive()` if there is no such unit. The time does not depend on the army's
  /// size.
  [[nodiscard]] std::vector<UnitState> find(std::span<const UnitId> ids) const;
  /// Throws if no unit has ever had that id.
  void check_known(UnitId id) const;
  /// Throws if the unit is dead or never existed.
  [[nodiscard]] UnitState living(UnitId id) const;
  [[nodiscard]] std::optional<UnitState> at(Cell cell) const;
  /// The slot on each cell of an area, or `kNoSlot`.
  [[nodiscard]] Grid<std::uint32_t> occupants(Area area) const;
  [[nodiscard]] Grid<std::uint8_t> owners(Area area) const;
  /// Every slot, including dead units.
  [[nodiscard]] std::vector<UnitState> read_slots() const;
  /// By id.
  [[nodiscard]] std::vector<UnitState> read_living() const;
  /// Of living units. It is empty in a battle with no regiments.
  [[nodiscard]] std::vector<kernels::Station> stations_of(std::span<const UnitState> units) const;
  [[nodiscard]] kernels::IdIndex id_index() const;
  [[nodiscard]] Grid<std::uint8_t> read_territory() const { return territory_.read(); }
  void read_territory(std::span<std::uint8_t> out) const { read_into(territory_, out); }
  [[nodiscard]] std::size_t cells_held(int faction) const;
  /// Those of the last tick, in device memory and in no order. No blow is marked as fatal.
  [[nodiscard]] std::span<const Blow> blows() const { return blows_.span(); }
  [[nodiscard]] std::span<const Casualty> casualties() const { return casualties_.span(); }

  /// Gives each the next id. Their cells are open and free.
  void add(std::span<const NewUnit> added);
  /// Fills an empty table from a save.
  void restore(std::span<const UnitState> units, std::span<const kernels::Station> stations,
               const Grid<std::uint8_t>& territory);
  /// Fills an empty table from one of the same scenario and device.
  void copy_from(const UnitTable& other);
  /// Tells the rules where the regiments stand, and what they are doing.
  void set_regiments(std::span<const kernels::RegimentView> regiments);
  /// What has happened to each regiment in the tick that has just run.
  std::vector<kernels::RegimentTally> take_tallies();
  /// The ids are distinct. With `takes_post`, which is for units in no formation, their cells become their posts.
  void set_order_kind(std::span<const UnitId> ids, kernels::OrderKind kind, bool takes_post = false);
  /// Leaves all units that have this kind of order with none.
  void clear_order_kind(kernels::OrderKind kind);
  /// Copies the walls of an area into the occupancy bits, after they have changed.
  void copy_walls(Area area);

  /// Lets every unit decide, move and strike, and returns what happened.
  kernels::TickEvents run_tick(kernels::BattleView battle, StageClock& clock);
  /// The events of the opening position, which no tick led to.
  kernels::TickEvents report_opening(const kernels::BattleView& battle);
  /// Forgets the blows and the casualties of the last tick.
  void clear_log() {
    blows_.resize(0);
    casualties_.resize(0);
  }
  /// Drops dead units, and brings neighbours on the ground together in memory.
  void sort();

 private:
  template <class T>
  [[nodiscard]] std::span<const T> part(const Buffer<T>& buffer, int faction) const {
    return buffer.span().subspan(first_slots_[faction], first_slots_[faction + 1] - first_slots_[faction]);
  }
  void upload_kinds();
  /// Sizes the arrays that go by slot, whose contents it loses.
  void make_room(std::size_t count);
  void insert(std::span<const UnitState> units, std::span<const kernels::Station> stations);
  /// Fills the slots from the first `count` of `unsorted_`.
  void fill_slots(std::size_t count);
  kernels::TickEvents take_events();

  const Battlefield& battlefield_;
  kernels::Backend& backend_;
  int factions_;
  Data data_;
  std::uint64_t version_ = 1;
  std::vector<kernels::KindStats> host_kinds_;
  std::array<std::size_t, kMaxFactions> alive_{};
  std::array<std::size_t, kMaxFactions + 1> first_slots_{};
  std::array<kernels::SourceSummary, kMaxFactions> summaries_{};

  Plane<std::uint32_t> occupants_;
  Plane<std::uint8_t> territory_;
  Buffer<std::uint64_t> occupancy_;
  std::uint64_t teams_ = 0;
  std::vector<Buffer<std::uint64_t>> open_cells_;  ///< For each mover after the first.
  Buffer<std::int16_t> bonuses_{backend_};
  Buffer<std::uint64_t> link_claims_{backend_};
  Buffer<kernels::RegimentView> regiments_{backend_};
  Buffer<kernels::RegimentTally> tallies_{backend_};
  Buffer<kernels::KindStats> kinds_{backend_};
  Buffer<kernels::TickEvents> events_{backend_, 1};
  // During a tick these have room for one of each unit.
  Buffer<Blow> blows_{backend_};
  Buffer<Casualty> casualties_{backend_};
  Buffer<std::uint32_t> id_buckets_{backend_, 1};
  // By slot.
  Buffer<UnitState> units_{backend_};
  Buffer<kernels::Station> stations_{backend_};
  Buffer<Source> sources_{backend_};
  Buffer<kernels::Intent> intents_{backend_};
  Buffer<kernels::GrantedStep> granted_steps_{backend_};
  Buffer<std::int32_t> hits_{backend_};
  Buffer<std::uint32_t> next_in_bucket_{backend_};
  // Working memory for sorting, which holds nothing between calls.
  Buffer<UnitState> unsorted_{backend_};
  Buffer<kernels::Station> unsorted_stations_{backend_};
  Buffer<std::uint32_t> sort_keys_{backend_};
  Buffer<std::uint32_t> sorted_slots_{backend_};
};

}  // namespace wf::detail
