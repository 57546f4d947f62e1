#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "warfield/layers.hpp"
#include "warfield/observations.hpp"
#include "warfield/sampling.hpp"
#include "warfield/scenario.hpp"

namespace wf {

namespace detail {
struct BattleState;
}

/// The enumerator's name: "free", "fleeing", ...
WARFIELD_API std::string to_string(Activity activity);

/// A living unit.
struct Unit {
  UnitId id = 0;
  int faction = 0;
  int kind = 0;
  Cell cell;
  int health = 0;
  bool fighting = false;  ///< It has attacked and is reloading.
  Activity activity = Activity::free;
  int regiment = -1;  ///< An index into `Battle::regiments`, or -1 in a battle that has none.

  friend bool operator==(const Unit&, const Unit&) = default;
};

/// A unit with what it takes to animate it.
struct AnimatedUnit {
  Unit unit;
  Cell from;             ///< Where its present step began; its own cell if it stands.
  float step_ticks = 0;  ///< How long that step takes.
  float ticks_left = 0;  ///< How much of it is still to come after the last tick.
  Cell aim;              ///< While it is `fighting`: the cell that it attacked.
  int ticks_since_blow = 0;
};

/// Where a tick's time went, in seconds.
struct StageTimes {
  double orders = 0;  ///< Includes summoning and A*.
  double influence = 0;
  double fields = 0;
  double decisions = 0;
  double moves = 0;   ///< Move conflicts, damage and steps.
  double upkeep = 0;  ///< Sorting, the victory check and recording.

  [[nodiscard]] double total() const { return orders + influence + fields + decisions + moves + upkeep; }
};

struct FactionStatus {
  std::string name;
  std::size_t alive = 0;
  std::size_t fallen = 0;
  std::size_t territory = 0;  ///< Cells that one of its units was the last to stand on.
  std::uint64_t health = 0;   ///< Of all its units together.
  std::size_t lead = 0;       ///< Cells where its influence is above that of each other faction.
  int funds = 0;

  friend bool operator==(const FactionStatus&, const FactionStatus&) = default;
};

/// In `Battle::territory`, a cell that no unit has stood on.
inline constexpr std::uint8_t kNobody = 255;

// windows.h defines `near` as nothing.
#pragma push_macro("near")
#undef near
/// How much one unit wants a cell, term by term, each after its weight. All are 0 on a wall.
struct CellPotential {
  float support = 0;
  float friends = 0;
  float enemies = 0;
  float ground = 0;
  float near = 0;
  bool reachable = false;  ///< The unit is on it or can reach it in six steps over free cells. No other cell is picked.

  [[nodiscard]] float total() const { return support + friends + enemies + ground + near; }
  friend bool operator==(const CellPotential&, const CellPotential&) = default;
};
#pragma pop_macro("near")

/// What a unit would do if it decided now.
struct Intention {
  std::optional<UnitId> target{};  ///< The enemy that it would attack.
  std::optional<Cell> step{};      ///< Where it would step.
  std::optional<Cell> goal{};      ///< The cell that it would pick for its potential, if that is why it steps.
  bool flees = false;
  std::vector<Cell> path{};  ///< Under `Move`, `Follow` or `Attack`: from its cell to the end of its plan.
};

enum class Ending : std::uint8_t { none, elimination, objective, time_limit, collapse, losses };

/// The enumerator's name: "none", "elimination", ...
WARFIELD_API std::string to_string(Ending ending);

/// A battle, tick by tick. A scenario and the orders give the same battle on every device, and looking at it changes
/// nothing. Its state stays on the device; the calls that read it block until the device is done. After a tick or an
/// order has failed for lack of memory or in the device, every call throws: restore a save.
class WARFIELD_API Battle {
 public:
  Battle(const Device& device, const Scenario& scenario);
  Battle(const Battle&) = delete;
  Battle& operator=(const Battle&) = delete;
  Battle(Battle&&) noexcept = default;
  Battle& operator=(Battle&&) noexcept = default;
  ~Battle() = default;

  /// Throws if the device has too little memory for such a battle of AI factions. Call it before you make a huge map.
  static void check_room(const Device& device, Size map, std::size_t units, int factions = 2);

  /// Runs that many more ticks, or until the battle is decided. Blocks until the device is done.
  void run(int ticks = 1);

