// The settings that hold for a whole battle. docs/battle.md says what each one does.
#pragma once

namespace wf {

/// The library supports every version of the rules from 1 to this one.
inline constexpr int kLatestRulesVersion = 2;

/// The defaults here are those of version 1. `default_scenario` gives those of any version.
struct Rules {
  int flank_bonus = 50;   ///< More damage, in percent, with a friend at the target's side or back; 0 to 400.
  int rally_ticks = 120;  ///< Ticks after it first fled until a unit returns, never to flee again; 1 to 60000.
  int solve_ticks = 8;    ///< Ticks between flow field solves, and between the AI's summons; 1 to 1000.
  /// A battle of one version gives the same hashes in every release; 1 to `kLatestRulesVersion`.
  int version = 1;

  // Marching.
  bool symmetric = false;  ///< A unit notices enemies 7 cells away in every direction, and not 8 to the east and south.
  bool march_in_step = false;  ///< Units follow any-angle fields, and step into cells that friends are leaving.
  /// In place of `Weights::crowd`: the percentage of a stuck unit's wait that its cell costs in the stance's field; 0
  /// to 1000.
  int jam_cost = 0;
  bool melee_first = false;     ///< Those who fight hand to hand change places with those who shoot.
  bool keep_posts = false;      ///< A unit that holds, halts or is idle goes back to its cell when it has left it.
  bool stagger_fields = false;  ///< Flow fields are solved in turn, and not all in one tick.

  // Fighting.
  bool answer_fire = false;  ///< Units that hold or are idle go for an enemy who shoots at their regiment.
  bool spread_fire = false;  ///< In place of `Weights::focus`: only as many aim at an enemy as it takes to kill it.
  int rear_bonus = 0;        ///< In place of `flank_bonus` for a blow from behind a formation, if it is more; 0 to 400.
  int formation_bonus = 0;   ///< Less damage, in percent, from a blow at the front of a formation in order; 0 to 90.
  bool terrain_sight =
      false;             ///< Shots follow `Terrain::sees`. Otherwise every wall stops them, and nothing else does.
  int height_bonus = 0;  ///< More damage downhill, and less uphill, in percent; 0 to 90.
  int cover_bonus = 0;   ///< Less damage from shots, in percent, in or beside what blocks sight; 0 to 100.
  bool fog = false;      ///< A team acts only on what it has seen.

  // Regiments. The shocks are in points of morale, and are 0 to 1000.
  int regiment_size = 400;  ///< The most units of a regiment that the battle musters; 1 to 1000000.
  bool accounts = false;    ///< Count kills, and keep a log of events.
  bool morale = false;      ///< In place of `Weights::flee_health`: regiments break and rout.
  int loss_shock = 30;      ///< For each tenth of a regiment that falls.
  int flank_shock = 10;     ///< For blows in the flank that number a tenth of it. Those from the rear count double.
  int odds_shock = 10;      ///< For each 100 ticks of fighting against twice its own influence.
  int rout_shock = 20;      ///< When a friendly regiment of its size routs nearby.

  // Buying.
  bool own_ground = false;  ///< Units are summoned, and walls built or removed, only on or beside the team's territory.
  int wall_price = 0;       ///< What each cell of wall costs to build or to remove; 0 to 1000000.
};

}  // namespace wf
