// Regiments: units of one kind that march in formation, take orders and lose heart together. docs/regiments.md has the
// rules. A bearing is in degrees, clockwise from north, which is up: 90 is east.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "warfield/grid.hpp"
#include "warfield/orders.hpp"

namespace wf {

/// The most that a scenario may list. A battle musters more from the units that are in none.
inline constexpr int kMaxRegiments = 4096;

enum class Formation : std::uint8_t {
  present,  ///< The shape in which its units stand when it is given.
  line,
  column,
  square,  ///< It has no flank or rear, and marches at half the pace.
  wedge,
  loose,  ///< A line with a free cell between any two units.
  none,   ///< Its units act one by one, by their faction's stance.
};

/// Something that happens in a battle, for an order or a reinforcement to wait for.
struct Trigger {
  enum class Type : std::uint8_t {
    tick,          ///< `tick` ticks have run.
    contact,       ///< The regiment fights hand to hand.
    losses,        ///< It has lost `percent` of its units.
    rout,          ///< It routs, or is destroyed.
    enters,        ///< Its middle is in `area`.
    enemy_enters,  ///< An enemy unit is in `area`. With fog, it must be seen there.
  };

  Type type = Type::tick;
  std::int64_t tick = 0;          ///< No type of trigger fires before this many ticks have run.
  std::optional<int> regiment{};  ///< The one to watch, of any faction. By default, the one that is waiting.
  int percent = 0;                ///< 1 to 100.
  Area area{};
  int delay = 0;  ///< Ticks from then until it takes effect; 0 to 1000000.
};

struct Regiment {
  std::string name;  ///< Not empty, and no other regiment's.
  int faction = 0;
  int kind = 0;
  std::vector<Cell> cells{};  ///< One for each unit, and at least one; see `deploy`.
  Formation formation = Formation::present;
  std::optional<int> facing{};  ///< A bearing. By default north, east, south or west, whichever is towards the enemy.
  /// The units in a rank; 1 to 4096. With 0, a line is as wide as it stands, and another formation has its usual width.
  int files = 0;
  std::optional<Stance> stance{};  ///< What it does with no order. By default its faction's, or `hold` for a player's.
  std::optional<int> morale{};     ///< In place of its kind's.
  /// It is a reinforcement, which appears then. Units whose cells are taken stand on free ones near its middle.
  std::optional<Trigger> arrives{};
};

enum class Manoeuvre : std::uint8_t {
  none,         ///< It goes on with what it is doing. Only its formation, facing or stance changes.
  move,         ///< March through the waypoints. Its units strike only while they are blocked.
  advance,      ///< The same, but stop to fight. With no waypoint, go straight ahead.
  hold,         ///< Advance through the waypoints, if there are any, and stay until the next order.
  give_ground,  ///< While in contact, fall back slowly through the waypoints, facing the enemy and fighting.
  charge,       ///< Attack an enemy regiment at full speed, until it routs.
  pursue,       ///< The same, until it is destroyed.
};

struct RegimentOrder {
  int regiment = 0;  ///< An index into `Scenario::regiments`, or into `Battle::regiments`.
  Manoeuvre manoeuvre = Manoeuvre::none;
  std::vector<Cell> waypoints{};  ///< For the middle of the formation; up to 256.
  /// For `charge` and `pursue`. By default the nearest enemy regiment that stands, or for `pursue` that routs.
  std::optional<int> target{};
  std::optional<int> facing{};  ///< The bearing to face at the end.
  std::optional<Formation> formation{};
  int files = 0;  ///< As `Regiment::files`, but with 0 a new formation has its usual width.
  /// With `Manoeuvre::none`, a stance also ends the present order, so that the stance takes over.
  std::optional<Stance> stance{};
  bool queued = false;  ///< It waits until the regiment's earlier orders are done, and does not replace them.
};

struct TriggeredOrder {
  Trigger when;
  RegimentOrder order;
};

/// A piece of a ring. It runs clockwise from one bearing to the other, as seen from its centre.
struct DeploymentArc {
  Cell centre;     ///< It may lie off the map, by up to 16384 cells.
  int radius = 1;  ///< Of its outer edge; 1 to 16384 cells.
  int depth = 1;   ///< 1 to `radius` cells.
  int from = 0;
  int to = 360;
};

/// The open cells of a shape, row by row, or `count` of them, evenly spread. Throws if it has too few. A polygon has 3
/// to 256 corners on the map, and includes its edges.
WARFIELD_API std::vector<Cell> deploy(const Grid<Cost>& map, Area area, std::optional<int> count = {});
WARFIELD_API std::vector<Cell> deploy(const Grid<Cost>& map, const DeploymentArc& arc, std::optional<int> count = {});
WARFIELD_API std::vector<Cell> deploy(const Grid<Cost>& map, std::span<const Cell> polygon,
                                      std::optional<int> count = {});

enum class RegimentCondition : std::uint8_t { awaited, steady, routing, destroyed };

struct RegimentStatus {
  std::string name;
  int faction = 0;
  int kind = 0;
  RegimentCondition condition = RegimentCondition::steady;
  int alive = 0;
  int fallen = 0;
  int kills = 0;
  int morale = 0;  ///< It routs at 0.
  Cell middle;     ///< The mean of its units' cells, up to three ticks ago.
  int facing = 0;
  Formation formation = Formation::none;
  Stance stance = Stance::assault;
  Manoeuvre manoeuvre = Manoeuvre::none;  ///< Of its present order.
  bool in_contact = false;                ///< It is fighting hand to hand.
  int full_morale = 0;                    ///< What it began with.
  int width = 1;                          ///< Of its formation, in cells, as of when it last formed.
  int depth = 1;
  std::vector<Cell> waypoints{};  ///< Those that are still to come, of all its orders.
  std::optional<int> target{};    ///< The regiment that it is attacking, or is to attack after its waypoints.

  friend bool operator==(const RegimentStatus&, const RegimentStatus&) = default;
};

/// The sums over a faction's regiments of one kind.
struct KindAccount {
  int faction = 0;
  int kind = 0;
  int alive = 0;
  int fallen = 0;
  int kills = 0;

  friend bool operator==(const KindAccount&, const KindAccount&) = default;
};

struct BattleEvent {
  enum class Type : std::uint8_t { arrived, ordered, order_done, contact, routed, rallied, destroyed };

  std::int64_t tick = 0;
  Type type = Type::arrived;
  int regiment = 0;
  Cell cell;  ///< The regiment's middle.

  friend bool operator==(const BattleEvent&, const BattleEvent&) = default;
};

// The enumerators' names, in their order.
inline constexpr std::array kFormationNames{"present", "line", "column", "square", "wedge", "loose", "none"};
inline constexpr std::array kManoeuvreNames{"none", "move", "advance", "hold", "give_ground", "charge", "pursue"};
inline constexpr std::array kTriggerNames{"tick", "contact", "losses", "rout", "enters", "enemy_enters"};
inline constexpr std::array kConditionNames{"awaited", "steady", "routing", "destroyed"};
inline constexpr std::array kEventNames{"arrived", "ordered", "order_done", "contact",
                                        "routed",  "rallied", "destroyed"};

}  // namespace wf