  /// Gives an order at once. Returns nothing if it is accepted, and otherwise why not; then nothing has changed.
  std::optional<std::string> order(const Order& order);
  /// What `order` would return.
  [[nodiscard]] std::optional<std::string> check(const Order& order) const;
  /// The same two for an order to one of a faction's regiments.
  std::optional<std::string> order(int faction, const RegimentOrder& order);
  [[nodiscard]] std::optional<std::string> check(int faction, const RegimentOrder& order) const;
  /// The last 1000 refusals, oldest first.
  [[nodiscard]] std::vector<Refusal> refusals() const;

  // Many units in one call, of any factions. An array of the wrong length is an error. Each call waits for the
  // device to check the ids.

  /// Gives each unit a `Move`, an `Attack` or a `Halt` from its own faction, exactly as `order` would one by one.
  std::vector<OrderStatus> move_many(std::span<const UnitId> ids, std::span<const Cell> to);
  std::vector<OrderStatus> attack_many(std::span<const UnitId> ids, std::span<const UnitId> targets);
  std::vector<OrderStatus> halt_many(std::span<const UnitId> ids);
  /// The host plans these orders, so the arrays are copied there.
  void move_many(DeviceSpan<const UnitId> ids, DeviceSpan<const Cell> to, DeviceSpan<OrderStatus> statuses);
  void attack_many(DeviceSpan<const UnitId> ids, DeviceSpan<const UnitId> targets, DeviceSpan<OrderStatus> statuses);
  void halt_many(DeviceSpan<const UnitId> ids, DeviceSpan<OrderStatus> statuses);

  // These skip units that have fallen. For an id that no unit has had they throw, and change nothing.

  /// Gives each unit an action for the next tick alone, in place of its order or the AI. Its last one counts. A unit
  /// that cannot do as it is told stays, and one that is routing runs on.
  void act(std::span<const UnitId> ids, std::span<const UnitAction> actions);
  void act(DeviceSpan<const UnitId> ids, DeviceSpan<const UnitAction> actions);
  /// `kUnitActions` bytes for each unit: 1 for an action that it can take in the next tick, else 0. It can always stay.
  void action_masks(std::span<const UnitId> ids, std::span<std::uint8_t> out) const;
  void action_masks(DeviceSpan<const UnitId> ids, DeviceSpan<std::uint8_t> out) const;
  /// `window.bytes()` for each unit, which are all 0 if it has fallen.
  void observe(std::span<const UnitId> ids, const WindowOptions& window, std::span<std::uint8_t> out) const;
  void observe(DeviceSpan<const UnitId> ids, const WindowOptions& window, DeviceSpan<std::uint8_t> out) const;
  void details(std::span<const UnitId> ids, std::span<UnitDetails> out) const;
  void details(DeviceSpan<const UnitId> ids, DeviceSpan<UnitDetails> out) const;

  /// The whole map as a faction sees it. `out` has a byte for each channel of each block of a `SampleGrid` of the map.
  void overview(int faction, const OverviewOptions& options, std::span<std::uint8_t> out) const;
  void overview(int faction, const OverviewOptions& options, DeviceSpan<std::uint8_t> out) const;

  /// What happened in the last tick, by the id of the attacker or the fallen. There are none after a restore, or after
  /// a `run` that found the battle decided.
  [[nodiscard]] std::vector<Blow> blows() const;
  [[nodiscard]] std::vector<Casualty> casualties() const;
  /// The same in device memory, valid until the next call on the battle.
  [[nodiscard]] DeviceSpan<const Blow> blows_on_device() const;
  [[nodiscard]] DeviceSpan<const Casualty> casualties_on_device() const;

  [[nodiscard]] std::int64_t tick() const;  ///< Ticks run so far.
  [[nodiscard]] bool decided() const { return ending() != Ending::none; }
  [[nodiscard]] Ending ending() const;
  /// The index of the faction that won, or of the first of a team that did; none while undecided, and in a draw.
  [[nodiscard]] std::optional<int> winner() const;
  /// The names of that faction and of its allies.
  [[nodiscard]] std::vector<std::string> winners() const;

  /// A digest of the state, for checking that two runs agree.
  [[nodiscard]] std::uint64_t hash() const;

