#include "battle_origin.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "rules_notice.hpp"
#include "warfield/error.hpp"
#include "warfield/maps.hpp"

namespace wf::cli {
namespace {

constexpr int kDemoUnits = 20'000;

/// The demo's armies, or smaller ones that leave a small map room to move.
int units_to_suit(const Grid<Cost>& map) {
  const auto open = std::ssize(map.values()) - std::ranges::count(map.values(), kWall);
  return static_cast<int>(std::clamp<std::ptrdiff_t>(open / 10, 2, kDemoUnits));
}

}  // namespace

void refuse_rules(const std::filesystem::path& stored, int rules_version) {
  if (rules_version == 0) return;
  throw Error(fmt::format("{}: a save or a replay is played by its own rules, so leave out --rules", stored.string()));
}

BattleOrigin::Declared BattleOrigin::declare(Flags& flags, const std::string& file_help) {
  const Flag scenario = flags.file("scenario", scenario_, file_help, scenario_files);
  const Flag map = map_.declare(flags, "--map", "Fight on a map from a file");
  const Flag size = flags.count("--size", side_, 1, kMaxSide,
                                fmt::format("Fight on a generated map, N cells a side (default {})", side_));
  const Flag units =
      flags.count("--units", units_, 2, static_cast<int>(kMaxCount),
                  fmt::format("Units in both armies together (default {}, or fewer on a small map)", kDemoUnits));
  const Flag seed = flags.seed(seed_, "Decides a generated map and the battle (default: the scenario's, or 1)");
  const Flag rules = flags.count(
      "--rules", rules_version_, 1, std::numeric_limits<int>::max(),
      fmt::format("The version of the rules, up to {} (default: the scenario's, or 1)", kLatestRulesVersion));
  const Flag resume = flags.file("--resume", resume_, "Go on from a save");
  size.excludes(map);
  for (const Flag other : {map, size, units}) scenario.excludes(other);
  for (const Flag other : {scenario, map, size, units, seed}) resume.excludes(other);
  return {map, seed, {scenario, size, units, rules, resume}};
}

BattleFile BattleOrigin::kind_of_file() const {
  // Only a regular file is examined, since reading would consume a pipe.
  std::error_code ignored;
  const BattleFile kind = is_regular_file(scenario_, ignored) ? identify_battle_file(scenario_) : BattleFile::other;
  if (kind != BattleFile::other && seed_) {
    throw Error(fmt::format("{}: --seed cannot change a battle that has begun", scenario_.string()));
  }
  if (kind != BattleFile::other) refuse_rules(scenario_, rules_version_);
  return kind;
}

std::optional<std::filesystem::path> BattleOrigin::replay() const {
  return kind_of_file() == BattleFile::replay ? std::optional(scenario_) : std::nullopt;
}

Scenario BattleOrigin::scenario(const Device& device) const {
  if (named_like_a_map(scenario_)) {
    throw Error(fmt::format("{}: this is named like a map, not a scenario; put --map before it", scenario_.string()));
  }
  const std::optional<int> version = rules_version_ > 0 ? std::optional(rules_version_) : std::nullopt;
  if (!scenario_.empty()) return load_scenario(scenario_, {.seed = seed_, .rules_version = version});
  std::ignore = default_scenario(version.value_or(1));  // An unknown version is refused before the map is made.
  const std::uint64_t seed = seed_.value_or(1);
  const bool generated = map_.file().empty();
  // A map that is too large for memory has room for the demo's armies.
  if (generated) Battle::check_room(device, {side_, side_}, units_ > 0 ? units_ : kDemoUnits);
  Landscape land = !generated    ? Landscape{map_.load()}
                   : version > 1 ? generate_landscape({side_, side_}, seed)
                                 : Landscape{generate_map({side_, side_}, seed)};
  const int units = units_ > 0 ? units_ : units_to_suit(land.costs);
  return skirmish_on(std::move(land), units, seed, version.value_or(1));
}

std::vector<std::filesystem::path> BattleOrigin::sources() const {
  const std::filesystem::path& file = scenario_.empty() ? map_.file() : scenario_;
  std::error_code ignored;
  try {
    if (!is_regular_file(file, ignored) || kind_of_file() != BattleFile::other) return {};
    return scenario_.empty() ? map_files(file) : scenario_files(file);
  } catch (const Error&) {
    return {file};  // Opening it will say what is wrong.
  }
}

BattleOrigin BattleOrigin::of_file(const std::filesystem::path& file) {
  BattleOrigin origin;
  if (named_like_a_map(file)) {
    origin.map_ = MapFlags(file);
  } else {
    origin.scenario_ = file;
  }
  return origin;
}

Battle BattleOrigin::open(DeviceChoice& choice) const {
  if (!resume_.empty()) {
    refuse_rules(resume_, rules_version_);
    return Battle::load(choice.open(), resume_);
  }
  if (kind_of_file() != BattleFile::other) return Battle::load(choice.open(), scenario_);
  Battle battle(choice.open(), scenario(choice.open()));
  if (rules_version_ == 0 && battle.scenario().rules.version == 1) note_assumed_rules(scenario_);
  return battle;
}

}  // namespace wf::cli
