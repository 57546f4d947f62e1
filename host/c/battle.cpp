// Starting and running a battle.
#include "host/c/battle.hpp"

using namespace wf;
using namespace wf::c;

static_assert(Ending{WF_ELIMINATION} == Ending::elimination && Ending{WF_TIME_LIMIT} == Ending::time_limit);
static_assert(Ending{WF_COLLAPSE} == Ending::collapse && Ending{WF_LOSSES} == Ending::losses);

namespace {

std::optional<int> chosen_rules_version(const wf_battle_options* options) {
  const int version = checked_options(options, "wf_battle_options").rules_version;
  return version != 0 ? std::optional(version) : std::nullopt;
}

/// Empty if every cell has the default, so that a level terrain gives the same battle as its costs alone.
template <class T>
Grid<T> unless_all(T default_value, Grid<T> grid) {
  const bool all = std::ranges::all_of(grid.values(), [&](T value) { return value == default_value; });
  return all ? Grid<T>() : std::move(grid);
}

Landscape landscape_for(int rules_version, const Terrain& terrain) {
  if (rules_version < 2) return {terrain.read()};
  return {terrain.read(), unless_all(Elevation{}, terrain.read_elevation()),
          unless_all(Opacity::if_wall, terrain.read_opacity())};
}

}  // namespace

int32_t wf_latest_rules_version() { return kLatestRulesVersion; }

wf_status wf_battle_create_skirmish_with(const wf_terrain* terrain, int32_t units, uint64_t seed,
                                         const wf_battle_options* options, wf_battle** battle) {
  return create_battle(battle, [&] {
    const int version = chosen_rules_version(options).value_or(1);
    const Terrain& ground = WF_GIVEN(terrain).it;
    return Battle(ground.device(), skirmish_on(landscape_for(version, ground), units, seed, version));
  });
}

wf_status wf_battle_open_with(const wf_device* device, const char* file, const wf_battle_options* options,
                              wf_battle** battle) {
  return create_battle(battle, [&] {
    const std::optional<int> version = chosen_rules_version(options);
    if (identify_battle_file(file_named(file)) == BattleFile::other) {
      return Battle(WF_GIVEN(device).it, load_scenario(file_named(file), {.rules_version = version}));
    }
    if (version) throw Error(std::string(file) + ": a save is played by its own rules, so rules_version must be 0");
    return Battle::load(WF_GIVEN(device).it, file_named(file));
  });
}

wf_status wf_battle_create_skirmish(const wf_terrain* terrain, int32_t units, uint64_t seed, wf_battle** battle) {
  return wf_battle_create_skirmish_with(terrain, units, seed, nullptr, battle);
}

wf_status wf_battle_open(const wf_device* device, const char* file, wf_battle** battle) {
  return wf_battle_open_with(device, file, nullptr, battle);
}

wf_status wf_battle_parse(const wf_device* device, const char* text, const char* file, const wf_battle_options* options,
                          wf_battle** battle) {
  return create_battle(battle, [&] {
    return Battle(WF_GIVEN(device).it,
                  parse_scenario(&WF_GIVEN(text), file_named(file), {.rules_version = chosen_rules_version(options)}));
  });
}

wf_status wf_battle_rules_version(const wf_battle* battle, int32_t* version) {
  return read_battle(battle, [&](const Battle& it) { WF_GIVEN(version) = it.scenario().rules.version; });
}

void wf_battle_destroy(wf_battle* battle) { delete battle; }

wf_status wf_battle_run(wf_battle* battle, int32_t ticks) {
  return change_battle(battle, [&](Battle& it) { it.run(ticks); });
}

wf_status wf_battle_read_state(const wf_battle* battle, wf_battle_state* state) {
  return read_battle(battle, [&](const Battle& it) {
    WF_GIVEN(state) = {it.tick(), it.hash(), it.winner().value_or(-1), static_cast<int32_t>(it.ending())};
  });
}

wf_status wf_battle_tick(const wf_battle* battle, int64_t* tick) {
  return read_battle(battle, [&](const Battle& it) { WF_GIVEN(tick) = it.tick(); });
}

wf_status wf_battle_outcome(const wf_battle* battle, int32_t* ending, int32_t* winner) {
  return read_battle(battle, [&](const Battle& it) {
    WF_GIVEN(ending) = static_cast<int32_t>(it.ending());
    WF_GIVEN(winner) = it.winner().value_or(-1);
  });
}

wf_status wf_battle_team(const wf_battle* battle, int32_t faction, int32_t* first) {
  return read_battle(battle, [&](const Battle& it) {
    const std::vector<Faction>& all = it.scenario().factions;
    if (faction < 0 || faction >= std::ssize(all)) {
      throw Error("the faction is " + std::to_string(faction) + ", but must be 0 to " + std::to_string(all.size() - 1));
    }
    int leader = 0;
    while (!are_friends(it.scenario(), leader, faction)) ++leader;
    WF_GIVEN(first) = leader;
  });
}