  /// The scenario with the map as it is now, and without its units, regiments and orders. Valid until `move_to` or
  /// `reset`.
  [[nodiscard]] const Scenario& scenario() const;
  [[nodiscard]] std::vector<FactionStatus> factions() const;
  /// The scenario's regiments, and then those that the battle has mustered. A battle has none if no setting needs them.
  [[nodiscard]] std::vector<RegimentStatus> regiments() const;
  [[nodiscard]] std::vector<KindAccount> accounts() const;  ///< By faction, then kind.
  /// What has happened to the regiments, oldest first. It keeps at least the last 100,000 events.
  [[nodiscard]] std::vector<BattleEvent> events() const;
  [[nodiscard]] std::vector<Unit> units() const;  ///< By id.
  [[nodiscard]] std::optional<Unit> unit(UnitId id) const;
  [[nodiscard]] std::optional<Unit> unit_at(Cell cell) const;
  [[nodiscard]] Grid<std::uint8_t> territory() const;  ///< The faction that holds each cell, or `kNobody`.
  void territory(std::span<std::uint8_t> out) const;   ///< `out` holds exactly the map's cells, row by row.
  /// A faction's influence as it is now. Valid until the next tick or order.
  [[nodiscard]] const Layer& influence(int faction) const;
  /// Replaces `seen` with the number of the faction's units that see each cell, out to `reach` cells; 0 to 255. The
  /// layer is on `terrain()`, or on any terrain of the same size and device, such as one with heights.
  void spread_sight(int faction, int reach, InfluenceMap& seen) const;

  /// Finds the enemy unit, among those reachable from the open cell `from`, where the enemies' influence minus the
  /// faction's is lowest, and returns its cell. Ties go to the nearest.
  [[nodiscard]] std::optional<Cell> weak_spot(int faction, Cell from) const;

  /// A living unit's potential for each block of a sample grid, by default for each cell of the map.
  [[nodiscard]] Grid<CellPotential> potential(UnitId id, std::optional<SampleGrid> grid = {}) const;
  [[nodiscard]] Intention intention(UnitId id) const;

  /// The time of these three calls is proportional to the blocks or cells requested, however many units there are.
  [[nodiscard]] Grid<std::int32_t> sample(Sample what, int faction, SampleGrid grid) const;
  [[nodiscard]] Grid<BlockOccupancy> occupancy(SampleGrid grid) const;
  [[nodiscard]] std::vector<AnimatedUnit> animated_units(Area area) const;  ///< By id.

  [[nodiscard]] StageTimes last_tick_times() const;

  [[nodiscard]] Device device() const;
  /// For making layers and fields of your own from its influence.
  [[nodiscard]] Terrain terrain() const;
  /// Moves the battle to another device. If that fails, it stays where it was. No other call on it may be running.
  void move_to(const Device& device);

  /// A copy on the same device, which is not being recorded. With a `seed`, chance falls otherwise in it from here on.
  [[nodiscard]] Battle clone(std::optional<std::uint64_t> seed = {}) const;
  /// Makes this battle a clone of `start`, such as one that was kept of its first tick. No other call on it may be
  /// running.
  void reset(const Battle& start, std::optional<std::uint64_t> seed = {}) { *this = start.clone(seed); }

  /// The whole battle as bytes that are the same on every device, or as a file, written as `save_file` does.
  [[nodiscard]] std::string save() const;
  void save(const std::filesystem::path& file) const;
  /// Restores a battle from a save, on any device. Throws if it is damaged.
  static Battle restore(const Device& device, std::string_view bytes);
  static Battle load(const Device& device, const std::filesystem::path& file);

  /// Starts or restarts recording a replay from this tick. Each tick then also computes a hash.
  void record();
  /// Writes the replay so far, for `Replay`, as `save_file` does.
  void save_replay(const std::filesystem::path& file) const;

  // Aliases that keep earlier names working.
  [[nodiscard]] const Scenario& setting() const { return scenario(); }
  [[nodiscard]] Grid<BlockOccupancy> crowds(SampleGrid grid) const { return occupancy(grid); }
  [[nodiscard]] std::vector<AnimatedUnit> figures(Area area) const { return animated_units(area); }

 private:
  friend struct detail::Access;
  explicit Battle(std::shared_ptr<detail::BattleState> state) : state_(std::move(state)) {}
  [[nodiscard]] const detail::BattleState& state() const;
  detail::BattleState& mutable_state();
  std::shared_ptr<detail::BattleState> state_;
};

// An earlier name.
using Figure = AnimatedUnit;

}  // namespace wf
