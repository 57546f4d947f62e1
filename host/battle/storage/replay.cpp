#include "warfield/replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "host/battle/storage/layout.hpp"
#include "host/battle/storage/save.hpp"
#include "warfield/maps.hpp"

namespace wf {

void Battle::record() {
  const detail::Turn turn = state_->device().take_turn();
  mutable_state().recording = {save(), {}, {}};
}

void Battle::save_replay(const std::filesystem::path& file) const {
  const detail::Turn turn = state_->device().take_turn();
  if (!state().recording)
    throw Error("the battle is not being recorded: call record first, or give its environment the setting record");
  detail::Recording recording = *state().recording;
  state().complete(recording);
  detail::Writer out(detail::Stored::replay, scenario().rules.version);
  put(out, recording);
  save_file(file, {out.finish(recording.start.size())});
}

struct detail::ReplayState {
  Recording recording;
  Battle battle;
  std::int64_t first_tick = battle.tick();
  std::optional<std::int64_t> diverged_at{};

  [[nodiscard]] Turn take_turn() const { return Access::state(battle)->device().take_turn(); }

  void give_orders() {
    auto timed = std::ranges::lower_bound(recording.orders, battle.tick(), {}, &detail::ScheduledOrder::tick);
    for (; timed != recording.orders.end() && timed->tick == battle.tick(); ++timed) {
      Access::state(battle)->give_and_record(timed->order);
    }
  }

  void compare() {
    const auto played = static_cast<std::size_t>(battle.tick() - first_tick);
    const bool ends_early = battle.decided() && played + 1 < recording.hashes.size();
    diverged_at.reset();
    if (ends_early || battle.hash() != recording.hashes[played]) diverged_at = battle.tick();
  }
};

Replay::Replay(const Device& device, const std::filesystem::path& file) {
  const std::string bytes = detail::read_stored(file);
  detail::Reader in(detail::Stored::replay, file.string(), bytes);
  auto recording = detail::get<detail::Recording>(in);
  in.finish();
  if (recording.start.size() > bytes.size()) in.fail("the save in it is larger than itself");
  if (recording.hashes.empty()) in.fail("it holds no tick");
  if (!std::ranges::is_sorted(recording.orders, {}, &detail::ScheduledOrder::tick))
    in.fail("its orders are out of order");
  Battle battle = detail::restore_battle(device, file.string(), std::exchange(recording.start, {}));
  if (battle.scenario().rules.version != in.rules_version()) in.fail("the save in it is of other rules than itself");
  state_ = std::make_shared<detail::ReplayState>(detail::ReplayState{std::move(recording), std::move(battle)});
  const detail::Turn turn = state_->take_turn();
  state_->give_orders();
  state_->compare();
}

std::int64_t Replay::first_tick() const { return state_->first_tick; }
std::int64_t Replay::last_tick() const { return first_tick() + std::ssize(state_->recording.hashes) - 1; }
bool Replay::finished() const { return diverged_at() || battle().tick() == last_tick(); }
std::optional<std::int64_t> Replay::diverged_at() const {
  const detail::Turn turn = state_->take_turn();
  return state_->diverged_at;
}
const Battle& Replay::battle() const { return state_->battle; }

void Replay::run(int ticks) {
  if (ticks < 0) throw Error(fmt::format("ticks is {}, but a replay goes back only by resume", ticks));
  for (int i = 0; i < ticks; ++i) {
    const detail::Turn turn = state_->take_turn();
    if (finished()) return;
    state_->battle.run();
    state_->give_orders();
    state_->compare();
  }
}

void Replay::resume(const Device& device, std::string_view save) {
  Battle restored = Battle::restore(device, save);
  if (restored.tick() < first_tick() || restored.tick() > last_tick()) {
    throw Error(fmt::format("the save is of tick {}, but the replay runs from {} to {}", restored.tick(), first_tick(),
                            last_tick()));
  }
  state_->battle = std::move(restored);
  state_->compare();
}

}  // namespace wf
