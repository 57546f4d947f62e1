#include "host/c/command.hpp"

using namespace wf;
using namespace wf::c;

struct wf_environment {
  std::shared_ptr<SharedBattle> shared;
};

namespace {

EnvironmentOptions environment_options_of(const wf_environment_options* options) {
  const wf_environment_options given = checked_options(options, "wf_environment_options");
  EnvironmentOptions all{
      .window = window_options_of(&given.window), .scatter = given.scatter, .record = given.record != 0};
  if (given.battles != 0) all.battles = given.battles;
  if (given.max_ticks != 0) all.max_ticks = given.max_ticks == -1 ? 0 : given.max_ticks;
  if (given.ticks_per_step != 0) all.ticks_per_step = given.ticks_per_step;
  for (int faction = 0; faction < std::numeric_limits<uint32_t>::digits; ++faction) {
    if ((given.factions >> faction & 1) != 0) all.factions.push_back(faction);
  }
  if (given.rewards == nullptr) return all;
  const wf_rewards it = checked_options(given.rewards, "wf_rewards");
  all.rewards = {it.damage_dealt, it.damage_taken, it.kill, it.death, it.step, it.win, it.loss};
  return all;
}

template <class Work>
wf_status with_environment(const wf_environment* environment, const Work& work) noexcept {
  return guard([&] { with_locked<Environment>(*WF_GIVEN(environment).shared, work); });
}

template <class Memory>
typename Memory::Step step_arrays_of(const Environment& environment, const wf_step_arrays* out) {
  const wf_step_arrays given = checked_options(out, "wf_step_arrays");
  const std::size_t agents = environment.agents().size() * environment.options().battles;
  const auto with = [agents]<class As>(std::type_identity<As>, auto* data, std::size_t each, const char* name) {
    return Memory::template of<As>(data, data != nullptr ? agents * each : 0, name, PTRDIFF_MAX);
  };
  const std::type_identity<std::uint8_t> bytes;
  return {with(bytes, given.windows, environment.options().window.bytes(), "windows"),
          with(bytes, given.masks, kUnitActions, "masks"),
          with(std::type_identity<UnitDetails>(), given.details, 1, "details"),
          with(std::type_identity<float>(), given.rewards, 1, "rewards"),
          with(bytes, given.terminated, 1, "terminated"),
          with(bytes, given.truncated, 1, "truncated")};
}

template <class Memory>
wf_status reset_in(wf_environment* environment, const uint64_t* seed, const wf_step_arrays* out) {
  return with_environment(environment,
                          [&](Environment& it) { it.reset(seed_if_given(seed), step_arrays_of<Memory>(it, out)); });
}

template <class Memory>
wf_status step_in(wf_environment* environment, const uint8_t* actions, size_t count, const wf_step_arrays* out) {
  return with_environment(environment, [&](Environment& it) {
    it.step(Memory::template of<const UnitAction>(actions, count, "actions"), step_arrays_of<Memory>(it, out));
  });
}

}  // namespace

wf_status wf_environment_parse(const wf_device* device, const char* text, const char* file,
                               const wf_environment_options* options, wf_environment** environment) {
  return create_battle(environment, [&] {
    return Environment(WF_GIVEN(device).it, parse_scenario(&WF_GIVEN(text), file_named(file)),
                       environment_options_of(options));
  });
}

void wf_environment_destroy(wf_environment* environment) { delete environment; }

wf_status wf_environment_agents(const wf_environment* environment, uint32_t* ids, size_t room, size_t* count) {
  return with_environment(environment,
                          [&](const Environment& it) { write_list(it.agents(), ids, room, count, std::identity()); });
}

wf_status wf_environment_reset(wf_environment* environment, const uint64_t* seed, const wf_step_arrays* out) {
  return reset_in<OnHost>(environment, seed, out);
}
wf_status wf_environment_reset_on_device(wf_environment* environment, const uint64_t* seed, const wf_step_arrays* out) {
  return reset_in<OnDevice>(environment, seed, out);
}

wf_status wf_environment_step(wf_environment* environment, const uint8_t* actions, size_t count,
                              const wf_step_arrays* out) {
  return step_in<OnHost>(environment, actions, count, out);
}
wf_status wf_environment_step_on_device(wf_environment* environment, const uint8_t* actions, size_t count,
                                        const wf_step_arrays* out) {
  return step_in<OnDevice>(environment, actions, count, out);
}

wf_status wf_environment_episodes(const wf_environment* environment, wf_episode* episodes, size_t room, size_t* count) {
  return with_environment(environment, [&](const Environment& it) {
    write_list(it.episodes(), episodes, room, count, [](const Episode& episode) {
      return wf_episode{episode.seed, episode.ticks, episode.over ? 1 : 0, episode.winner, episode.decided ? 1 : 0, {}};
    });
  });
}

wf_status wf_environment_battle(const wf_environment* environment, int32_t index, wf_battle** battle) {
  const wf_status status = create(battle, [&] {
    std::ignore = std::get<Environment>(WF_GIVEN(environment).shared->it).battle(index);
    return environment->shared;
  });
  if (status == WF_OK) (*battle)->index = index;
  return status;
}
