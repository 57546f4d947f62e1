// Set positions for version 2 of the rules. They use the kinds of `position`, whose numbers never change.
#pragma once

#include "positions.hpp"

namespace wf::test {

/// After the kinds of `position`: it walks as infantry does, is unarmed, and is very hard to kill.
inline constexpr int kPorter = kPost + 1;

/// The scenario with porters, and with the rules of version 2 but for morale.
Scenario drilled(Scenario scenario);

/// That on open ground. Blue has a post in the south-east corner, so that the battle goes on without an enemy.
Scenario drill_ground(Size size);

/// The cells of an area, row by row.
std::vector<Cell> block(Area area);
void add_units(Scenario& scenario, int faction, int kind, Area area);
/// Adds a regiment in line, which is named for its index, and returns it. It is valid until the next is added.
Regiment& enlist(Scenario& scenario, int faction, int kind, Area area, int facing = 90);
void build(Scenario& scenario, Area walls);

/// The battle after that many ticks, on one thread of the CPU.
Battle after(int ticks, const Scenario& scenario);
/// Runs until something holds, or for that many ticks. Returns whether it holds.
bool run_until(Battle& battle, int ticks, const std::function<bool()>& holds);

/// The cells of a regiment's units, and of a faction's, row by row.
std::vector<Cell> cells_of_regiment(const Battle& battle, int regiment);
std::vector<Cell> cells_of_faction(const Battle& battle, int faction);
Area bounds_of(const std::vector<Cell>& cells);
/// The cells within their bounds, as `x` among `.`, with `/` between the rows.
std::string shape_of(const std::vector<Cell>& cells);
/// The ticks at which something has happened to a regiment.
std::vector<std::int64_t> ticks_of(const Battle& battle, BattleEvent::Type type, int regiment);

/// A small battle that uses every part of version 2. Its last faction is a player's, and has its first two regiments.
Scenario all_arms();

}  // namespace wf::test
