// What a battle starts from: plain data, with no device in it. docs/battle.md says what each setting does.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "warfield/colour.hpp"
#include "warfield/costs.hpp"
#include "warfield/grid.hpp"
#include "warfield/orders.hpp"
#include "warfield/regiments.hpp"
#include "warfield/rules.hpp"

namespace wf {

/// The `walk` source that a unit carries.
struct UnitInfluence {
  int strength = 5;  ///< 0 to 16383.
  int reach = 5;     ///< 0 to 255 cells.
  int hold = 0;      ///< 0 to `reach`.
};

struct UnitKind {
  std::string name;
  int health = 100;      ///< 1 to 30000.
  int damage = 10;       ///< Per attack, minus the target's armour but at least 1; 0 (unarmed) to 10000.
  int armour = 0;        ///< 0 to 10000.
  int range = 1;         ///< The Chebyshev distance to a target, in cells; 1 to 64. Walls block shots.
  int move_ticks = 2;    ///< Ticks for a straight step on open ground; 1 to 1000, or 0 if it never moves.
  int reload_ticks = 2;  ///< Ticks from one attack to the next; 1 to 1000.
  int price = 1;         ///< What summoning it costs; 1 to 1000000, or 0 if it cannot be summoned.
  UnitInfluence influence{};
  int morale = 100;  ///< What its regiments start with; 1 to 10000.
  int charge = 0;    ///< More damage, in percent, for a blow at the end of a run; 0 to 1000.
  int sight = 24;    ///< How far it sees through fog; 1 to 255 cells.
  /// More damage, in percent, against the kinds of these names; -100 to 1000.
  std::map<std::string, int> bonus{};
  /// Its own view of the terrain. It has a `unit_size` of 1 and 8 `neighbours`. A battle has up to 8 different movers.
  std::optional<Mover> mover{};
  /// How much lighter it is drawn than its faction's colour, in percent; -100 to 100. By default it goes by its index.
  std::optional<int> shade{};
};

/// Infantry, archer, cavalry, gunner, tank and turret, as in version 1 of the rules.
WARFIELD_API std::vector<UnitKind> builtin_kinds();

/// A unit as it stands at the start.
struct Placement {
  Cell cell;       ///< Must be open, and not shared with another unit.
  int kind = 0;    ///< An index into `Scenario::kinds`.
  int health = 0;  ///< 1 to the kind's health, or 0 for full health.
};

enum class Control : std::uint8_t {
  ai,
  player,  ///< Its units move only when they are told to. They attack on their own.
};

/// Funds for summoning, and for walls if they have a price. All three are 0 to 1000000.
struct Budget {
  int start = 0;         ///< At most `limit`.
  int limit = 0;         ///< The funds never grow past this.
  int refill_ticks = 0;  ///< Ticks per 1 of income; 0 for no income.
};

// windows.h defines `near` as nothing.
#pragma push_macro("near")
#undef near
/// The weights of a faction's AI. The fractions are rounded to 1/256, and are -1000 to 1000 unless stated.
struct Weights {
  // A cell's potential.
  double support = 10;      ///< Added next to an enemy that a friend is attacking.
  double friends = 1;       ///< Multiplies the friends' influence, capped at `friend_cap`.
  int friend_cap = 4;       ///< 0 to 1000.
  double enemies = 1;       ///< Multiplies the enemies' influence, capped at `enemy_cap`.
  int enemy_cap = 4;        ///< 0 to 1000.
  double free_ground = 2;   ///< Added on unowned cells free of enemy influence. Unused by `Stance::hold`.
  double enemy_ground = 1;  ///< The same for cells that an enemy owns.
  double near = 1;          ///< Multiplies 7 minus the Chebyshev distance to the cell; its own counts as 1 away.
  // An attack's score, which starts at `attack`. A unit makes the best attack if its score is above 0.
  double attack = 110;
  double weakest = 1;    ///< Multiplies the target's health in percent; subtracted.
  double focus = 40;     ///< Multiplies the number of friends attacking the target, up to 15.
  int flee_health = 25;  ///< A unit under threat flees below this percentage of its health; 0 to 100.
  // Added to the terrain's costs.
  double threat = 0.5;  ///< Multiplies the enemies' influence, for orders and `Stance::reach`.
  /// Multiplies own influence, for the stance's flow field. It spreads an army over many routes.
  double crowd = 1.0 / 32;
};
#pragma pop_macro("near")

struct Faction {
  std::string name;  ///< Not empty, not "draw", and no other faction's.
  std::vector<Placement> units{};
  Control control = Control::ai;
  Stance stance = Stance::assault;
  std::optional<Cell> objective{};  ///< An open cell. Standing on it wins the battle, except with `Stance::hold`.
  std::optional<Cell> home{};       ///< Where the AI summons. By default, the middle of its units at the start.
  int raiders = 0;                  ///< The percentage of its units that the AI sends to the enemy's weak spot.
  Budget budget{};
  Weights weights{};
  std::string team{};    ///< Factions of one team are allies. With none, it fights alone.
  bool general = false;  ///< A general commands those of its regiments that have no order and no stance of their own.
  std::optional<Colour> colour{};  ///< By default, `faction_colour` of its index.
};

struct Victory {
  int time_limit = 0;  ///< After this many ticks the faction with the most territory wins; 0 for no limit.
  int quorum = 0;      ///< The percentage of its living units that a faction must gather at its objective to win.
  int collapse = 0;    ///< A team is beaten when this percentage of its units has fallen or is routing; 0 for never.
  int losses = 0;      ///< The same for the fallen alone.
};

struct Scenario {
  Grid<Cost> map;
  std::vector<UnitKind> kinds = builtin_kinds();  ///< 1 to 256.
  /// 2 to 8. Units get ids from 0 by faction, then row, then column, whatever order they are listed in.
  std::vector<Faction> factions{};
  std::uint64_t seed = 1;
  Victory victory{};
  Rules rules{};
  std::vector<TimedOrder> orders{};  ///< Those of one tick are given in this order.
  /// Their units get the ids after the factions' own, by regiment, then row, then column.
  std::vector<Regiment> regiments{};
  std::vector<TriggeredOrder> regiment_orders{};  ///< Up to 65536. Those that fire together are given in this order.
  // Each grid is empty, or has the size of the map.
  Grid<Elevation> elevation{};
  Grid<Opacity> opacity{};
  Grid<Surface> surface{};
  std::vector<Link> links{};  ///< Up to 65536.
};

/// Whether two factions of a scenario, by their indices, are the same or are allies.
inline bool are_friends(const Scenario& scenario, int one, int other) {
  const std::string& team = scenario.factions[one].team;
  return one == other || (!team.empty() && team == scenario.factions[other].team);
}

/// A scenario with no map and no factions, and with the kinds and settings of one version of the rules. Throws if this
/// library does not know the version. `Scenario{}` is the same as that of version 1.
WARFIELD_API Scenario default_scenario(int rules_version);

/// Two equal mixed armies, "red" and "blue", at far ends of the map's largest region: `units` in all, the odd one
/// going to red. Throws if they do not fit.
WARFIELD_API Scenario skirmish(Grid<Cost> map, int units, std::uint64_t seed = 1, int rules_version = 1);
/// The same with heights and opacity, which it leaves out if that version of the rules makes no use of them.
WARFIELD_API Scenario skirmish_on(Landscape landscape, int units, std::uint64_t seed = 1, int rules_version = 1);

/// A change to one value of a scenario file.
struct ScenarioOverride {
  /// Its keys, joined by dots. An entry of a list goes by its `name` or its index: "factions.red.stance".
  std::string key;
  std::string value;  ///< In TOML syntax, so text is in quotes.
};

struct ScenarioOptions {
  std::optional<std::uint64_t> seed{};  ///< Overrides the file's seed.
  std::vector<ScenarioOverride> settings{};
  std::optional<int> rules_version{};  ///< Overrides the file's `rules.version`.
};

/// Reads a TOML file, as docs/scenarios.md describes it.
WARFIELD_API Scenario load_scenario(const std::filesystem::path& file, const ScenarioOptions& options = {});
/// The files that loading a scenario reads: itself, and those of its map. One that cannot be parsed gives only itself.
WARFIELD_API std::vector<std::filesystem::path> scenario_files(const std::filesystem::path& file);
/// Parses TOML text as if it were the contents of `file`.
WARFIELD_API Scenario parse_scenario(std::string_view text, const std::filesystem::path& file,
                                     const ScenarioOptions& options = {});

// An earlier name.
using Setting = ScenarioOverride;

}  // namespace wf
