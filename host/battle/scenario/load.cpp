// Reads a scenario file. Ranges are those of check.hpp, whose errors get the line that they are about.
#include <fmt/core.h>

#include <algorithm>

#include "host/battle/scenario/check.hpp"
#include "host/battle/scenario/parts.hpp"
#include "host/battle/scenario/rule_settings.hpp"
#include "host/maps/files/file_name.hpp"
#include "host/maps/files/input.hpp"
#include "host/maps/files/text.hpp"
#include "warfield/maps.hpp"

namespace wf {
namespace {

using detail::TomlValue;

constexpr std::size_t kLargestFile = std::size_t{32} << 20;

Mover read_mover(const TomlValue& table) {
  table.allow({"surface_costs", "default_cost", "wall_cost", "wall_range", "slope_cost", "max_slope"});
  Mover mover;
  for (const TomlValue& entry : table.list_at("surface_costs")) {
    entry.allow({"surface", "cost"});
    mover.surface_costs[static_cast<Surface>(entry.at("surface").integer(0, UINT8_MAX))] =
        static_cast<Cost>(entry.at("cost").integer(0, kMaxCost));
  }
  table.read("default_cost", mover.default_cost);
  table.read("wall_cost", mover.wall_cost);
  table.read("wall_range", mover.wall_range);
  table.read("slope_cost", mover.slope_cost);
  table.read("max_slope", mover.max_slope);
  return mover;
}

/// The kind that a key names. A built-in name may be in any letter case.
std::vector<UnitKind>::iterator kind_named(const std::string& key, std::vector<UnitKind>& kinds) {
  const auto exact = std::ranges::find(kinds, key, &UnitKind::name);
  return exact != kinds.end() ? exact : std::ranges::find(kinds, files::lowered(key), [](const UnitKind& kind) {
    return files::lowered(kind.name);
  });
}

/// A bonus may name a kind that comes later in the file, so these are read last.
void read_bonuses(const TomlValue& entry, std::vector<UnitKind>& kinds) {
  const std::optional<TomlValue> table = entry.find("bonus");
  if (!table) return;
  UnitKind& kind = *kind_named(entry.key(), kinds);
  for (const TomlValue& bonus : table->entries()) {
    const auto target = kind_named(bonus.key(), kinds);
    kind.bonus[target != kinds.end() ? target->name : bonus.key()] = static_cast<int>(bonus.integer(-100, 1000));
  }
  table->with_location([&] { detail::check_bonuses(kind, kinds); });
}

void read_kind(const TomlValue& entry, std::vector<UnitKind>& kinds) {
  entry.allow({"health", "damage", "armour", "range", "move_ticks", "reload_ticks", "price", "influence", "morale",
               "charge", "sight", "bonus", "mover", "shade"});
  auto kind = std::ranges::find(kinds, files::lowered(entry.key()), &UnitKind::name);
  if (kind == kinds.end()) kind = kinds.insert(kind, {.name = entry.key()});
  if (kinds.size() > detail::kMaxKinds) entry.fail(fmt::format("there are more than {} kinds", detail::kMaxKinds));
  entry.read("health", kind->health);
  entry.read("damage", kind->damage);
  entry.read("armour", kind->armour);
  entry.read("range", kind->range);
  entry.read("move_ticks", kind->move_ticks);
  entry.read("reload_ticks", kind->reload_ticks);
  entry.read("price", kind->price);
  entry.read("morale", kind->morale);
  entry.read("charge", kind->charge);
  entry.read("sight", kind->sight);
  entry.read("shade", kind->shade);
  if (const auto mover = entry.find("mover")) kind->mover = read_mover(*mover);
  if (const auto influence = entry.find("influence")) {
    influence->allow({"strength", "reach", "hold"});
    influence->read("strength", kind->influence.strength);
    influence->read("reach", kind->influence.reach);
    // A built-in hold is clamped to a shorter reach.
    kind->influence.hold = std::min(kind->influence.hold, kind->influence.reach);
    influence->read("hold", kind->influence.hold);
  }
  entry.with_location([&] { detail::check_kind(*kind); });
}

void read_weights(const TomlValue& table, Weights& weights) {
  table.allow({"support", "friends", "friend_cap", "enemies", "enemy_cap", "free_ground", "enemy_ground", "near",
               "attack", "weakest", "focus", "flee_health", "threat", "crowd"});
  table.read("support", weights.support);
  table.read("friends", weights.friends);
  table.read("friend_cap", weights.friend_cap);
  table.read("enemies", weights.enemies);
  table.read("enemy_cap", weights.enemy_cap);
  table.read("free_ground", weights.free_ground);
  table.read("enemy_ground", weights.enemy_ground);
  table.read("near", weights.near);
  table.read("attack", weights.attack);
  table.read("weakest", weights.weakest);
  table.read("focus", weights.focus);
  table.read("flee_health", weights.flee_health);
  table.read("threat", weights.threat);
  table.read("crowd", weights.crowd);
}

Faction read_faction(const TomlValue& entry) {
  entry.allow({"name", "control", "stance", "objective", "home", "raiders", "budget", "weights", "armies", "regiments",
               "team", "general", "colour", "color"});
  Faction faction{entry.at("name").text()};
  if (const auto control = entry.find("control")) {
    faction.control = static_cast<Control>(control->one_of({"ai", "player"}));
  }
  if (const auto stance = entry.find("stance")) faction.stance = stance->named<Stance>(kStanceNames);
  entry.read("team", faction.team);
  faction.team = files::lowered(faction.team);
  entry.read("general", faction.general);
  if (entry.find("colour") || entry.find("color")) {
    const TomlValue colour = entry.one_entry_of({"colour", "color"});
    faction.colour = colour.with_location([text = colour.text()] { return parse_colour(text); });
  }
  entry.read("objective", faction.objective);
  entry.read("home", faction.home);
  entry.read("raiders", faction.raiders);
  if (const auto budget = entry.find("budget")) {
    budget->allow({"start", "limit", "refill_ticks"});
    budget->read("start", faction.budget.start);
    budget->read("refill_ticks", faction.budget.refill_ticks);
    faction.budget.limit = faction.budget.start;
    if (faction.budget.refill_ticks > 0 && !budget->find("limit")) budget->fail("a budget that refills needs a limit");
    budget->read("limit", faction.budget.limit);
  }
  if (const auto weights = entry.find("weights")) read_weights(*weights, faction.weights);
  return faction;
}

/// Runs before the map is made, which may take long.
void check_counts(const TomlValue& listed) {
  const std::vector<TomlValue> factions = listed.list();
  if (factions.size() > kMaxFactions) listed.fail(fmt::format("there are more than {} factions", kMaxFactions));
  detail::check_army_sizes(factions);
}

void read_factions(const TomlValue& listed, Scenario& scenario) {
  const std::vector<TomlValue> entries = listed.list();
  for (const TomlValue& entry : entries) scenario.factions.push_back(read_faction(entry));
  detail::read_regiments(entries, scenario);
  detail::read_armies(entries, scenario);
  for (std::size_t index = 0; index < entries.size(); ++index) {
    entries[index].with_location([&] { detail::check_faction(static_cast<int>(index), scenario); });
  }
  listed.with_location([&] { detail::check_scenario(scenario); });
}

/// The version comes first, since it gives every other value its default.
Scenario defaults_for(const std::optional<TomlValue>& rules, std::optional<int> chosen_version) {
  const std::optional<TomlValue> named = rules ? rules->find("version") : std::nullopt;
  if (chosen_version || !named) return default_scenario(chosen_version.value_or(1));
  const auto version = static_cast<int>(named->integer(INT32_MIN, INT32_MAX));
  return named->with_location([&] { return default_scenario(version); });
}

void read_rules(const TomlValue& table, Rules& rules) {
  std::vector<std::string_view> keys{"version"};
  for (const detail::RuleSetting& setting : detail::kRuleSettings) keys.emplace_back(setting.key);
  for (const detail::RuleSwitch& setting : detail::kRuleSwitches) keys.emplace_back(setting.key);
  table.allow(keys);
  for (const detail::RuleSwitch& setting : detail::kRuleSwitches) table.read(setting.key, rules.*setting.member);
  for (const detail::RuleSetting& setting : detail::kRuleSettings) table.read(setting.key, rules.*setting.member);
  table.with_location([&] { detail::check_rules(rules); });
}

Scenario read_scenario(const TomlValue& root, const std::filesystem::path& folder, const ScenarioOptions& options) {
  root.allow({"seed", "map", "kinds", "factions", "victory", "rules", "orders"});
  const std::optional<TomlValue> rules = root.find("rules");
  Scenario scenario = defaults_for(rules, options.rules_version);
  scenario.seed = options.seed.value_or(detail::seed_in(root, scenario.seed));
  if (const auto kinds = root.find("kinds")) {
    for (const TomlValue& entry : kinds->entries()) read_kind(entry, scenario.kinds);
    for (const TomlValue& entry : kinds->entries()) read_bonuses(entry, scenario.kinds);
  }
  if (const auto victory = root.find("victory")) {
    victory->allow({"time_limit", "quorum", "collapse", "losses"});
    victory->read("collapse", scenario.victory.collapse);
    victory->read("losses", scenario.victory.losses);
    victory->read("time_limit", scenario.victory.time_limit);
    victory->read("quorum", scenario.victory.quorum);
    victory->with_location([&] { detail::check_victory(scenario.victory); });
  }
  if (rules) read_rules(*rules, scenario.rules);
  const TomlValue map = root.at("map");
  if (const auto factions = root.find("factions")) check_counts(*factions);
  detail::read_map(map, folder, scenario);
  read_factions(root.at("factions"), scenario);
  if (const auto orders = root.find("orders")) {
    for (const TomlValue& entry : orders->list()) detail::read_order(entry, scenario);
  }
  return scenario;
}

/// It stops soon after the limit, which `parse_scenario` reports.
std::string text_of_scenario(const std::filesystem::path& file) {
  files::Lines lines(file);
  std::string text;
  while (text.size() <= kLargestFile && lines.next()) text.append(lines.text()).push_back('\n');
  return text;
}

}  // namespace

Scenario load_scenario(const std::filesystem::path& file, const ScenarioOptions& options) {
  return parse_scenario(text_of_scenario(file), file, options);
}

std::vector<std::filesystem::path> scenario_files(const std::filesystem::path& file) {
  std::vector<std::filesystem::path> read{file};
  const std::string name = file.string();
  try {
    const toml::table root = detail::parse_toml(text_of_scenario(file));
    const TomlValue map = TomlValue(root, "the scenario", name).at("map");
    if (const auto heights = map.find("elevation"))
      read.push_back(file.parent_path() / files::file_named(heights->text()));
    std::ranges::copy(map_files(file.parent_path() / files::file_named(map.at("file").text())),
                      std::back_inserter(read));
    return read;
  } catch (const std::runtime_error&) {
    return read;  // It names no map file, or loading it will say what is wrong.
  }
}

Scenario parse_scenario(std::string_view text, const std::filesystem::path& file, const ScenarioOptions& options) {
  const std::string name = file.string();
  if (text.size() > kLargestFile) {
    throw Error(fmt::format("{}: a scenario is at most {} MiB; put a large map in a file of its own", name,
                            kLargestFile >> 20));
  }
  toml::table root;
  try {
    root = detail::parse_toml(text);
  } catch (const toml::parse_error& error) {
    const toml::source_position at = error.source().begin;
    const std::string column = at.column > 0 ? fmt::format(", column {}", at.column) : "";
    throw Error(fmt::format("{}, line {}{}: {}", name, at.line, column, error.description()));
  }
  for (const ScenarioOverride& setting : options.settings) detail::apply_override(setting, root);
  return read_scenario({root, "the scenario", name}, file.parent_path(), options);
}

}  // namespace wf
