#include "playback.hpp"

#include <algorithm>

#include "clock.hpp"

namespace wf::view {
namespace {

constexpr const char* kNoOrders = "a replay takes no orders";

/// A checkpoint is due after this much work, but saving takes at most a seventh of the time.
constexpr double kCheckpointSeconds = 0.3;
constexpr double kWorkPerSave = 6;
/// A save that is too quick to notice is also made after this many ticks.
constexpr double kUnnoticedSeconds = 0.02;
constexpr std::int64_t kCheckpointTicks = 64;

std::optional<std::string> carry_out(Battle& battle, const GivenOrder& given) {
  const auto* plain = std::get_if<Order>(&given.order);
  return plain != nullptr ? battle.order(*plain) : battle.order(given.faction, std::get<RegimentOrder>(given.order));
}

}  // namespace

Playback::Playback(Battle battle, std::function<void(const Playback&)> recorder)
    : source_(std::move(battle)), recorder_(std::move(recorder)) {
  begin();
}
Playback::Playback(Replay replay) : source_(std::move(replay)) { begin(); }

const Battle& Playback::battle() const { return replay() != nullptr ? replay()->battle() : std::get<Battle>(source_); }

void Playback::begin() {
  if (recorder_) std::get<Battle>(source_).record();
  restored_ = false;
  orders_.clear();
  checkpoints_ = Checkpoints();
  add_checkpoint();
  seek_target_ = newest_tick_ = battle().tick();
  last_tick_ = replay() != nullptr ? std::optional(replay()->last_tick()) : std::nullopt;
}

void Playback::add_checkpoint() {
  const Clock::time_point start = Clock::now();
  checkpoints_.add(battle().tick(), battle().save());
  save_seconds_ = seconds_since(start);
  seconds_since_checkpoint_ = 0;
  rewritten_since_checkpoint_ = false;
}

void Playback::step() {
  const Clock::time_point start = Clock::now();
  std::visit([](auto& source) { source.run(); }, source_);
  const std::int64_t tick = battle().tick();
  if (tick > newest_tick_) {
    newest_tick_ = tick;
    seconds_since_checkpoint_ += seconds_since(start);
    const bool is_due = rewritten_since_checkpoint_ ||
                        seconds_since_checkpoint_ >= std::max(kCheckpointSeconds, kWorkPerSave * save_seconds_) ||
                        (save_seconds_ < kUnnoticedSeconds && tick >= checkpoints_.last_tick() + kCheckpointTicks);
    if (over()) last_tick_ = tick;
    if (!over() && is_due) add_checkpoint();
  }
  if (auto* live = std::get_if<Battle>(&source_)) repeat_orders(*live);
}

void Playback::repeat_orders(Battle& battle) const {
  const std::int64_t tick = battle.tick();
  auto given = std::ranges::lower_bound(orders_, tick, {}, &GivenOrder::tick);
  for (; given != orders_.end() && given->tick == tick; ++given) carry_out(battle, *given);
}

void Playback::seek(std::int64_t tick) {
  seek_target_ = std::clamp(tick, first_tick(), last_tick_.value_or(INT64_MAX));
  const auto& [saved_tick, save] = checkpoints_.before(seek_target_);
  if (seek_target_ >= battle().tick() && saved_tick <= battle().tick()) return;
  if (auto* recorded = std::get_if<Replay>(&source_)) return recorded->resume(battle().device(), save);
  auto& live = std::get<Battle>(source_);
  live = Battle::restore(live.device(), save);
  restored_ = true;
  repeat_orders(live);
}

void Playback::restart(bool other_luck) {
  if (replay() != nullptr) return seek(first_tick());
  if (recorder_) recorder_(*this);
  auto& live = std::get<Battle>(source_);
  live = Battle::restore(live.device(), checkpoints_.before(first_tick()).second);
  if (other_luck) live.reset(live, live.scenario().seed + 1);
  begin();
}

bool Playback::has_player() const {
  return replay() == nullptr &&
         std::ranges::count(battle().scenario().factions, Control::player, &Faction::control) > 0;
}

bool Playback::can_command(int faction) const {
  return replay() == nullptr && (battle().scenario().factions[faction].control == Control::player || !has_player());
}

std::optional<std::string> Playback::give(const GivenOrder& given) {
  if (replay() != nullptr) return kNoOrders;
  if (std::optional<std::string> reason = carry_out(std::get<Battle>(source_), given)) return reason;
  while (!orders_.empty() && orders_.back().tick > given.tick) orders_.pop_back();
  orders_.push_back(given);
  checkpoints_.erase_after(given.tick);
  if (given.tick < newest_tick_) rewritten_since_checkpoint_ = true;
  seek_target_ = newest_tick_ = given.tick;
  last_tick_.reset();
  return std::nullopt;
}

std::optional<std::string> Playback::check(const Order& order) const {
  return replay() != nullptr ? kNoOrders : battle().check(order);
}

void Playback::move_to(const Device& device) {
  if (replay() == nullptr) return std::get<Battle>(source_).move_to(device);
  std::get<Replay>(source_).resume(device, battle().save());
}

void Playback::save_replay(const std::filesystem::path& file) const {
  if (!restored_) return battle().save_replay(file);
  Battle again = Battle::restore(battle().device(), checkpoints_.before(first_tick()).second);
  again.record();
  for (repeat_orders(again); again.tick() < newest_tick_ && !again.decided(); repeat_orders(again)) again.run();
  again.save_replay(file);
}

}  // namespace wf::view
