// Set positions, drawn as text.
#pragma once

#include "tests/library/devices.hpp"
#include "tests/library/samples.hpp"
#include "warfield/battle.hpp"

namespace wf::test {

enum KindIndex { kInfantry, kArcher, kCavalry, kGunner, kTank, kTurret, kPost };
inline constexpr int kRed = 0;
inline constexpr int kBlue = 1;

/// As `drawn`, with letters for units on open ground, red in lower case and blue in upper: infantry, archer, cavalry,
/// gunner, tank, tUrret, and a Post, which neither moves nor strikes. Both factions are players'.
Scenario position(std::string_view rows);

/// The same with the AI in charge of red.
Scenario position(std::string_view rows, Stance red);

/// The unit that starts on a cell.
Placement& placed(Scenario& scenario, Cell at);
UnitId id_at(const Battle& battle, Cell at);

/// Runs tick by tick, checking that no two units share a cell, and returns every cell that the unit stood on.
std::vector<Cell> track(Battle& battle, UnitId unit, int ticks);

/// Two mixed armies of `units` in all, on half the open cells of two bands that meet down the middle of a generated
/// map.
Scenario fronts_in_contact(int side, int units);

/// A small battle that uses every stance, order and kind.
Scenario everything();

}  // namespace wf::test
