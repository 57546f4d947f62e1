// The readers of the larger parts of a scenario file.
#pragma once

#include "host/battle/scenario/value.hpp"
#include "warfield/scenario.hpp"

namespace wf::detail {

inline constexpr int kMostKeyParts = 64;

/// The one way to parse TOML, for a file and for a setting. Throws `toml::parse_error`.
toml::table parse_toml(std::string_view text);

/// The table `map`, with its heights and links. A file that it names is looked for in `folder`. The scenario has its
/// seed, rules and kinds.
void read_map(const TomlValue& map, const std::filesystem::path& folder, Scenario& scenario);

/// The cells of the `area`, `arc` or `polygon` of a table, row by row.
std::vector<Cell> read_shape(const TomlValue& shape, Size map);

/// The `regiments` of every entry of `factions`. The scenario has its map, kinds and factions.
void read_regiments(const std::vector<TomlValue>& factions, Scenario& scenario);

/// An entry of `orders` that names regiments.
void read_regiment_order(const TomlValue& entry, Scenario& scenario);

/// The table's `seed`, if it has one.
std::uint64_t seed_in(const TomlValue& table, std::uint64_t otherwise);

/// Throws if the factions' armies pass the limit together. It needs no map.
void check_army_sizes(const std::vector<TomlValue>& factions);

/// Places the armies of every entry of `factions`. The scenario has its map, kinds, factions, regiments and seed. Each
/// faction's units end in the order of their ids.
void read_armies(const std::vector<TomlValue>& factions, Scenario& scenario);

/// One entry of `orders`, which may stand for several. The scenario has its units.
void read_order(const TomlValue& entry, Scenario& scenario);

/// Puts the value into the file's tables, before they are read.
void apply_override(const ScenarioOverride& setting, toml::table& root);

}  // namespace wf::detail
