#include "playback.hpp"

#include <algorithm>

namespace wf::view {
namespace {

constexpr std::int64_t kCheckpoints = 32;
constexpr std::int64_t kMinCheckpointGap = 64;  // Ticks.
constexpr const char* kNoOrders = "a replay takes no orders";

}  // namespace

Playback::Playback(Replay replay) : source_(std::move(replay)) { checkpoints_[battle().tick()] = battle().save(); }

const Battle& Playback::battle() const { return replay() != nullptr ? replay()->battle() : std::get<Battle>(source_); }

void Playback::step() {
  std::visit([](auto& source) { source.run(); }, source_);
  if (replay() == nullptr || over()) return;
  const std::int64_t gap = std::max((replay()->last_tick() - replay()->first_tick()) / kCheckpoints, kMinCheckpointGap);
  if (battle().tick() >= checkpoints_.rbegin()->first + gap) checkpoints_[battle().tick()] = battle().save();
}

void Playback::seek(std::int64_t tick) {
  if (replay() == nullptr) return;
  seek_target_ = std::clamp(tick, replay()->first_tick(), replay()->last_tick());
  const auto& [saved_tick, save] = *std::prev(checkpoints_.upper_bound(seek_target_));
  if (seek_target_ < battle().tick() || saved_tick > battle().tick())
    std::get<Replay>(source_).resume(battle().device(), save);
}

bool Playback::has_player() const {
  return replay() == nullptr &&
         std::ranges::count(battle().scenario().factions, Control::player, &Faction::control) > 0;
}

bool Playback::can_command(int faction) const {
  return replay() == nullptr && (battle().scenario().factions[faction].control == Control::player || !has_player());
}

std::optional<std::string> Playback::order(const Order& order) {
  return replay() != nullptr ? kNoOrders : std::get<Battle>(source_).order(order);
}

std::optional<std::string> Playback::check(const Order& order) const {
  return replay() != nullptr ? kNoOrders : battle().check(order);
}

void Playback::move_to(const Device& device) {
  if (replay() == nullptr) return std::get<Battle>(source_).move_to(device);
  std::get<Replay>(source_).resume(device, battle().save());
}

}  // namespace wf::view
