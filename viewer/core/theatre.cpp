#include "theatre.hpp"

#include <algorithm>

namespace wf::view {
namespace {

constexpr std::int64_t kBookmarks = 32;
constexpr std::int64_t kLeastGap = 64;  // Ticks.
constexpr const char* kNoOrders = "a replay takes no orders";

}  // namespace

Theatre::Theatre(Replay replay) : show_(std::move(replay)) { bookmarks_[battle().tick()] = battle().save(); }

const Battle& Theatre::battle() const { return replay() != nullptr ? replay()->battle() : std::get<Battle>(show_); }

void Theatre::step() {
  std::visit([](auto& show) { show.run(); }, show_);
  if (replay() == nullptr || over()) return;
  const std::int64_t gap = std::max((replay()->last_tick() - replay()->first_tick()) / kBookmarks, kLeastGap);
  if (battle().tick() >= bookmarks_.rbegin()->first + gap) bookmarks_[battle().tick()] = battle().save();
}

void Theatre::seek(std::int64_t tick) {
  if (replay() == nullptr) return;
  sought_ = std::clamp(tick, replay()->first_tick(), replay()->last_tick());
  const auto& [marked, save] = *std::prev(bookmarks_.upper_bound(sought_));
  if (sought_ < battle().tick() || marked > battle().tick()) std::get<Replay>(show_).resume(battle().device(), save);
}

bool Theatre::has_player() const {
  return replay() == nullptr &&
         std::ranges::count(battle().scenario().factions, Control::player, &Faction::control) > 0;
}

bool Theatre::commands(int faction) const {
  return replay() == nullptr && (battle().scenario().factions[faction].control == Control::player || !has_player());
}

std::optional<std::string> Theatre::order(const Order& order) {
  return replay() != nullptr ? kNoOrders : std::get<Battle>(show_).order(order);
}

std::optional<std::string> Theatre::check(const Order& order) const {
  return replay() != nullptr ? kNoOrders : battle().check(order);
}

void Theatre::move_to(const Device& device) {
  if (replay() == nullptr) return std::get<Battle>(show_).move_to(device);
  std::get<Replay>(show_).resume(device, battle().save());
}

}  // namespace wf::view
