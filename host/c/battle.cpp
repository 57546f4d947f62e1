#include "host/c/boundary.hpp"

using namespace wf;
using namespace wf::c;

static_assert(Activity{WF_FLEEING} == Activity::fleeing && Activity{WF_IN_GROUP} == Activity::in_group &&
              Ending{WF_ELIMINATION} == Ending::elimination && Ending{WF_TIME_LIMIT} == Ending::time_limit);

struct wf_battle {
  Battle it;
};

namespace {

std::optional<int> chosen_rules_version(const wf_battle_options* options) {
  const int version = checked_options(options, "wf_battle_options").rules_version;
  return version != 0 ? std::optional(version) : std::nullopt;
}

}  // namespace

int32_t wf_latest_rules_version() { return kLatestRulesVersion; }

wf_status wf_battle_create_skirmish_with(const wf_terrain* terrain, int32_t units, uint64_t seed,
                                         const wf_battle_options* options, wf_battle** battle) {
  return create(battle, [&] {
    const int version = chosen_rules_version(options).value_or(1);
    const Terrain& ground = WF_GIVEN(terrain).it;
    return Battle(ground.device(), skirmish(ground.read(), units, seed, version));
  });
}

wf_status wf_battle_open_with(const wf_device* device, const char* file, const wf_battle_options* options,
                              wf_battle** battle) {
  return create(battle, [&] {
    const std::optional<int> version = chosen_rules_version(options);
    if (identify_battle_file(&WF_GIVEN(file)) == BattleFile::other) {
      return Battle(WF_GIVEN(device).it, load_scenario(file, {.rules_version = version}));
    }
    if (version) throw Error(std::string(file) + ": a save is played by its own rules, so rules_version must be 0");
    return Battle::load(WF_GIVEN(device).it, file);
  });
}

wf_status wf_battle_create_skirmish(const wf_terrain* terrain, int32_t units, uint64_t seed, wf_battle** battle) {
  return wf_battle_create_skirmish_with(terrain, units, seed, nullptr, battle);
}

wf_status wf_battle_open(const wf_device* device, const char* file, wf_battle** battle) {
  return wf_battle_open_with(device, file, nullptr, battle);
}

wf_status wf_battle_rules_version(const wf_battle* battle, int32_t* version) {
  return guard([&] { WF_GIVEN(version) = WF_GIVEN(battle).it.scenario().rules.version; });
}

void wf_battle_destroy(wf_battle* battle) { delete battle; }

wf_status wf_battle_run(wf_battle* battle, int32_t ticks) {
  return guard([&] { WF_GIVEN(battle).it.run(ticks); });
}

wf_status wf_battle_read_state(const wf_battle* battle, wf_battle_state* state) {
  return guard([&] {
    const Battle& it = WF_GIVEN(battle).it;
    WF_GIVEN(state) = {it.tick(), it.hash(), it.winner().value_or(-1), static_cast<int32_t>(it.ending())};
  });
}

wf_status wf_battle_units(const wf_battle* battle, wf_unit* units, size_t room, size_t* count) {
  return guard([&] {
    std::vector<wf_unit> living;
    for (const Unit& unit : WF_GIVEN(battle).it.units()) {
      living.push_back({unit.id, unit.faction, unit.kind, to_c(unit.cell), unit.health, unit.fighting,
                        static_cast<uint8_t>(unit.activity)});
    }
    WF_GIVEN(count) = living.size();
    if (units != nullptr) copy_out<wf_unit>(living, units, room);
  });
}

wf_status wf_battle_save(const wf_battle* battle, const char* file) {
  return guard([&] { WF_GIVEN(battle).it.save(&WF_GIVEN(file)); });
}
