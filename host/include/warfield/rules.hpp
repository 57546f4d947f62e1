// The settings that hold for a whole battle. docs/battle.md says what each one does.
#pragma once

namespace wf {

/// The library supports every version of the rules from 1 to this one.
inline constexpr int kLatestRulesVersion = 1;

/// The defaults here are those of version 1. `default_scenario` gives those of any version.
struct Rules {
  int flank_bonus = 50;   ///< More damage, in percent, with a friend at the target's side or back; 0 to 400.
  int rally_ticks = 120;  ///< Ticks after it first fled until a unit returns, never to flee again; 1 to 60000.
  int solve_ticks = 8;    ///< Ticks between flow field solves, and between the AI's summons; 1 to 1000.
  /// A battle of one version gives the same hashes in every release; 1 to `kLatestRulesVersion`.
  int version = 1;
};

}  // namespace wf
