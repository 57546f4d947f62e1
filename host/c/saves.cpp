// Saves and replays.
#include "host/c/battle.hpp"

using namespace wf;
using namespace wf::c;

struct wf_replay {
  std::shared_ptr<SharedBattle> shared;
};

namespace {

template <class Work>
wf_status with_replay(const wf_replay* replay, const Work& work) noexcept {
  return guard([&] { with_locked<Replay>(*WF_GIVEN(replay).shared, work); });
}

}  // namespace

wf_status wf_battle_save(const wf_battle* battle, const char* file) {
  return read_battle(battle, [&](const Battle& it) { it.save(file_named(file)); });
}

wf_status wf_battle_save_bytes(const wf_battle* battle, void* bytes, size_t room, size_t* count) {
  return read_battle(battle, [&](const Battle& it) {
    write_list(it.save(), static_cast<char*>(bytes), room, count, std::identity());
  });
}

wf_status wf_battle_restore(const wf_device* device, const void* bytes, size_t count, wf_battle** battle) {
  return create_battle(battle, [&] { return Battle::restore(WF_GIVEN(device).it, bytes_of(bytes, count)); });
}

wf_status wf_battle_record(wf_battle* battle) {
  return change_battle(battle, [](Battle& it) { it.record(); });
}

wf_status wf_battle_save_replay(const wf_battle* battle, const char* file) {
  return read_battle(battle, [&](const Battle& it) { it.save_replay(file_named(file)); });
}

wf_status wf_replay_open(const wf_device* device, const char* file, wf_replay** replay) {
  return create_battle(replay, [&] { return Replay(WF_GIVEN(device).it, file_named(file)); });
}

void wf_replay_destroy(wf_replay* replay) { delete replay; }

wf_status wf_replay_run(wf_replay* replay, int32_t ticks) {
  return with_replay(replay, [&](Replay& it) { it.run(ticks); });
}

wf_status wf_replay_read_state(const wf_replay* replay, wf_replay_state* state) {
  return with_replay(replay, [&](const Replay& it) {
    WF_GIVEN(state) = {it.first_tick(), it.last_tick(), it.diverged_at().value_or(-1), it.finished()};
  });
}

wf_status wf_replay_battle(const wf_replay* replay, wf_battle** battle) {
  return create(battle, [&] { return WF_GIVEN(replay).shared; });
}

wf_status wf_replay_resume(wf_replay* replay, const void* bytes, size_t count) {
  return with_replay(replay, [&](Replay& it) { it.resume(it.battle().device(), bytes_of(bytes, count)); });
}
